"""What kind of section a heading opens."""

import re
from functools import lru_cache

SECTION_KINDS = {
    "abstract": re.compile(r"abstract|summary"),
    "introduction": re.compile(r"introduction|background|motivation"),
    "related": re.compile(r"related|previous|prior|literature|state of the art"),
    "methods": re.compile(r"method|material|experimental|procedure|protocol|set-?up|implementation|participants"),
    "results": re.compile(r"result|experiments|evaluation|findings"),
    "discussion": re.compile(r"discussion|limitation"),
    "conclusion": re.compile(r"conclu|future|outlook"),
}


@lru_cache(maxsize=1024)
def section_kinds(section: str | None) -> tuple[str, ...]:
    """The outermost heading that says what kind of section this is decides."""
    for heading in (section or "").lower().split(" > "):
        if kinds := tuple(kind for kind, pattern in SECTION_KINDS.items() if pattern.search(heading)):
            return kinds
    return ("other",) if section and section.strip() else ()
