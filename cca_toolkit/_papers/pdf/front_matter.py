"""The title page: what it says of the paper, where the abstract is, and where the text begins."""

import re
from collections import Counter
from itertools import takewhile

from cca_toolkit._papers.outline import is_customary
from cca_toolkit._papers.pdf.headings import number_and_title
from cca_toolkit._papers.pdf.stacks import BodyType, Role, Stack, has_words, same_size, share_of_small_words
from cca_toolkit._papers.reference_fields import find_doi
from cca_toolkit._papers.text_lines import ends_sentence, joined
from cca_toolkit._records import Work
from cca_toolkit._text.patterns import NAME_WORD, PARTICLE, YEAR

_PAGES_OF_FRONT_MATTER = 3
_LONGEST_ABSTRACT = 4000
_LONGEST_TITLE = 400
_ABSTRACT = re.compile(r"(?i)abstract[.:]?|summary[.:]?")
_KEYWORDS = re.compile(r"(?i)key\s?words?\b|index\sterms|ccs\sconcepts|acm\sreference")
_INTRODUCTION = re.compile(r"(?i)introduction|main(?:\stext)?")
_IMPRINT = re.compile(
    r"""©|@|\b(?:Copyright|Creative\sCommons|[Aa]ll\srights\sreserved|Correspond(?:ence|ing\sauthor)|Received:?\s\d
    |Citation:|cite\sthis|Funding:|Data\s[Aa]vailability|Competing\sinterests|Permission\sto\smake|contributed\sequally)""",
    re.VERBOSE,
)
_INSTITUTION = re.compile(
    r"\b(?:Univ|Depart|Dept|Institut|School|College|Laborator|Cent(?:er|re)\b|Faculty|Hospital|Division|Research|Inc\b)"
)
_PERSON = re.compile(rf"(?:{NAME_WORD}\.?[\s-]?){{1,4}}?(?<=[\s.])(?P<family>(?:{PARTICLE}\s){{0,2}}{NAME_WORD})")
_BETWEEN_PEOPLE = re.compile(r"[,;·•|&\t*∗†‡§¶#\d]|\b(?:and|AND|PhD|MD|MSc|Jr)\b\.?|\b[A-Z]\.?\Z")
# The surest first.
_YEAR_OF_PUBLICATION = (
    re.compile(rf"(?i:published|posted)(?:\s[Oo]nline|\sdate)?:?\s[\w ,]{{0,16}}?({YEAR})\b"),
    re.compile(rf"(?:©|Copyright):?\s?(?:The\sAuthor\S*\s)?({YEAR})\b"),
)
_YEAR = re.compile(rf"(?<![\w./–-])({YEAR})(?![\w/–-]|\.\d)")


def take_front_matter(stacks: list[Stack], body: BodyType, stated_title: str, running_heads: list[str]) -> Work:
    """Marks the abstract, and leaves out the title, names and imprint, whose raised numbers cite nothing."""
    last_page = stacks[0].first.page + _PAGES_OF_FRONT_MATTER
    opening = list(takewhile(lambda stack: stack.first.page < last_page, stacks))
    title = _title(opening, body, stated_title)
    after_title = opening.index(title[-1]) + 1 if title else 0
    page = (title or stacks)[0].first.page
    start = _start_of_text(opening, after_title, body)
    for stack in opening[:start]:
        stack.role = Role.LEFT_OUT
    _mark_abstract(stacks[start:], body)
    on_title_page = [stack for stack in opening if stack.first.page == page]
    for stack in on_title_page:
        if _KEYWORDS.match(stack.text) or (stack.role is not Role.ABSTRACT and _is_imprint(stack, body)):
            stack.role = Role.LEFT_OUT

    margins = [joined(stack.lines) for stack in on_title_page if stack.role is Role.LEFT_OUT and stack not in title]
    return Work(
        title=" ".join(" ".join(_unraised(stack, " ") for stack in title).split()).rstrip("*∗†⋆ ") or None,
        authors=_authors([stack for stack in opening[after_title:start] if stack.first.page == page]) if title else [],
        year=_year(margins, running_heads),
        doi=_doi(margins, running_heads),
    )


def _unraised(stack: Stack, line_break: str, raised: str = "") -> str:
    lines = ["".join(raised if run.is_raised else run.text for run in line.runs) for line in stack.lines]
    return "".join(line if line.endswith("-") else line + line_break for line in lines)


def _letters(text: str) -> str:
    return "".join(filter(str.isalpha, text.casefold()))


