"""What `cca evaluate --task context` prints."""

import json

import click

import cca_toolkit as cca
from cca_toolkit._cli.tables import print_line, print_table


def report_contexts(data: str, split: str | None, model: str, as_json: bool) -> None:
    evaluation = cca.evaluate_contexts(data, split=split, model=model)
    if as_json:
        click.echo(json.dumps(evaluation.to_dict()))
        return
    finders = {"The model": evaluation.scores, "Rules": evaluation.rules, "The citance alone": evaluation.citance_alone}
    rows = (
        [
            name,
            f"{each.f1:.3f} ({each.f1_interval[0]:.2f}-{each.f1_interval[1]:.2f})",
            *(f"{x:.3f}" for x in (each.precision, each.recall, each.per_paper_f1, each.all_f1, each.all_per_paper_f1)),
        ]
        for name, each in finders.items()
    )
    print_line(f"Contexts of {evaluation.model} on {data} ({evaluation.rows} {evaluation.split} rows)", "bold")
    print_table(["", "F1", "Precision", "Recall", "Per paper", "F1, all", "Per paper, all"], rows, numbers_from=1)
    print_line('Only the columns with "all" count the citance as a sentence of its context.')
