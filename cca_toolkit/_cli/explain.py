import json

import click

import cca_toolkit as cca
from cca_toolkit._cli import options
from cca_toolkit._startup import import_model_libraries


@click.command()
@click.argument("sentence")
@options.scheme
@options.model
@click.option(
    "--rules", metavar="FILE", multiple=True, help="Explain the rules alone, with this lexicon or Python file."
)
@click.option("--section", metavar="HEADING", help="The heading that the sentence stands under.")
@options.as_json
def explain(
    sentence: str, scheme: str | None, model: str, rules: tuple[str, ...], section: str | None, as_json: bool
) -> None:
    """Show the cues, votes, context and features behind a label.

    SENTENCE may come with its neighbours. Each segment in it is explained, or only those in <cite>...</cite>.
    """
    from cca_toolkit.rules import RuleClassifier

    if rules and model not in ("default", "rules"):
        raise cca.UsageError("a trained model keeps its own lexicon. Leave out --model to try --rules.")
    import_model_libraries()
    chosen = RuleClassifier(scheme=scheme, rules=rules).fit() if rules else model
    for explanation in cca.explain(sentence, scheme=scheme, model=chosen, section=section):
        if as_json:
            click.echo(json.dumps(explanation.to_dict()))
        else:
            _print(explanation)


def _print(explanation: "cca.Explanation") -> None:
    from cca_toolkit._cli.tables import print_line, print_table

    record = explanation.citation
    scores = record.scores or {}
    labels = ", ".join(f"{label} {scores[label]:.2f}" for label in record.predicted or [])
    print_line(f"{record.segment}: {labels or 'no rule votes, so no label'}", "bold")
    sentences = dict(enumerate([*record.before, record.sentence, *record.after], -len(record.before)))
    context = (
        [_offset(offset), sentences[offset], ", ".join(m.text for m in explanation.mentions if m.sentence == offset)]
        for offset in record.context or []
    )
    print_table(["", "Context", "Mentions"], context)
    if explanation.findings:
        findings = (
            [_offset(each.cue.sentence), each.cue.text, each.cue.rule, each.label, each.outcome]
            for each in explanation.findings
        )
        print_line()
        print_table(["", "Cue", "Rule", "For", "Outcome"], findings)
    for label, contributions in explanation.contributions.items():
        print_line()
        rows = ([feature, f"{added:+.2f}"] for feature, added in contributions.items())
        print_table(["Feature", f"Log-odds of {label}"], rows, numbers_from=1)
    print_line()


def _offset(offset: int) -> str:
    return f"{offset:+}" if offset else "0"
