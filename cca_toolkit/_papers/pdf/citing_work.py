"""What a paper's first page says of the paper itself: title, authors, year and DOI."""

import re
from collections import Counter
from itertools import groupby

from cca_toolkit._papers.outline import is_customary
from cca_toolkit._papers.pdf.headings import number_and_title
from cca_toolkit._papers.pdf.lines import PrintedLine
from cca_toolkit._papers.pdf.stacks import BodyType, Role, Stack, has_words, same_size
from cca_toolkit._papers.reference_fields import find_doi
from cca_toolkit._papers.text_lines import joined
from cca_toolkit._records import Work
from cca_toolkit._text.patterns import CAPITAL, NAME_WORD, PARTICLE, YEAR

INSTITUTION = re.compile(
    r"""\b(?:Univ|Depart|Dept|Institut|School|College|Laborator|Labs?\b|Cent(?:er|re)\b|Faculty|Hospital|Division
    |Research|Academy|Society|Inc\b|USA\b)""",
    re.VERBOSE,
)

_LONGEST_TITLE = 400
_LONGEST_NAME = 60
_GIVEN_NAME = rf"(?:{CAPITAL}\.[\s-]?|(?!{PARTICLE}\s|[A-Z]{{2}}){NAME_WORD}\s)"
_FAMILY_LAST = re.compile(rf"{_GIVEN_NAME}{{1,5}}(?P<family>(?:{PARTICLE}\s){{0,2}}(?=\S\S){NAME_WORD})\.?")
_INITIALS_LAST = re.compile(rf"(?P<family>(?=.[^\W\dA-Z]){NAME_WORD})\s(?:{CAPITAL}\.?){{1,3}}")
_BETWEEN_PEOPLE = re.compile(r"[,;·•|&\t\n*∗⋆†‡§¶#\d]|\b(?:and|AND|Ph\.?D|MSc|Jr|III?|(?<=, )M\.?D)\b\.?")
_CAPITALS_BEFORE_ADDRESS = re.compile(rf"(?:\A|(?<=\n))((?:{CAPITAL}|[ .,'-]|\band\b){{8,200}}), (?=\w[a-z])")
# The surest first.
_YEAR_OF_PUBLICATION = (
    re.compile(rf"(?i:published|posted)(?:\s[Oo]nline|\sdate)?:?\s[\w ,]{{0,16}}?({YEAR})\b"),
    re.compile(rf"(?:©|Copyright):?\s?(?:The\sAuthor\S*\s)?({YEAR})\b"),
    re.compile(rf"\b({YEAR}),\sVol\b"),
)
_YEAR = re.compile(rf"(?<![\w./–-])({YEAR})(?![\w/–-]|\.\d)")


def find_title(first_page: list[Stack], body: BodyType, stated_title: str) -> list[Stack]:
    """The largest words on the page, unless the metadata shows others to be the title."""
    candidates = [
        stack
        for stack in first_page
        if stack.role is not Role.CAPTION
        and " " in stack.text
        and len(stack.text) < _LONGEST_TITLE
        and has_words(stack.text)
        and (stack.first.size > 1.05 * body.size or stack.first.font != body.font or stack is first_page[0])
        and not is_customary(number_and_title(stack)[1])
    ]
    stated = _letters(stated_title)
    confirmed = [stack for stack in candidates if len(stack.text) > 20 and stated.startswith(_letters(stack.text)[:30])]
    first = max(confirmed or candidates, key=_prominence, default=None)
    if first is None or (first.first.size < 1.05 * body.size and first.text.endswith(".")):
        return []
    title = [first]
    for stack in first_page[first_page.index(first) + 1 :]:
        is_close = 0 < stack.first.y - title[-1].lines[-1].y < 2.5 * first.first.size
        is_large = first.first.size > 1.3 * body.size
        if is_close and stack.first.size == first.first.size and (is_large or stack.font == first.font):
            title.append(stack)
    return title


def citing_work(title: list[Stack], byline: list[Stack], margins: list[Stack], running_heads: list[str]) -> Work:
    """`byline` is what stands between the title and the text, and `margins` all else on that page that is no text."""
    notes = [joined(stack.lines) for stack in margins]
    # Data and code have DOIs too, but the paper's own is printed most often.
    dois = Counter(filter(None, map(find_doi, [*running_heads, *notes])))
    return Work(
        title=" ".join(_unraised([line for stack in title for line in stack.lines], "").split()).rstrip("*∗†⋆ ")
        or None,
        authors=family_names(byline) if title else [],
        year=_year(notes, running_heads),
        doi=dois.most_common(1)[0][0] if dois else None,
    )


def family_names(stacks: list[Stack]) -> list[str]:
    """From the first lines that name people, and from later lines in the same type."""
    people: dict[str, str] = {}
    first: PrintedLine | None = None
    for stack in stacks:
        for _, group in groupby(
            stack.lines, key=lambda line: (line.font, "@" in line.text or bool(INSTITUTION.search(line.text)))
        ):
            lines = list(group)
            if first and not (same_size(lines[0].size, first.size) and lines[0].font == first.font):
                continue
            if found := _people(_unraised(lines, ",")):
                first = first or lines[0]
                people |= found
    return list(people.values())


def _people(text: str) -> dict[str, str]:
    """Each whole name with its family name, if the text is mostly names."""
    if _CAPITALS_BEFORE_ADDRESS.match(text):
        text = ",".join(_CAPITALS_BEFORE_ADDRESS.findall(text))
    if "@" in text or INSTITUTION.search(text):
        return {}
    pieces = [piece.strip() for piece in _BETWEEN_PEOPLE.split(text) if len(piece.strip()) > 1]
    people = {}
    for piece in pieces:
        name = piece.title() if piece.isupper() else piece
        if len(name) < _LONGEST_NAME and (person := _INITIALS_LAST.fullmatch(name) or _FAMILY_LAST.fullmatch(name)):
            people[name] = person["family"]
    return people if len(people) * 2 >= len(pieces) else {}


def _unraised(lines: list[PrintedLine], stand_in: str) -> str:
    """The text with `stand_in` for each raised mark. Only a long line runs on into the next."""
    texts = ["".join(stand_in if run.is_raised else run.text for run in line.runs) for line in lines]
    return "".join(text if text.endswith("-") else text + (" " if _runs_on(text) else "\n") for text in texts)


def _runs_on(text: str) -> bool:
    return len(text) > _LONGEST_NAME and not _CAPITALS_BEFORE_ADDRESS.match(text)


def _letters(text: str) -> str:
    return "".join(filter(str.isalpha, text.casefold()))


def _prominence(stack: Stack) -> float:
    """A journal's name is often larger than the title, but it is short."""
    return stack.first.size * min(1, 0.5 + len(stack.text) / 50)


def _year(notes: list[str], running_heads: list[str]) -> int | None:
    for pattern in _YEAR_OF_PUBLICATION:
        if found := next(filter(None, map(pattern.search, [*notes, *running_heads])), None):
            return int(found[1])
    years = Counter(year for head in running_heads for year in _YEAR.findall(head))
    return int(years.most_common(1)[0][0]) if years else None
