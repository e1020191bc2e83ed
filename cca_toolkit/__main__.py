"""`python -m cca_toolkit` is the `cca` command."""

from cca_toolkit._cli import main

if __name__ == "__main__":
    main()
