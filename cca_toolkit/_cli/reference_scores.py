"""An evaluation by reference, as tables or JSON."""

import json

import click

from cca_toolkit._cli.tables import print_line, print_table
from cca_toolkit._references.scoring import ReferenceEvaluation


def print_reference_scores(evaluation: ReferenceEvaluation, data: str, as_json: bool) -> None:
    if as_json:
        click.echo(json.dumps(evaluation.to_dict()))
        return
    print_line(
        f"{evaluation.model} on {data} ({evaluation.split} rows), scheme {evaluation.scheme}: "
        f"{evaluation.questions} questions on {evaluation.pairs} pairs",
        "bold",
    )
    overall = (
        [name, f"{score:.3f}", "{:.2f}-{:.2f}".format(*evaluation.intervals[name]), f"{evaluation.baselines[name]:.3f}"]
        for name, score in (("answer_f1", evaluation.answer_f1), ("evidence_f1", evaluation.evidence_f1))
    )
    print_table(["", "Score", "95% interval", "Baseline"], overall, numbers_from=1)
    print_line()
    by_class = (
        [label, str(each.support), *(f"{x:.3f}" for x in (each.accuracy, each.precision, each.recall, each.f1))]
        for label, each in evaluation.per_class.items()
    )
    print_table(["Function", "Gold yes", "Accuracy", "Precision", "Recall", "F1"], by_class, numbers_from=1)
    for note in evaluation.notes:
        print_line(f"Note: {note}")
