"""From a filled-in audit sheet to the model's precision, and the corpus's counts with its errors corrected."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Any

from cca_toolkit._errors import InputError, warn
from cca_toolkit._labels import rows_of
from cca_toolkit._record_files import Row, read_rows
from cca_toolkit._records import Citation
from cca_toolkit._schemes import BUILTIN_SCHEMES, Scheme, load_scheme
from cca_toolkit._schemes.scheme import Label
from cca_toolkit._sheets.audit_design import Design, Group, Ticket, ticket_of
from cca_toolkit._sheets.estimation import Estimate, Part, total, with_shares

# A labelled row: the group that it was drawn from, and the labels that it was given.
Answer = tuple[Group, frozenset[str]]


@dataclass(frozen=True, kw_only=True)
class AuditedLabel:
    """`predicted` counts the corpus's citations with this prediction, `checked` those of them that were labelled.

    `count` is how many of the corpus's citations truly have the label. `precision` is None if none was checked.
    """

    predicted: int
    checked: int
    precision: Estimate | None
    count: Estimate


@dataclass(frozen=True, kw_only=True)
class Audit:
    """What `labelled` of a sheet's `rows` say about a corpus of `citations`."""

    scheme: str
    seed: int
    citations: int
    rows: int
    labelled: int
    per_class: dict[str, AuditedLabel]

    def to_dict(self) -> dict[str, Any]:
        per_class = {
            label: {
                name: value._asdict() if isinstance(value, Estimate) else value for name, value in vars(each).items()
            }
            for label, each in self.per_class.items()
        }
        return vars(self) | {"per_class": per_class}


def score_audit(sheet: str | PathLike[str] | Iterable[Citation], *, label_column: str | None = None) -> Audit:
    """Scores the rows of `draw_audit` once people have labelled them. Rows with a blank label are left out."""
    if isinstance(sheet, str | PathLike):
        name, rows = str(sheet), read_rows(Path(sheet), label_column=label_column)
    else:
        name, rows = "the sheet", rows_of(list(sheet))
    rows = [row for row in rows if row.record.sentence.strip()]
    if all(row.record.labels is None for row in rows):
        raise InputError(f"{name}: no row has a label. Fill in `labels`, or name your column with --label-column.")
    tickets = [ticket_of(row) for row in rows]
    design = tickets[0].design
    scheme = _scheme_of(design)
    answers = _answers(rows, tickets, scheme)
    if len(answers) < design.rows:
        warn(
            f"{name}: {design.rows - len(answers)} of the {design.rows} rows drawn have no label, and are left out. "
            "A blank does not confirm a prediction, and skipping hard rows biases the result."
        )
    return Audit(
        scheme=scheme.name,
        seed=design.seed,
        citations=sum(group.size for group in design.groups),
        rows=design.rows,
        labelled=len(answers),
        per_class={label: _audited(label, design.groups, answers) for label in scheme.names},
    )


def _scheme_of(design: Design) -> Scheme:
    if design.scheme in BUILTIN_SCHEMES:
        return load_scheme(design.scheme)
    return Scheme(name=design.scheme or "custom", multi_label=True, labels=[Label(name) for name in design.labels])


def _answers(rows: Sequence[Row], tickets: Sequence[Ticket], scheme: Scheme) -> list[Answer]:
    answers: dict[int, Answer] = {}
    for row, ticket in zip(rows, tickets, strict=True):
        if ticket.design != tickets[0].design:
            raise InputError(f"{row.place}: is from another audit than the first row. Score each sheet by itself.")
        if row.record.labels is not None:
            answer = (ticket.design.groups[ticket.group], _labels_of(row, scheme))
            if answers.setdefault(ticket.row, answer) != answer:
                raise InputError(f"{row.place}: repeats an earlier row with another label. Keep one of the two.")
    return list(answers.values())


def _labels_of(row: Row, scheme: Scheme) -> frozenset[str]:
    named = (row.record.label_scheme or "").lower()
    try:
        labels = (load_scheme(named) if named in BUILTIN_SCHEMES else scheme).convert(row.record.labels or [], scheme)
    except InputError as error:
        raise InputError(f"{row.place}: {error}") from error
    if len(labels) > 1 and not scheme.multi_label:
        raise InputError(f"{row.place}: has {len(labels)} labels, but {scheme.name} takes one a row. Keep one.")
    return frozenset(labels)


def _audited(label: str, groups: Sequence[Group], answers: Sequence[Answer]) -> AuditedLabel:
    """Each stratum is parted by whether the label was predicted. The rows that fall in a part are a random sample."""
    given: dict[int, Part] = defaultdict(Part)
    withheld: dict[int, Part] = defaultdict(Part)
    for group in groups:
        (given if label in group.predicted else withheld)[group.stratum].size += group.size
    for group, labels in answers:
        part = (given if label in group.predicted else withheld)[group.stratum]
        part.checked += 1
        part.hits += label in labels

    confirmed = with_shares(list(given.values()), presumed=1)
    missed = with_shares(list(withheld.values()), presumed=0)
    predicted = sum(part.size for part in given.values())
    checked = sum(part.checked for part in given.values())
    return AuditedLabel(
        predicted=predicted,
        checked=checked,
        precision=Estimate(*(bound / predicted for bound in total(confirmed))) if checked else None,
        count=total(confirmed + missed),
    )
