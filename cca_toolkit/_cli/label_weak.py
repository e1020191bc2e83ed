import json
import sys
from collections.abc import Iterator
from contextlib import redirect_stdout
from pathlib import Path
from typing import TYPE_CHECKING

import click

from cca_toolkit._cli import options

if TYPE_CHECKING:
    from cca_toolkit._records import Citation
    from cca_toolkit._sources import OnError
    from cca_toolkit._weak_labelling import WeakReport


@click.command("label-weak")
@click.argument("data", nargs=-1)
@click.option("--split", type=options.SPLIT, help="Only the rows of this split. Otherwise test rows are not scored.")
@click.option("--scheme", help="By default that of the data's labels, or multicite if it has none.")
@click.option("--rules", metavar="FILE", multiple=True, help="A lexicon, or a Python file of labelling functions.")
@click.option("--method", type=click.Choice(["snorkel", "majority"]), help="By default snorkel, if it is installed.")
@click.option("--seed", metavar="N", type=click.IntRange(0, 2**31 - 1), default=0)
@options.implicit
@options.text_column
@options.label_column
@options.output
@click.option("--out", metavar="DIR", type=click.Path(path_type=Path), help="By default a new folder under runs/.")
@click.option("--json", "as_json", is_flag=True, help="Print the report as JSON.")
def label_weak(
    data: tuple[str, ...],
    split: str | None,
    scheme: str | None,
    rules: tuple[str, ...],
    method: str | None,
    seed: int,
    implicit: bool,
    text_column: str | None,
    label_column: str | None,
    output: Path | None,
    out: Path | None,
    as_json: bool,
) -> None:
    """Label citations by rules alone, and report on each rule.

    DATA is a dataset name (jiang2021 by default), records files, papers or folders. The records go to -o, or else to
    a pipe; the rules and their label model are saved as a model folder.
    """
    from cca_toolkit._cli.record_output import emit
    from cca_toolkit._cli.tables import print_line
    from cca_toolkit._models.folder import check_replaceable
    from cca_toolkit._runs import run_name, unused_run_folder
    from cca_toolkit._sources import ReadingOptions, inputs_of
    from cca_toolkit._weak_labelling import default_method, label_inputs
    from cca_toolkit.rules import RuleClassifier

    reading = ReadingOptions(text_column=text_column, label_column=label_column, implicit=implicit)
    inputs = inputs_of(data or "jiang2021", reading)
    if out is not None:
        check_replaceable(out)
    model = RuleClassifier(scheme=scheme, seed=seed, rules=rules, method=method or default_method())
    to_a_pipe = output is None and not as_json and not sys.stdout.isatty()

    def work(on_error: "OnError") -> Iterator[list["Citation"]]:
        labelled = label_inputs(inputs, model, split, on_error)
        model.save(out or unused_run_folder(run_name(model)))
        if as_json:
            click.echo(json.dumps({**labelled.report.to_dict(), "path": str(model.path_)}))
        else:
            with redirect_stdout(sys.stderr if to_a_pipe else sys.stdout):
                _print_report(labelled.report)
                print_line(f"Saved {model.path_}." + " Add -o FILE to keep the labels." * (not (output or to_a_pipe)))
        if output or to_a_pipe:
            yield labelled.records

    emit(inputs, work, output, None)


def _print_report(report: "WeakReport") -> None:
    from cca_toolkit._cli.tables import print_line, print_table

    voting = {name: each for name, each in report.functions.items() if each.votes}
    rows = (
        [
            name,
            "" if each is report.overall else ", ".join(each.labels),
            str(each.votes),
            *(f"{share:.1%}" for share in (each.coverage, each.overlap, each.conflict)),
            "" if each.precision is None else f"{each.precision:.2f}",
        ]
        for name, each in [*voting.items(), ("All functions", report.overall)]
    )
    print_table(["Function", "Label", "Votes", "Coverage", "Overlap", "Conflict", "Precision"], rows, numbers_from=2)
    print_line(f"{report.rows} rows; {report.rows - report.overall.votes} got no vote.")
    print_line()

    header = ["Label", *(f"Rows, {method}" for method in report.label_counts), *(f"F1, {m}" for m in report.scores)]
    by_label = [
        [
            label,
            *(str(counts[label]) for counts in report.label_counts.values()),
            *(f"{scores.per_class[label].f1:.3f}" for scores in report.scores.values()),
        ]
        for label in report.label_counts[report.method]
    ]
    print_table(header, by_label, numbers_from=1)
    for method, scores in report.scores.items():
        measures = f"macro-F1 {scores.macro_f1:.3f}, weak {scores.weak:.3f}, strict {scores.strict:.3f}"
        print_line(f"{method}: {measures} on {scores.rows} labelled rows, abstentions counted as neutral")
