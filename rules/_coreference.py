"""Follows a cited work through the sentences around its citance."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from cca_toolkit.rules._names import THINGS_OFFERED, names_at_target, surnames_in, works_cited
from cca_toolkit.rules._tokens import CITED, MaskedSentence

_SINGULAR_WORK = THINGS_OFFERED | frozenset(
    """analysis design experiment finding formalism formulation idea implementation methodology observation paper
    proposal result review scheme setup strategy study theory trial work""".split()
)
_PLURAL_WORK = frozenset(
    {f"{noun}s" for noun in _SINGULAR_WORK} | {"analyses", "approaches", "corpora", "strategies", "studies", "theories"}
)
_WORK = _SINGULAR_WORK | _PLURAL_WORK
_OWN_PAPER = frozenset({"paper", "work", "study", "article"})
_SCHOLARLY_VERBS = re.compile(
    r"(?:argu|appl|assum|claim|compar|conclud|consider|defin|demonstrat|describ|develop|employ|evaluat|examin"
    r"|introduc|investigat|not|observ|present|propos|report|show|stud|suggest|test|train|us)(?:e|ed|y|ied)?|found|find"
)
_TRIGGERS = frozenset(
    "they their he she his her it its this that these those such authors researchers former latter".split()
)
_ADJECTIVES_AT_MOST = 2
_LATEST_SUBJECT = 3


class Mention(NamedTuple):
    """Words that stand for the cited work. `sentence` counts from the citance; the offsets index that sentence."""

    kind: str
    sentence: int
    start: int
    end: int


@dataclass(frozen=True, slots=True)
class Referent:
    """The cited work, and how it stands in its citance."""

    works: frozenset[str]
    surnames: tuple[str, ...]
    names: tuple[str, ...]
    is_agent: bool
    offers_a_thing: bool
    is_salient: bool
    """Of several segments, a singular "this method" means the one that is the subject, or else the last."""
    order: str
    """"former" or "latter" in a citance with two segments."""


def referent_of(citance: MaskedSentence, known_names: Iterable[str] = ()) -> Referent:
    words, target = citance.words, citance.target
    if target is None:
        return Referent(frozenset(), (), tuple(known_names), False, False, True, "")
    start, end = citance.masks[target]
    segment = citance.text[start:end]
    is_narrative = citance.segment is not None and citance.segment.narrative
    is_single = citance.segment is not None and citance.segment.size == 1
    before = citance.text[max(start - 40, 0) : start]
    surnames = surnames_in(segment) if is_single else []
    if is_narrative and not surnames:
        surnames = surnames_in(before.rpartition(" et")[0])[-1:]
    earlier, later = words[:target].count(CITED), words[target:].count(CITED)
    is_subject = target <= _LATEST_SUBJECT and not earlier
    names = [] if is_narrative else names_at_target(citance.text, start)[0]
    return Referent(
        works=works_cited(segment) if citance.segment else frozenset(),
        surnames=tuple(surnames),
        names=tuple(dict.fromkeys([*names, *known_names])),
        is_agent=is_narrative or is_subject or words[target - 1] in ("by", "in", "of", "from"),
        offers_a_thing=bool(names) or not THINGS_OFFERED.isdisjoint(words),
        is_salient=is_subject or not (later or CITED in words[: _LATEST_SUBJECT + 1]),
        order="" if earlier + later != 1 else "former" if later else "latter",
    )


def chain_of(referent: Referent, sentences: Mapping[int, MaskedSentence]) -> list[Mention]:
    """Markers and names count on either side. Pronouns follow the citance until a rival citation or a silence."""
    mentions = []
    last_mentioned, is_open = 0, True
    for offset in sorted(sentences.keys() - {0}):
        sentence = sentences[offset]
        named, first_rival = _explicit_mentions(referent, sentence, offset)
        mentions += named
        if offset > 0:
            anaphors = list(_anaphors(referent, sentence, offset, first_rival)) if is_open else []
            mentions += anaphors
            if named or anaphors:
                last_mentioned = offset
            has_rival = first_rival < len(sentence.words)
            is_open = not has_rival and (is_open or bool(named)) and offset - last_mentioned < 2
    return mentions


def cites_a_rival(referent: Referent, sentence: MaskedSentence) -> bool:
    return any(referent.works.isdisjoint(works) for _, works in _segments_of(sentence))


@lru_cache(maxsize=1024)
def name_pattern(names: tuple[str, ...]) -> re.Pattern[str]:
    return re.compile(rf"(?<![\w-])(?:{'|'.join(map(re.escape, sorted(names, key=len, reverse=True)))})(?!\w)")


def _segments_of(sentence: MaskedSentence) -> list[tuple[int, frozenset[str]]]:
    return [(index, works_cited(sentence.text[start:end])) for index, (start, end) in sentence.masks.items()]


def _explicit_mentions(referent: Referent, sentence: MaskedSentence, offset: int) -> tuple[list[Mention], int]:
    """The mentions by marker, author or name, and the index of the first word that cites another work."""
    if not (sentence.masks or referent.surnames or referent.names):
        return [], len(sentence.words)
    segments = _segments_of(sentence)
    mentions = [Mention("marker", offset, *sentence.masks[i]) for i, works in segments if works & referent.works]
    for kind, names in (("author", referent.surnames), ("name", referent.names)):
        if any(name in sentence.text for name in names):
            for match in name_pattern(names).finditer(sentence.text):
                if not any(sentence.masks[i][0] <= match.start() < sentence.masks[i][1] for i, _ in segments):
                    mentions.append(Mention(kind, offset, *match.span()))
    return mentions, next((i for i, works in segments if not works & referent.works), len(sentence.words))


def _anaphors(referent: Referent, sentence: MaskedSentence, offset: int, first_rival: int) -> Iterator[Mention]:
    words = sentence.words
    if _TRIGGERS.isdisjoint(words):
        return
    for index, word in enumerate(words[:first_rival]):
        if word in _TRIGGERS and (found := _anaphor_at(referent, words, index, offset)):
            kind, first, last = found
            yield Mention(kind, offset, sentence.spans[first][0], sentence.spans[last][1])


def _anaphor_at(referent: Referent, words: tuple[str, ...], index: int, offset: int) -> tuple[str, int, int] | None:
    """The kind of anaphor, and its first and last word."""
    word, previous = words[index], words[index - 1] if index else ""
    following = words[index + 1 : index + 2 + _ADJECTIVES_AT_MOST]
    noun = next((index + 1 + n for n, each in enumerate(following) if each in _WORK), None)
    is_subject = index == 0 or (index <= _LATEST_SUBJECT and previous in (",", "but", "and", "although", "while"))
    match word:
        case "former" | "latter" if previous == "the" and word == referent.order:
            return "order", index - 1, index
        case "authors" | "researchers" if previous in ("the", "these") and referent.is_salient:
            return "pronoun", index - 1, index
        case "their" | "his" | "her" if referent.is_salient and (noun is not None or (referent.is_agent and index < 5)):
            return "pronoun", index, noun or index
        case "they" | "he" | "she" if referent.is_salient:
            # In "cells divide [3]. They then die", the pronoun is not the authors.
            if (referent.is_agent and index < 8) or any(map(_SCHOLARLY_VERBS.fullmatch, following[:2])):
                return "pronoun", index, index
        case "it" | "its" if is_subject and offset == 1 and referent.is_salient and referent.offers_a_thing:
            if not {"that", "to", "why", "whether", "how"} & set(words[index + 2 : index + 5]):
                return "it", index, index
        case "this" | "that" | "these" | "those" | "such" if noun is not None:
            is_plural = words[noun] in _PLURAL_WORK
            is_own_paper = word == "this" and words[noun] in _OWN_PAPER and not (is_subject and referent.is_agent)
            is_determiner = word not in ("that", "those") or (noun == index + 1 and (is_subject or previous == "in"))
            if is_determiner and not is_own_paper and following[0] != "as" and (is_plural or referent.is_salient):
                return "demonstrative", index, noun
    return None
