"""The work that a user names, and the chains that pass through it."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from cca_toolkit._errors import UsageError
from cca_toolkit._graph.parts import Edge, Node
from cca_toolkit._graph.traits import words_of
from cca_toolkit._references import ReferenceUse, cited_filter

_MOST_LISTED = 5


def find_node(nodes: Mapping[str, Node], work: str) -> Node:
    if work in nodes:
        return nodes[work]
    if not words_of(work):
        raise UsageError(f"{work!r} names no work. Give a DOI, a title, or an author and a year.")
    is_wanted = cited_filter([work])
    found = [node for node in nodes.values() if work in node.papers]
    found = found or [node for node in nodes.values() if is_wanted(ReferenceUse(reference=node.as_reference()))]
    found = [node for node in found if words_of(node.title or "") == words_of(work)] or found
    if not found:
        raise UsageError(f"no work in the graph is {work!r}. Try its DOI, words of its title, or its author and year.")
    if found[1:]:
        listed = "; ".join(f"{node.id} ({node.label}: {(node.title or '')[:40]})" for node in found[:_MOST_LISTED])
        raise UsageError(f"{work!r} fits {len(found)} works, such as {listed}. Give one's id or DOI.")
    return found[0]


def edges_around(edges: Sequence[Edge], start: str, depth: int | None, direction: str) -> list[Edge]:
    """Each direction is walked by itself, so a work that merely cites what `start` cites is not reached."""
    reached: set[int] = set()
    if direction != "citing":
        reached |= _walk([(edge.source, edge.target) for edge in edges], start, depth)
    if direction != "cited":
        reached |= _walk([(edge.target, edge.source) for edge in edges], start, depth)
    return [edges[number] for number in sorted(reached)]


def _walk(steps: Sequence[tuple[str, str]], start: str, depth: int | None) -> set[int]:
    leaving = defaultdict(list)
    for number, (origin, _) in enumerate(steps):
        leaving[origin].append(number)
    taken: set[int] = set()
    frontier = {start}
    for _ in range(depth or len(steps)):
        fresh = [number for origin in frontier for number in leaving.pop(origin, ())]
        if not fresh:
            break
        taken.update(fresh)
        frontier = {steps[number][1] for number in fresh}
    return taken
