"""How much a paper owes to a work. docs/references.md explains the formula."""

from collections.abc import Sequence

from cca_toolkit._references.mention import Mention
from cca_toolkit._schemes import Scheme
from cca_toolkit._schemes.scheme import spelling_key

# The names, in the built-in schemes, of the functions that make a citation organic.
ORGANIC_KINDS = {
    "Uses": ("Uses", "Usage", "Use", "PUse", "Method"),
    "Extends": ("Extends", "Extension", "Basis", "PBas", "PModi"),
    "Motivation": ("Motivation", "PMot"),
}
_KIND_BY_SPELLING = {spelling_key(name): kind for kind, names in ORGANIC_KINDS.items() for name in names}

_FOR_BEING_ORGANIC, _FOR_CERTAINTY, _FOR_ATTENTION = 0.5, 0.25, 0.25
_IMPLICIT_SHARE = 0.5
_MENTIONS_FOR_HALF_THE_ATTENTION = 2


def organic_kinds(scheme: Scheme) -> dict[str, str]:
    """The scheme's organic labels, each with its kind: Uses, Extends or Motivation."""
    return {
        label.name: _KIND_BY_SPELLING[spelling_key(name)]
        for label in scheme.labels
        for name in (*label.aliases, label.name)
        if spelling_key(name) in _KIND_BY_SPELLING
    }


def importance_of(is_organic: bool, organic_probability: float, mentions: Sequence[Mention]) -> float:
    """A work that shares a segment with others gets a share of that mention."""
    records = [mention.record for mention in mentions]
    weight = sum((_IMPLICIT_SHARE if each.implicit else 1) / max(len(each.references), 1) for each in records)
    attention = weight / (weight + _MENTIONS_FOR_HALF_THE_ATTENTION)
    return round(_FOR_BEING_ORGANIC * is_organic + _FOR_CERTAINTY * organic_probability + _FOR_ATTENTION * attention, 4)
