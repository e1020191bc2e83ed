"""How a reference is named to a reader."""

from cca_toolkit._records import Reference

_LONGEST_SHORT_NAME = 60


def short_name(reference: Reference) -> str:
    """`Ames et al. 2011`, or failing that the start of whatever is known."""
    authors = reference.authors
    if not authors:
        known = reference.title or reference.raw or reference.doi or reference.id or "untitled"
        return known if len(known) <= _LONGEST_SHORT_NAME else known[:_LONGEST_SHORT_NAME].rstrip() + "…"
    names = f"{authors[0]} et al." if authors[2:] else " and ".join(authors)
    return f"{names} {reference.year}" if reference.year else names


def full_name(reference: Reference) -> str:
    if reference.authors and reference.title:
        return f"{short_name(reference)}: {reference.title}"
    return reference.raw or reference.title or short_name(reference)
