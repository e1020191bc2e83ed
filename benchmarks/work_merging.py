"""Whether the same work becomes one node, on the references of the papers that are held in several formats.

CCA_PAPERS=FOLDER python benchmarks/work_merging.py [--part dev|held-out|all] [--cache FILE] [--errors]

The references of all these papers, and of the other JATS papers, go into one graph with DOIs and PMIDs hidden. Pairs of
references are scored. Two are truly one work if they had the same DOI or PMID, or if they are the same entry of one
paper's list. Entries are paired one to one by the letter trigrams of their text and their place in the list, with no
code of the product. An entry that one list repeats, with the same authors, year and long title, is one work too.
A merge across papers in which a side has no identifier cannot be judged, and is counted apart.
Every third paper is held out. The exit status is 1 if the target is missed.
"""

import argparse
import os
import re
import sys
import unicodedata
import warnings
from collections import Counter, defaultdict
from itertools import combinations
from pathlib import Path

import msgspec
import numpy as np
from scipy.optimize import linear_sum_assignment
from scipy.sparse import coo_matrix
from scipy.sparse.csgraph import connected_components

from cca_toolkit import InputError, Reference
from cca_toolkit._graph.merging import WorkIndex
from cca_toolkit._papers import read_paper

PRECISION, RECALL = 0.99, 0.90
LEAST_OVERLAP = 0.5
IDENTIFIER = re.compile(
    r"(?i)(?:https?://\S*doi\S*?/\s?|doi\s?:?\s?)?10\.\s?\d{4,9}\s?/\s?\S+|(?:PMID|PubMed)\W{0,3}\d+"
)

# The reference list of each paper, by its stem and then its format.
Lists = dict[str, dict[str, list[Reference]]]


def reference_lists(root: Path) -> Lists:
    files = defaultdict(dict)
    for path in sorted(root.glob("*/*")):
        files[re.sub(r"(?:\.tei)?\.(?:n?xml|pdf|json|md)$", "", path.name)][path.parent.name] = path
    lists: Lists = defaultdict(dict)
    for stem, by_format in sorted(files.items()):
        for kind, path in by_format.items() if len(by_format) > 1 or "jats" in by_format else ():
            try:
                lists[stem][kind] = read_paper(path, stem).references
            except InputError as error:
                print(error, file=sys.stderr)
    return lists


def hidden(reference: Reference) -> Reference:
    title, raw = (
        text and IDENTIFIER.sub("", text).replace(reference.pmid or "", "") for text in (reference.title, reference.raw)
    )
    return Reference(title=title, authors=reference.authors, year=reference.year, raw=raw)


def trigrams(reference: Reference) -> set[str]:
    text = unicodedata.normalize("NFKD", hidden(reference).raw or reference.title or "").casefold()
    words = re.findall(r"[^\W_]+", "".join(c for c in text if not unicodedata.combining(c)))
    return {word[start : start + 3] for word in words for start in range(max(len(word) - 2, word.isdigit()))}


def same_entries(one: list[Reference], other: list[Reference]) -> list[tuple[int, int]]:
    """Among equally good texts the place decides, and two entries between paired neighbours pair whatever they say."""
    grams = [list(map(trigrams, one)), list(map(trigrams, other))]
    overlap = np.array([[len(a & b) / max(min(len(a), len(b)), 20) for b in grams[1]] for a in grams[0]])
    alike = np.array([[len(a & b) / max(len(a | b), 1) for b in grams[1]] for a in grams[0]])
    distance = abs(np.linspace(0, 1, len(one))[:, None] - np.linspace(0, 1, len(other)))
    assigned = zip(*linear_sum_assignment(overlap + alike - 0.1 * distance, maximize=True), strict=True)
    paired = {int(a): int(b) for a, b in assigned if overlap[a, b] >= LEAST_OVERLAP}
    taken = set(paired.values())
    for a in range(1, len(one)):
        b = paired.get(a - 1, -2) + 1
        if a not in paired and b > 0 and b not in taken and paired.get(a + 1) == b + 1:
            paired[a] = b
    return list(paired.items())


