"""What each record says of its references: people's labels where it has some, else the model's prediction."""

from collections.abc import Sequence
from typing import NamedTuple

from cca_toolkit._errors import InputError, UsageError, warn
from cca_toolkit._records import Citation
from cca_toolkit._schemes import BUILTIN_SCHEMES, Scheme, closest_builtin, load_scheme, scheme_of_labels
from cca_toolkit._schemes.loading import OWN_SCHEME
from cca_toolkit._schemes.scheme import Label


class Mention(NamedTuple):
    record: Citation
    labels: list[str]
    scores: dict[str, float]
    is_labelled: bool

    @property
    def context(self) -> list[int]:
        """The sentences that speak of the work, counted from the citance."""
        record = self.record
        given = record.gold_context if self.is_labelled and record.gold_context else record.context
        return sorted({0, *(n for n in given or () if -len(record.before) <= n <= len(record.after))})

    @property
    def passage(self) -> str:
        return " ".join(sentence_at(self.record, position) for position in self.context)


def sentence_at(record: Citation, position: int) -> str:
    return [*record.before, record.sentence, *record.after][len(record.before) + position]


def scheme_of_records(records: Sequence[Citation]) -> Scheme:
    """The scheme of the predictions, or without any that of the labels."""
    predicted = [record for record in records if record.predicted or record.scores]
    names = list(dict.fromkeys(record.scheme for record in predicted if record.scheme))
    if names[1:]:
        raise UsageError(
            f"the records hold predictions in the schemes {' and '.join(names)}, which do not add up. "
            "Run `cca predict --scheme NAME` on them first."
        )
    if not predicted:
        names = list({record.label_scheme for record in records if record.labels and record.label_scheme})
    if len(names) == 1 and names[0].lower() in BUILTIN_SCHEMES:
        return load_scheme(names[0])
    if not predicted:
        return scheme_of_labels([record.labels or [] for record in records])
    labels = dict.fromkeys(label for each in predicted for label in each.scores or each.predicted or ())
    return Scheme(name=names[0] if names else OWN_SCHEME, labels=list(map(Label, labels)))


def mentions_of(records: Sequence[Citation], scheme: Scheme) -> list[Mention]:
    mentions, misfits = [], []
    for record in records:
        try:
            labels = _labels_in(scheme, record)
        except InputError as error:
            labels = []
            misfits.append(f"{record.id or repr(record.sentence[:40])}: {error}")
        if labels:
            mentions.append(Mention(record, labels, {name: float(name in labels) for name in scheme.names}, True))
        else:
            mentions.append(_predicted(record, scheme))
    if misfits:
        more = f", as for {len(misfits) - 1} more" if misfits[1:] else ""
        warn(f"{misfits[0]} The prediction counts instead{more}.")
    return mentions


def _labels_in(scheme: Scheme, record: Citation) -> list[str]:
    labels, named = record.labels or [], (record.label_scheme or "").lower()
    if not labels:
        return []
    source = load_scheme(named) if named in BUILTIN_SCHEMES else scheme
    if not all(label in source for label in labels):
        other = closest_builtin(labels)
        source = other if scheme.name in other.mappings and all(label in other for label in labels) else scheme
    if scheme.name not in source.mappings and all(label in scheme for label in labels):
        source = scheme
    return source.convert(labels, scheme)


def _predicted(record: Citation, scheme: Scheme) -> Mention:
    """A sheet may have lost its score columns, or have had a prediction typed over in another spelling."""
    try:
        labels = list(dict.fromkeys(map(scheme.resolve, record.predicted or [])))
    except InputError as error:
        raise InputError(f"{record.id or repr(record.sentence[:40])}: the prediction {error}") from error
    given = record.scores or {}
    scores = {name: min(max(given.get(name, float(name in labels)), 0.0), 1.0) for name in scheme.names}
    return Mention(record, labels, scores if labels else {}, False)
