import json
from pathlib import Path

import click

from cca_toolkit._cli import options


@click.command()
@click.argument("sheet", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@options.label_column
@options.as_json
def audit(sheet: Path, label_column: str | None, as_json: bool) -> None:
    """Score a filled-in audit sheet: precision, and counts with the model's errors corrected.

    SHEET is what `cca analyze --audit N -o SHEET` wrote, with the right labels in its `labels` column.
    """
    from cca_toolkit._cli.tables import print_line, print_table
    from cca_toolkit._sheets import score_audit

    result = score_audit(sheet, label_column=label_column)
    if as_json:
        click.echo(json.dumps(result.to_dict()))
        return
    print_line(
        f"{result.labelled:,} labelled rows of {result.citations:,} citations, scheme {result.scheme}, "
        f"seed {result.seed}",
        "bold",
    )
    rows = (
        [
            *(label, f"{each.predicted:,}", f"{each.checked:,}"),
            *_with_interval(each.precision, ".2f"),
            *_with_interval(each.count, ",.0f"),
        ]
        for label, each in result.per_class.items()
    )
    header = ["Label", "Predicted", "Checked", "Precision", "95% interval", "Corrected count", "95% interval"]
    print_table(header, rows, numbers_from=1)


def _with_interval(estimate: tuple[float, float, float] | None, digits: str) -> list[str]:
    if estimate is None:
        return ["-", "-"]
    value, low, high = (format(number, digits) for number in estimate)
    return [value, f"{low}-{high}"]
