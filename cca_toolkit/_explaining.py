"""Why a citation got its labels."""

from typing import Any

import msgspec
from msgspec.structs import replace

from cca_toolkit._errors import UsageError
from cca_toolkit._model_loading import ModelLike, load_model
from cca_toolkit._models.model import Model
from cca_toolkit._passages import citations_in
from cca_toolkit._records import Citation, Cue
from cca_toolkit._schemes import Scheme, SchemeLike
from cca_toolkit._targets import with_target
from cca_toolkit.rules._ballot import Ballot
from cca_toolkit.rules._classifier import RuleClassifier
from cca_toolkit.rules._lexicon import known_label
from cca_toolkit.rules._matcher import CueMatch
from cca_toolkit.rules._votes import cue_of

_CONTRIBUTIONS_SHOWN = 8


class Finding(msgspec.Struct, kw_only=True):
    """A cue, and what came of it: `vote`, `overwritten`, `negated or hedged`, or `no vote`.

    A cue casts no vote if it is about another segment or its rule's conditions do not hold.
    """

    cue: Cue
    label: str
    outcome: str


class Explanation(msgspec.Struct, kw_only=True):
    citation: Citation
    """With its prediction and context."""
    findings: list[Finding]
    mentions: list[Cue]
    """Words in other sentences that stand for the cited work; `rule` is the kind of mention."""
    contributions: dict[str, dict[str, float]]
    """For each predicted label, what the features that matter most add to its log-odds."""

    def to_dict(self) -> dict[str, Any]:
        return {**msgspec.to_builtins(self), "citation": self.citation.to_dict()}


def explain(
    text: str | Citation, *, scheme: SchemeLike | None = None, model: ModelLike = "default", section: str | None = None
) -> list[Explanation]:
    """An explanation for a record, or for each segment of a sentence or passage (or each one in `<cite>` tags)."""
    if isinstance(text, Citation):
        records = [text]
    else:
        records = [record for _, record in citations_in(text, marked_only=True)] or [Citation(sentence=text)]
    if not records[0].sentence.strip():
        raise UsageError("there is no text to explain. Give a sentence with a citation in it.")
    records = [replace(with_target(record), section=section or record.section) for record in records]
    loaded = load_model(model, scheme)
    given = loaded._scheme_to_give(scheme)
    return [_explanation(record, loaded, given) for record in loaded._annotate(records, given)]


def _explanation(record: Citation, model: Model, scheme: Scheme) -> Explanation:
    voters = getattr(model, "_voters", None) or RuleClassifier().fit()._voters
    ballot: Ballot = voters.ballot(record)
    mentions = [
        Cue(rule=kind, text=ballot.window.sentences[offset].text[start:end], sentence=offset, start=start, end=end)
        for kind, offset, start, end in ballot.window.chain
    ]
    # Under a coarser scheme than the model's, the label to explain is the model's own best one.
    labels = record.predicted or [] if scheme is model.scheme_ else model.predict([record])[0]
    contributions = {label: _largest(model._contributions(record, label)) for label in labels}
    return Explanation(
        citation=record,
        findings=[replace(each, label=known_label(scheme, each.label) or each.label) for each in _findings(ballot)],
        mentions=mentions,
        contributions={label: largest for label, largest in contributions.items() if largest},
    )


def _findings(ballot: Ballot) -> list[Finding]:
    findings = [
        Finding(cue=vote.cue, label=vote.label, outcome="vote" if vote in ballot.standing else "overwritten")
        for vote in ballot.votes
    ]
    voted = {vote.cue.rule for vote in ballot.votes}
    return findings + [
        Finding(cue=cue_of(match, ballot.window, 0), label=match.rule.label, outcome=_why_not(match))
        for match in ballot.window.matches[0]
        if match.rule.label and match.rule.id not in voted and match.rule.where == "citance" and not match.rule.sections
    ]


def _why_not(match: CueMatch) -> str:
    return "negated or hedged" if match.denied else "no vote"


def _largest(contributions: dict[str, float]) -> dict[str, float]:
    names = sorted(contributions, key=lambda name: -abs(contributions[name]))[:_CONTRIBUTIONS_SHOWN]
    return {name: round(contributions[name], 3) for name in names}
