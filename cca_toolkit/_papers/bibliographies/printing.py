"""The text of a reference that a database holds only as fields."""

from cca_toolkit._records import Reference


def printed(reference: Reference, *details: str | None) -> str | None:
    """`details` say where the work appeared, or how to reach it."""
    parts = (", ".join(reference.authors), str(reference.year or ""), reference.title, *details)
    return " ".join(part if part[-1] in ".?!" or "://" in part else f"{part}." for part in parts if part) or None
