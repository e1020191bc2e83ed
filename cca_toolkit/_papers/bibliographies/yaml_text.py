"""The YAML of front matter and of CSL bibliographies."""

import yaml

from cca_toolkit._errors import InputError


def parse_yaml(text: str, name: str) -> object:
    """The first document, with every value as text: an author called `No` is no boolean."""
    try:
        # The loader written in C overflows its stack on deep nesting.
        return next(yaml.load_all(text, yaml.BaseLoader), None)
    except RecursionError as error:
        raise InputError(f"{name}: the YAML is nested too deeply. Check its brackets.") from error
    except yaml.YAMLError as error:
        line = (
            f", line {error.problem_mark.line + 1}"
            if isinstance(error, yaml.MarkedYAMLError) and error.problem_mark
            else ""
        )
        raise InputError(f"{name}{line}: not valid YAML. Put quotes around values that hold a colon.") from error
