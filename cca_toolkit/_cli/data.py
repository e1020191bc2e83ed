import click

import cca_toolkit as cca


@click.group()
def data() -> None:
    """List and download the named datasets."""


@data.command("list")
def list_datasets() -> None:
    """Show the datasets, their terms, and whether they are on this machine."""
    from cca_toolkit._cli.tables import print_table
    from cca_toolkit._datasets import DATASETS, is_available

    rows = (
        [
            name,
            info.scheme or "contexts",
            " ".join(info.splits),
            "yes" if is_available(name) else "no",
            info.credit,
            info.terms,
        ]
        for name, info in DATASETS.items()
    )
    print_table(["Name", "Scheme", "Splits", "Here", "Labelled by", "Terms"], rows)


@data.command()
@click.argument("names", metavar="[NAME]...", nargs=-1)
def fetch(names: tuple[str, ...]) -> None:
    """Download datasets (all, if none is named), check their hashes and print their files."""
    from cca_toolkit._cli.messages import show_error
    from cca_toolkit._datasets import DATASETS

    failed = False
    for name in names or DATASETS:
        try:
            click.echo("\n".join(map(str, cca.fetch_dataset(name))))
        except cca.InputError as error:
            show_error(error)
            failed = True
    if failed:
        click.get_current_context().exit(1)
