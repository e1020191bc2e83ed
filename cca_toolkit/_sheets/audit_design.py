"""What each row of an audit sheet says of the corpus and the draw. This is a stored format.

It is JSON in one cell of every row, since nothing else survives sorting, deleting rows and saving as CSV.
"""

import msgspec

from cca_toolkit._errors import InputError
from cca_toolkit._record_files import Row

AUDIT_FIELD = "audit"
AUDIT_FORMAT = 1


class Group(msgspec.Struct, frozen=True, array_like=True):
    """The `size` citations of the corpus that have one set of predicted labels, and the stratum that they are in."""

    predicted: tuple[str, ...]
    size: int
    stratum: int


class Design(msgspec.Struct, frozen=True, kw_only=True):
    scheme: str
    labels: tuple[str, ...]
    seed: int
    rows: int
    groups: tuple[Group, ...]


class Ticket(msgspec.Struct, frozen=True, kw_only=True):
    """A row's place in the draw. `group` indexes the design's, so the `predicted` column may be hidden or removed."""

    format: int = AUDIT_FORMAT
    row: int
    group: int
    design: Design

    def as_cell(self) -> str:
        return msgspec.json.encode(self).decode()


class _Versioned(msgspec.Struct):
    format: int


def ticket_of(row: Row) -> Ticket:
    cell = next((value for name, value in reversed(row.record.extra.items()) if name.lower() == AUDIT_FIELD), None)
    if not cell:
        raise InputError(
            f"{row.place}: has no {AUDIT_FIELD!r} cell, so it was not drawn at random. "
            "Score only the rows that --audit wrote, with all their columns."
        )
    try:
        if msgspec.json.decode(str(cell), type=_Versioned).format > AUDIT_FORMAT:
            raise InputError(f"{row.place}: the sheet is from a later release. Upgrade cca-toolkit.")
        ticket = msgspec.json.decode(str(cell), type=Ticket)
    except msgspec.DecodeError as error:
        raise _changed(row) from error
    if not 0 <= ticket.group < len(ticket.design.groups):
        raise _changed(row)
    return ticket


def _changed(row: Row) -> InputError:
    return InputError(f"{row.place}: the {AUDIT_FIELD!r} cell was changed. Copy it back from the sheet as first drawn.")
