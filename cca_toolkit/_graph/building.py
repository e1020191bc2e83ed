"""From results to a graph."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping
from itertools import groupby
from sys import intern

import msgspec

from cca_toolkit._errors import InputError, UsageError, warn
from cca_toolkit._graph.functions import function_weights, typing_of
from cca_toolkit._graph.graph import Graph
from cca_toolkit._graph.merging import WorkIndex
from cca_toolkit._graph.parts import Edge, Node
from cca_toolkit._graph.results import Results, pairs_in
from cca_toolkit._records import Reference, Work
from cca_toolkit._references import ReferenceUse
from cca_toolkit._schemes import BUILTIN_SCHEMES, Scheme, SchemeLike, load_scheme
from cca_toolkit._schemes.loading import OWN_SCHEME
from cca_toolkit._schemes.scheme import Label


class _Pair(msgspec.Struct, gc=False):
    """What the graph keeps of a `ReferenceUse`. `source` and `target` number descriptions at first, and then works."""

    source: int
    target: int
    paper: int
    functions: tuple[str, ...]
    probabilities: tuple[float, ...]
    mentions: int
    implicit_mentions: int
    importance: float


def build_graph(
    results: Results, *, weights: Mapping[str, float] | None = None, scheme: SchemeLike | None = None
) -> Graph:
    """The graph of citation records or `by_reference` rows, or of files that hold them.

    `weights` replace those of the functions named. `scheme` is the file of your own scheme, for its CiTO terms.
    """
    corpus = _Corpus(None if scheme is None else load_scheme(scheme))
    for use in pairs_in(results):
        if not corpus.pairs and use.scheme in BUILTIN_SCHEMES:
            # A misspelt name should not wait for the end of a long read.
            function_weights(corpus.given_scheme or load_scheme(use.scheme), weights or {})
        corpus.add(use)
    if not corpus.pairs:
        raise InputError("no citation is linked to a reference, so there is no graph. Give `cca analyze`'s results.")
    if corpus.unresolved:
        warn(f"markers that lead to no reference are left out of the graph ({corpus.unresolved}).")
    if not corpus.labels:
        warn("the records have no predictions or labels, so the edges have no functions. Run `cca analyze` on them.")

    found = corpus.scheme()
    all_weights = function_weights(found, weights or {})
    nodes = corpus.merge()
    return Graph(
        nodes={node.id: node for node in nodes},
        edges=list(_edges(corpus.pairs, nodes, found, all_weights)),
        scheme=found,
        weights=all_weights,
    )


class _Corpus:
    def __init__(self, scheme: Scheme | None) -> None:
        self.given_scheme = scheme
        self.pairs: list[_Pair] = []
        self.unresolved = 0
        self.labels: dict[str, object] = {}
        self._scheme_name = OWN_SCHEME
        self._index = WorkIndex()
        # Each paper's number, and the number of its description.
        self._papers: dict[tuple[str | None, Hashable], tuple[int, int]] = {}

    def add(self, use: ReferenceUse) -> None:
        paper, source = self._paper_of(use)
        self.unresolved += use.status == "unresolved"
        if use.status != "cited":
            return
        if use.scheme and use.scheme not in (OWN_SCHEME, self._scheme_name):
            if self._scheme_name != OWN_SCHEME:
                raise UsageError(
                    f"{use.paper}: is in the scheme {use.scheme}, and earlier papers are in {self._scheme_name}. "
                    "Run `cca predict --scheme NAME` on them first."
                )
            self._scheme_name = use.scheme
        self.labels |= dict.fromkeys([*use.scores, *use.predicted])
        functions = tuple(map(intern, use.predicted))
        probabilities = tuple(use.scores.get(label, 1.0) for label in functions)
        target = self._index.add(use.reference)
        self.pairs.append(
            _Pair(source, target, paper, functions, probabilities, use.mentions, use.implicit_mentions, use.importance)
        )

    def _paper_of(self, use: ReferenceUse) -> tuple[int, int]:
        citing = use.citing or Work()
        key = (use.paper, citing.doi or citing.title)
        if key not in self._papers:
            self._papers[key] = (len(self._papers), self._index.add(Reference(**msgspec.structs.asdict(citing))))
        return self._papers[key]

    def scheme(self) -> Scheme:
        named = self.given_scheme or (load_scheme(self._scheme_name) if self._scheme_name in BUILTIN_SCHEMES else None)
        if named is None:
            # People's labels may be spelt in several ways from paper to paper.
            spellings = Scheme(labels=list(map(Label, reversed(self.labels))))
            labels = dict.fromkeys(map(spellings.resolve, self.labels))
            return Scheme(name=self._scheme_name, multi_label=True, labels=list(map(Label, labels)))
        if strangers := [label for label in self.labels if label not in named]:
            raise UsageError(f"the results have the label {strangers[0]}, which {named.name} lacks. Use one scheme.")
        return named

    def merge(self) -> list[Node]:
        """The nodes. The pairs now point to them."""
        work_numbers, works = self._index.merged()
        del self._index
        for pair in self.pairs:
            pair.source, pair.target = work_numbers[pair.source], work_numbers[pair.target]
        papers = defaultdict(list)
        for (name, _), (_, description) in self._papers.items():
            papers[work_numbers[description]].append(name or "unnamed paper")
        return [
            Node(
                id=f"w{number + 1}",
                title=work.title,
                authors=tuple(map(intern, work.authors)),
                year=work.year,
                doi=work.doi,
                pmid=work.pmid,
                raw=work.raw,
                papers=tuple(papers.get(number, ())),
            )
            for number, work in enumerate(works)
        ]


def _edges(pairs: list[_Pair], nodes: list[Node], scheme: Scheme, weights: Mapping[str, float]) -> Iterator[Edge]:
    """A work that cites itself, as a paper does its own preprint, gets no edge."""
    spellings: dict[str, str] = {}
    pairs.sort(key=lambda pair: pair.source * len(nodes) + pair.target)
    for (source, target), group in groupby(pairs, key=lambda pair: (pair.source, pair.target)):
        if source == target:
            continue
        same = list(group)
        probabilities: dict[str, float] = {}
        for pair in same:
            for label, probability in zip(pair.functions, pair.probabilities, strict=True):
                label = spellings.get(label) or spellings.setdefault(label, scheme.resolve(label))
                probabilities[label] = max(probability, probabilities.get(label, 0.0))
        mentions, implicit_mentions = _mentions(same)
        yield Edge(
            source=nodes[source].id,
            target=nodes[target].id,
            **typing_of(probabilities, weights)._asdict(),
            mentions=mentions,
            implicit_mentions=implicit_mentions,
            importance=max(pair.importance for pair in same),
        )


def _mentions(pairs: Iterable[_Pair]) -> tuple[int, int]:
    """Two entries of one list add up. Two copies of one paper do not."""
    by_paper: dict[int, tuple[int, int]] = {}
    for pair in pairs:
        marked, implicit = by_paper.get(pair.paper, (0, 0))
        by_paper[pair.paper] = (marked + pair.mentions, implicit + pair.implicit_mentions)
    return max(by_paper.values())