def _title(opening: list[Stack], body: BodyType, stated_title: str) -> list[Stack]:
    """The largest words on the first page, unless the metadata shows others to be the title."""
    candidates = [
        stack
        for stack in opening
        if stack.first.page == opening[0].first.page
        and stack.role is not Role.CAPTION
        and " " in stack.text
        and len(stack.text) < _LONGEST_TITLE
        and has_words(stack.text)
        and (stack.first.size > 1.05 * body.size or stack.first.font != body.font or stack is opening[0])
        and not any(map(is_customary, number_and_title(stack)[1:]))
    ]
    stated = _letters(stated_title)
    confirmed = [stack for stack in candidates if len(stack.text) > 20 and stated.startswith(_letters(stack.text)[:30])]
    # A journal's name is often larger than the title, but it is short.
    first = max(
        confirmed or candidates, key=lambda stack: stack.first.size * min(1, 0.4 + len(stack.text) / 40), default=None
    )
    if first is None or (first.first.size < 1.05 * body.size and first.text.endswith(".")):
        return []
    title = [first]
    for stack in opening[opening.index(first) + 1 :]:
        is_close = 0 < stack.first.y - title[-1].lines[-1].y < 2.5 * first.first.size
        if (
            not (is_close and stack.first.size == first.first.size and stack.first.font == first.first.font)
            or stack not in candidates
        ):
            break
        title.append(stack)
    return title


def _is_imprint(stack: Stack, body: BodyType) -> bool:
    if same_size(stack.first.size, body.size) and len(stack.lines) > 4:
        return False
    text = stack.text
    return _IMPRINT.search(text) is not None or (share_of_small_words(text) < 0.45 and bool(_INSTITUTION.search(text)))


def _start_of_text(opening: list[Stack], after_title: int, body: BodyType) -> int:
    """At the abstract's heading, or else at the first customary heading or the first sentences."""
    titles = {stack: number_and_title(stack) for stack in opening[after_title:] if stack.role is Role.HEADING}
    for stack, (number, title) in titles.items():
        if _ABSTRACT.fullmatch(title):
            return opening.index(stack)
        if number == "1" or _INTRODUCTION.fullmatch(title):
            break
    for index, stack in enumerate(opening[after_title:], after_title):
        if stack in titles and (titles[stack][0] in ("1", "I") or is_customary(titles[stack][1])):
            return index
        text = stack.text
        is_sentences = share_of_small_words(text) > 0.5 and (len(stack.lines) > 2 or ends_sentence(text))
        if is_sentences and stack.is_prose(body) and not _is_imprint(stack, body):
            before = opening[index - 1]
            is_headed = before in titles and index - 1 > after_title and not _authors([before])[1:]
            return index - is_headed
    return after_title


def _mark_abstract(stacks: list[Stack], body: BodyType) -> None:
    """An abstract runs in one size from its heading, or stands without one in a type of its own."""
    is_headed = bool(stacks) and stacks[0].role is Role.HEADING
    if not stacks or (is_headed and not _ABSTRACT.fullmatch(number_and_title(stacks[0])[1])):
        return
    taken: list[Stack] = []
    length = 0
    ends_at_heading = False
    for stack in stacks[is_headed:]:
        if stack.role is Role.HEADING and not taken:
            # A structured abstract: its parts are sections under it.
            return
        if stack.role is Role.HEADING or _KEYWORDS.match(stack.text) or length > _LONGEST_ABSTRACT:
            ends_at_heading = length <= _LONGEST_ABSTRACT
            break
        if stack.role is None and (not taken or same_size(stack.first.size, taken[0].first.size)):
            if taken and ends_sentence(taken[-1].text) and stack.first.column != taken[-1].first.column:
                break
            taken.append(stack)
            length += len(stack.text)
        elif taken and ends_sentence(taken[-1].text):
            break
    if not taken:
        return
    first = taken[0].first
    stands_out = not same_size(first.size, body.size) or first.font != body.font
    if is_headed or stands_out:
        for stack in taken if ends_at_heading or stands_out else taken[:1]:
            stack.role = Role.ABSTRACT


def _authors(stacks: list[Stack]) -> list[str]:
    """The family names in the first lines of people under the title, and in later lines of the same type."""
    authors: list[str] = []
    first = None
    for line in (line for stack in stacks for line in stack.lines):
        if first and not (same_size(line.size, first.size) and line.font == first.font):
            continue
        text = _unraised(Stack([line]), "", ",").strip()
        pieces = [piece.strip() for piece in _BETWEEN_PEOPLE.split(text) if piece.strip()]
        people = [_PERSON.fullmatch(piece) for piece in pieces]
        if pieces and not _INSTITUTION.search(text) and sum(map(bool, people)) * 2 > len(pieces) and "@" not in text:
            first = first or line
            authors += [person["family"].title() if text.isupper() else person["family"] for person in people if person]
    return authors


def _year(margins: list[str], running_heads: list[str]) -> int | None:
    for pattern in _YEAR_OF_PUBLICATION:
        if found := next(filter(None, map(pattern.search, [*margins, *running_heads])), None):
            return int(found[1])
    years = Counter(year for head in running_heads for year in _YEAR.findall(head))
    return int(years.most_common(1)[0][0]) if years else None


def _doi(margins: list[str], running_heads: list[str]) -> str | None:
    """The one that is printed most often around the text, since data and code have DOIs too."""
    dois = Counter(filter(None, map(find_doi, [*running_heads, *margins])))
    return dois.most_common(1)[0][0] if dois else None
