"""Sheets for people to label.

    pick_uncertain(records, count) -> list[Citation]            --uncertain N
    draw_audit(records, count, seed=0) -> list[Citation]        --audit N --seed S

Both read any iterable of predicted records once, hold a bounded number of them, and return ordinary records for
`write_records`, a pipe or the terminal. They need the whole run's records in input order, so they come last, after any
filter. `draw_audit` puts what `score_audit` needs in each row's `audit` field, so no other file goes with the sheet.
"""

from cca_toolkit._sheets.audit_drawing import draw_audit
from cca_toolkit._sheets.audit_scoring import Audit, score_audit
from cca_toolkit._sheets.uncertain import pick_uncertain

__all__ = ["Audit", "draw_audit", "pick_uncertain", "score_audit"]
