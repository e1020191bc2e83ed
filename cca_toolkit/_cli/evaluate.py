import json
from pathlib import Path

import click

import cca_toolkit as cca
from cca_toolkit._cli import options
from cca_toolkit._cli.messages import show_note
from cca_toolkit._errors import UsageError
from cca_toolkit._startup import import_model_libraries


@click.command()
@click.argument("data")
@click.option("--split", type=options.SPLIT, help="By default test, or all rows if there is no test split.")
@options.scheme_for_data
@options.model
@click.option(
    "--by",
    type=click.Choice(["citation", "reference"]),
    default="citation",
    show_default=True,
    help="reference scores the answers and evidence for each pair of citing paper and cited work.",
)
@click.option(
    "--task",
    type=click.Choice(["function", "context"]),
    default="function",
    show_default=True,
    help="context scores which sentences around a citation speak of the cited work.",
)
@options.text_column
@options.label_column
@options.as_json
@click.option(
    "--plot",
    metavar="[FILE]",
    type=click.Path(path_type=Path),
    is_flag=False,
    flag_value="confusion.png",
    help="Draw the confusion matrix, by default to confusion.png.",
)
def evaluate(
    data: str,
    split: str | None,
    scheme: str | None,
    model: str,
    by: str,
    task: str,
    text_column: str | None,
    label_column: str | None,
    as_json: bool,
    plot: Path | None,
) -> None:
    """Score a model against labelled data.

    DATA is a dataset name or a records file with labels.
    """
    from cca_toolkit._cli.score_tables import print_confusion, print_scores
    from cca_toolkit._cli.tables import print_line
    from cca_toolkit._evaluation.plot import check_plot_format

    if task == "context" and by == "reference":
        raise UsageError("--task context scores single citations. Leave out --by reference.")
    if task == "context" and (scheme or text_column or label_column):
        raise UsageError("--task context scores no labels. Leave out --scheme, --text-column and --label-column.")
    if plot is not None:
        if task == "context" or by == "reference":
            chosen = "--task context" if task == "context" else "--by reference"
            raise UsageError(f"{chosen} has no confusion matrix to draw. Leave out --plot.")
        check_plot_format(plot)
    import_model_libraries()
    if task == "context":
        from cca_toolkit._cli.context_scores import report_contexts

        report_contexts(data, split, model, as_json)
        return
    if by == "reference":
        from cca_toolkit._cli.reference_scores import print_reference_scores
        from cca_toolkit._references.evaluation import evaluate_references

        answers = evaluate_references(
            data, split=split, scheme=scheme, model=model, text_column=text_column, label_column=label_column
        )
        print_reference_scores(answers, data, as_json)
        return

    evaluation = cca.evaluate(
        data, split=split, scheme=scheme, model=model, text_column=text_column, label_column=label_column
    )
    scores = evaluation.to_dict()
    if as_json:
        click.echo(json.dumps(scores))
    else:
        print_line(f"{evaluation.model} on {data} ({evaluation.split} rows), scheme {evaluation.scheme}", "bold")
        print_scores(scores)
        print_line()
        print_confusion(scores["confusion"])
        for note in evaluation.notes:
            print_line(f"Note: {note}")
    if plot is not None:
        evaluation.plot_confusion(plot)
        show_note(f"Wrote {plot}.")
