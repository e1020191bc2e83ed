"""The family names in a byline."""

import re

from cca_toolkit._text.patterns import CAPITAL, NAME_WORD, PARTICLE

_GIVEN_NAME = rf"(?:(?:{CAPITAL}\.-?)++\s?|{NAME_WORD}\.?\s)"
_PERSON = re.compile(rf"{_GIVEN_NAME}{{1,4}}?(?P<family>(?:{PARTICLE}\s){{0,3}}{NAME_WORD})(?:\s(?:Jr\.?|II|III))?")
_INSTITUTION = re.compile(
    r"""\b(?:Universi\w+|Institut\w*|Department|Dept|School|College|Lab\w*s?(?<=[sby])|Research|Cent(?:er|re)|Inc|Science
    |Sciences|Academy|Faculty|Engineering|Member|Fellow|USA|AI)\b""",
    re.VERBOSE,
)
_BETWEEN_PEOPLE = re.compile(r"[,;&\u2003\d*∗†‡§]|\band\b")
_LONGEST_NAME = 80


def family_name(person: str) -> str:
    """Of `Ada van Ames` or `van Ames, Ada`. Any other name is kept whole."""
    name = _PERSON.fullmatch(person) if len(person) < _LONGEST_NAME else None
    return name["family"] if name else person.partition(",")[0]


def people_in(byline: str) -> list[str]:
    """The first line holds names. Later ones are addresses, unless they list several people."""
    families: list[str] = []
    for line in byline.split("\n"):
        parts = [words for part in _BETWEEN_PEOPLE.split(line) if (words := " ".join(part.split()))]
        people = [p for p in parts if len(p) < _LONGEST_NAME and _PERSON.fullmatch(p) and not _INSTITUTION.search(p)]
        if families and (len(people) < 2 or len(people) < len(parts)):
            break
        families += map(family_name, people)
    return families