def true_works(lists: Lists) -> list[int]:
    """A number for each reference, in the order of the lists."""
    links, first_with, count = [], {}, 0
    for stem, by_format in lists.items():
        starts = {}
        for kind, references in by_format.items():
            starts[kind] = count
            for reference in references:
                # Only the publisher's identifiers are sure: those read from print are often cut short.
                for identifier in filter(None, (reference.doi, reference.pmid) if kind == "jats" else ()):
                    links.append((count, first_with.setdefault(identifier.lower(), count)))
                if reference.title and reference.authors and len(reference.title) > 40:
                    repeated = (stem, kind, reference.title.lower(), reference.year, *reference.authors)
                    links.append((count, first_with.setdefault(repeated, count)))
                count += 1
        for one, other in combinations((kind for kind in by_format if by_format[kind]), 2):
            links += [(starts[one] + a, starts[other] + b) for a, b in same_entries(by_format[one], by_format[other])]
    graph = coo_matrix((np.ones(len(links)), tuple(zip(*links, strict=True))), shape=(count, count))
    return connected_components(graph, directed=False)[1].tolist()


def pairs_within(numbers: list[int]) -> set[tuple[int, int]]:
    members = defaultdict(list)
    for index, number in enumerate(numbers):
        members[number].append(index)
    return {pair for indices in members.values() for pair in combinations(indices, 2)}


def report(lists: Lists, scored: set[str], show_errors: bool) -> bool:
    entries = [(stem, kind, each) for stem in lists for kind in lists[stem] for each in lists[stem][kind]]
    index = WorkIndex()
    descriptions = [index.add(hidden(reference)) for _, _, reference in entries]
    nodes = index.merged()[0]
    works = true_works(lists)
    identified = {work for work, (_, kind, each) in zip(works, entries, strict=True) if kind == "jats" and each.doi}
    found, true = pairs_within([nodes[description] for description in descriptions]), pairs_within(works)

    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for pair in sorted(found | true):
        (stem, kind, one), (other_stem, other_kind, other) = (entries[each] for each in pair)
        if stem in scored or other_stem in scored:
            can_judge = stem == other_stem or all(works[each] in identified for each in pair)
            outcome = ("right" if pair in found else "missed") if pair in true else "wrong" if can_judge else "unjudged"
            counts["All"][outcome] += 1
            counts[f"{kind} and {other_kind}" if stem == other_stem else "across papers"][outcome] += 1
            if show_errors and outcome != "right":
                print(f"{outcome}: {stem} {kind}, {other_stem} {other_kind}\n  {hidden(one)}\n  {hidden(other)}")
    print(f"{len(scored)} papers scored, among {len(entries)} references")
    reached = {}
    for name, each in sorted(counts.items()):
        reached[name] = [each["right"] / max(each["right"] + each[error], 1) for error in ("wrong", "missed")]
        shares = "precision {:.3f}  recall {:.3f}".format(*reached[name]) if each["right"] else ""
        print(f"{name:18} {shares:30} {dict(each)}")
    return reached["All"][0] >= PRECISION and reached["All"][1] >= RECALL


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--part", choices=["dev", "held-out", "all"], default="all")
    parser.add_argument("--cache", type=Path, help="keep the parsed reference lists in this file")
    parser.add_argument("--errors", action="store_true", help="print each pair that is wrong, missed or unjudged")
    arguments = parser.parse_args()
    if arguments.cache and arguments.cache.exists():
        lists = msgspec.json.decode(arguments.cache.read_bytes(), type=Lists)
    else:
        with warnings.catch_warnings(action="ignore"):
            lists = reference_lists(Path(os.environ.get("CCA_PAPERS") or sys.exit("Set CCA_PAPERS.")))
        if arguments.cache:
            arguments.cache.write_bytes(msgspec.json.encode(lists))
    twins = [stem for stem in lists if len(lists[stem]) > 1]
    held_out = set(twins[2::3])
    if arguments.part == "dev":
        lists = {stem: lists[stem] for stem in lists if stem not in held_out}
    scored = {"dev": set(twins) - held_out, "held-out": held_out, "all": set(twins)}[arguments.part]
    sys.exit(not report(lists, scored, arguments.errors))


if __name__ == "__main__":
    main()
