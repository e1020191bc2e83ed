"""From the many descriptions that papers give of works to one for each work."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator
from typing import TypeVar

import msgspec

from cca_toolkit._graph.matching import DESCRIPTIONS, IDENTIFIERS, Rule
from cca_toolkit._graph.traits import DISTINCTIVE_TITLE, Traits, traits_of
from cca_toolkit._progress import track
from cca_toolkit._records import Reference

Value = TypeVar("Value")

# Under one key. Without a limit, a thousand editorials by "Anonymous" would each be compared with all the others.
_MOST_COMPARED = 16
_ORDINARY_YEARS = range(1, 10_000)


class WorkIndex:
    """`add` every description, then call `merged` once."""

    def __init__(self) -> None:
        self._numbers: dict[Traits, int] = {}
        self._traits: list[Traits] = []
        # Packed, since a large corpus has millions.
        self._references: list[bytes] = []
        self._times_given: list[int] = []

    def add(self, reference: Reference) -> int:
        """The description's number. Those that say the same share one, unless they say too little to match."""
        if reference.year and reference.year not in _ORDINARY_YEARS:
            reference = msgspec.structs.replace(reference, year=None)
        traits = traits_of(reference)
        number = self._numbers.get(traits)
        if number is None:
            number = len(self._traits)
            if any(rule.key(traits) and rule.agree(traits, traits) for rule in (*IDENTIFIERS, *DESCRIPTIONS)):
                self._numbers[traits] = number
            self._traits.append(traits)
            raw = None if reference.authors and len(traits.title) >= DISTINCTIVE_TITLE else reference.raw
            self._references.append(msgspec.msgpack.encode(msgspec.structs.replace(reference, raw=raw)))
            self._times_given.append(0)
        self._times_given[number] += 1
        return number

    def merged(self) -> tuple[list[int], Iterator[Reference]]:
        """The number of each description's work, and the works in the order in which they first came."""
        self._numbers.clear()
        clusters = _Clusters(self._traits)
        for rule in track([*IDENTIFIERS, *DESCRIPTIONS], "Merging works, by rule"):
            clusters.apply(rule, is_sure=rule in IDENTIFIERS)
        members: dict[int, list[int]] = defaultdict(list)
        for number in range(len(self._traits)):
            members[clusters.root(number)].append(number)
        work_numbers = {root: number for number, root in enumerate(members)}
        works = map(self._described, members.values())
        return [work_numbers[clusters.root(number)] for number in range(len(self._traits))], works

    def _described(self, numbers: list[int]) -> Reference:
        """Each field as most papers give it."""
        references = [msgspec.msgpack.decode(self._references[number], type=Reference) for number in numbers]

        def commonest(values: Iterable[Value]) -> Value | None:
            if len(numbers) == 1:
                return next(iter(values)) or None
            votes: Counter[Value] = Counter()
            for value, number in zip(values, numbers, strict=True):
                votes[value] += self._times_given[number]
            return max(filter(None, votes), key=lambda value: (votes[value], len(str(value))), default=None)

        return Reference(
            title=commonest(each.title for each in references),
            authors=list(commonest(tuple(each.authors) for each in references) or ()),
            year=commonest(each.year for each in references),
            doi=commonest(self._traits[number].doi for number in numbers),
            pmid=commonest(self._traits[number].pmid for number in numbers),
            raw=commonest(each.raw for each in references),
        )


class _Clusters:
    """Disjoint sets that remember their identifiers and years, so that a vague entry cannot join two works."""

    def __init__(self, traits: list[Traits]) -> None:
        self._traits = traits
        self._parents = list(range(len(traits)))
        self._dois = [each.doi for each in traits]
        self._pmids = [each.pmid for each in traits]
        self._earliest = [each.year for each in traits]
        self._latest = list(self._earliest)

    def root(self, number: int) -> int:
        parents = self._parents
        while parents[number] != number:
            parents[number] = parents[parents[number]]
            number = parents[number]
        return number

    def apply(self, rule: Rule, *, is_sure: bool) -> None:
        earlier: dict[Hashable, tuple[int, ...]] = {}
        for number, traits in enumerate(self._traits):
            if key := rule.key(traits):
                others = earlier.get(key, ())
                for other in others:
                    one, two = self.root(other), self.root(number)
                    if one != two and (is_sure or self._may_join(one, two)) and rule.agree(self._traits[other], traits):
                        self._join(one, two)
                earlier[key] = (number,) if is_sure else (*others[1 - _MOST_COMPARED :], number)

    def _may_join(self, one: int, two: int) -> bool:
        # A DOI that was cut short does not contradict the whole one.
        shorter, longer = sorted((self._dois[one], self._dois[two]), key=len)
        if not longer.startswith(shorter) or len({self._pmids[one], self._pmids[two], ""}) > 2:
            return False
        # An annual report must not be chained from one year to the next.
        spans = [(self._earliest[root], self._latest[root]) for root in (one, two) if self._earliest[root]]
        if len(spans) < 2:
            return True
        (first, last), (other_first, other_last) = spans
        return max(last, other_last) - min(first, other_first) <= max(1, last - first, other_last - other_first)

    def _join(self, one: int, two: int) -> None:
        self._parents[two] = one
        self._dois[one] = max(self._dois[one], self._dois[two], key=len)
        self._pmids[one] = self._pmids[one] or self._pmids[two]
        self._earliest[one] = min(filter(None, (self._earliest[one], self._earliest[two])), default=0)
        self._latest[one] = max(self._latest[one], self._latest[two])
