"""The `cca` command. Each subcommand imports the library only when it runs, to keep `--help` quick."""

import warnings
from typing import Any

import click

from cca_toolkit import __version__
from cca_toolkit._cli.analyze import analyze
from cca_toolkit._cli.audit import audit
from cca_toolkit._cli.data import data
from cca_toolkit._cli.ensemble import ensemble
from cca_toolkit._cli.evaluate import evaluate
from cca_toolkit._cli.explain import explain
from cca_toolkit._cli.export import export
from cca_toolkit._cli.extract import extract
from cca_toolkit._cli.graph import graph
from cca_toolkit._cli.label_weak import label_weak
from cca_toolkit._cli.messages import show_error, show_warning
from cca_toolkit._cli.predict import predict
from cca_toolkit._cli.schemes import schemes
from cca_toolkit._cli.train import train
from cca_toolkit._errors import CcaError, CcaWarning, UsageError


class _Commands(click.Group):
    """Turns the library's warnings into lines, and its errors into a line and an exit status."""

    def invoke(self, ctx: click.Context) -> Any:
        with warnings.catch_warnings():
            warnings.simplefilter("default", CcaWarning)
            warnings.showwarning = show_warning
            try:
                return super().invoke(ctx)
            except CcaError as error:
                show_error(error)
                ctx.exit(2 if isinstance(error, UsageError) else 1)


@click.group(
    "cca",
    cls=_Commands,
    commands=[
        analyze,
        extract,
        predict,
        evaluate,
        explain,
        label_weak,
        train,
        ensemble,
        export,
        graph,
        audit,
        data,
        schemes,
    ],
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(__version__, prog_name="cca-toolkit")
def main() -> None:
    """Citation context analysis: why each work is cited, with the evidence.

    Start with: cca analyze PAPER
    """
