from pathlib import Path

import click

import cca_toolkit as cca
from cca_toolkit._cli.messages import show_note


@click.command()
@click.argument("run", type=click.Path(path_type=Path))
@click.option("--out", metavar="DIR", type=click.Path(path_type=Path), help="By default RUN-int8, beside RUN.")
def export(run: Path, out: Path | None) -> None:
    """Make an int8 ONNX copy of a neural model, which predicts without torch."""
    folder = run.resolve() if run.name in ("", "..") else run
    exported = cca.export(run, out=out or folder.with_name(f"{folder.name}-int8"))
    show_note(f"Saved {exported.path_}")
