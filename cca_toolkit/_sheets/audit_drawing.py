"""A random sample of a corpus's citations, stratified by prediction."""

import random
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping

from msgspec.structs import replace

from cca_toolkit._errors import InputError, warn
from cca_toolkit._records import Citation
from cca_toolkit._sheets.audit_design import AUDIT_FIELD, Design, Group, Ticket
from cca_toolkit._sheets.selection import Shortlist, as_sheet_row, candidates

Predicted = tuple[str, ...]


def draw_audit(records: Iterable[Citation], count: int, *, seed: int = 0) -> list[Citation]:
    """`count` records drawn at random, in random order, for `score_audit` once they are labelled.

    Rare predictions get more than their share of the rows, which scoring undoes. Implicit mentions are left out.
    """
    chance = random.Random(seed)
    sizes: Counter[Predicted] = Counter()
    shortlists: dict[Predicted, Shortlist] = defaultdict(lambda: Shortlist(count))
    labels: dict[str, object] = {}
    schemes: set[str] = set()
    for record in candidates(records, count):
        if not record.implicit:
            predicted = _predicted(record)
            sizes[predicted] += 1
            shortlists[predicted].offer(sizes[predicted], chance.random(), record)
            labels |= dict.fromkeys([*(record.scores or ()), *predicted])
            schemes.add(record.scheme or "")
    if not sizes:
        raise InputError("there is no citation to audit. Check that the papers have citations.")
    if len(schemes := schemes - {""}) > 1:
        raise InputError(f"the predictions are in the schemes {', '.join(sorted(schemes))}. Audit one at a time.")
    if sizes.total() < count:
        warn(f"{count} rows were asked for, but there are only {sizes.total()} citations. The sheet has them all.")

    groups = _stratified(sizes)
    drawn: list[Citation] = []
    for stratum, rows in _allocation(groups, count).items():
        entries = [entry for each in groups if each.stratum == stratum for entry in shortlists[each.predicted].ranked()]
        drawn += [record for _, record in sorted(entries, key=lambda entry: entry[0])[:rows]]
    # A sheet that is filled in only part of the way down is then still a random sample.
    chance.shuffle(drawn)
    design = Design(scheme="".join(schemes), labels=tuple(labels), seed=seed, rows=len(drawn), groups=groups)
    return _with_tickets(drawn, design)


def _predicted(record: Citation) -> Predicted:
    return tuple(sorted(set(record.predicted or ())))


def _stratified(sizes: Mapping[Predicted, int]) -> tuple[Group, ...]:
    """A stratum for each label, and one for abstentions. A citation with several labels goes with the rarest."""
    totals: Counter[str] = Counter()
    for predicted, size in sizes.items():
        totals.update(dict.fromkeys(predicted, size))
    strata: dict[str | None, int] = {}
    return tuple(
        Group(predicted, size, strata.setdefault(min(predicted, key=totals.__getitem__, default=None), len(strata)))
        for predicted, size in sorted(sizes.items(), key=lambda item: (-item[1], item[0]))
    )


def _allocation(groups: Iterable[Group], count: int) -> dict[int, int]:
    """Half of the rows are shared equally, which suits precision, and half by size, which suits counts."""
    sizes: Counter[int] = Counter()
    for group in groups:
        sizes[group.stratum] += group.size
    shares = {stratum: 1 / len(sizes) + size / sizes.total() for stratum, size in sizes.items()}
    rows = dict.fromkeys(sizes, 0)
    for _ in range(min(count, sizes.total())):
        open_strata = (stratum for stratum in sizes if rows[stratum] < sizes[stratum])
        rows[min(open_strata, key=lambda stratum: rows[stratum] / shares[stratum])] += 1
    return rows


def _with_tickets(drawn: list[Citation], design: Design) -> list[Citation]:
    numbers = {group.predicted: number for number, group in enumerate(design.groups)}
    sheet = []
    for row, record in enumerate(drawn, 1):
        ticket = Ticket(row=row, group=numbers[_predicted(record)], design=design)
        sheet.append(replace(as_sheet_row(record), extra=_without_clash(record) | {AUDIT_FIELD: ticket.as_cell()}))
    return sheet


def _without_clash(record: Citation) -> dict[str, object]:
    """A field of the user's own that has the ticket's name is kept under another."""
    own_name = AUDIT_FIELD
    while own_name in record.extra:
        own_name = f"earlier {own_name}"
    return {own_name if name == AUDIT_FIELD else name: value for name, value in record.extra.items()}
