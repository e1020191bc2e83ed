"""Which citations point out a weakness, whether or not their own scheme has a label for that."""

from collections.abc import Sequence
from typing import NamedTuple

from cca_toolkit._model_loading import is_bundled, load_model
from cca_toolkit._references.mention import Mention
from cca_toolkit._schemes import BUILTIN_SCHEMES, Scheme, load_scheme
from cca_toolkit._targets import with_target

_SCHEME, _WEAKNESS = "jiang11", "Weakness"


class Criticism(NamedTuple):
    """`mention` has the context and cues of whichever model or person found it."""

    mention: Mention
    score: float


def criticisms_of(mentions: Sequence[Mention], scheme: Scheme) -> list[Criticism | None]:
    found: list[Criticism | None] = [None] * len(mentions)
    own_label = scheme.resolve(_WEAKNESS) if _WEAKNESS in scheme else None
    undecided = []
    for number, mention in enumerate(mentions):
        if (verdict := _verdict_of_people(mention)) is not None:
            found[number] = Criticism(mention._replace(is_labelled=True), 1.0) if verdict else None
        elif own_label is None:
            undecided.append(number)
        elif own_label in mention.labels:
            found[number] = Criticism(mention, mention.scores[own_label])
    if undecided:
        records = [with_target(mentions[number].record) for number in undecided]
        name = (records[0].model or "").partition("@")[0]
        model = load_model(name if is_bundled(name) else "default", _SCHEME)
        for number, record in zip(undecided, model._annotate(records, model.scheme_), strict=True):
            if record.scores and record.predicted == [_WEAKNESS]:
                found[number] = Criticism(Mention(record, [_WEAKNESS], record.scores, False), record.scores[_WEAKNESS])
    return found


def _verdict_of_people(mention: Mention) -> bool | None:
    """A label from a scheme without Weakness does not rule it out."""
    labels, named = mention.record.labels or [], (mention.record.label_scheme or "").lower()
    jiang = load_scheme(_SCHEME)
    if any(label in jiang and jiang.resolve(label) == _WEAKNESS for label in labels):
        return True
    return False if labels and named in BUILTIN_SCHEMES and _WEAKNESS in load_scheme(named) else None
