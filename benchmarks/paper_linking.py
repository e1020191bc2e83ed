"""How many of the citations that publishers tagged come out, from the JATS itself and from its plain text.

CCA_PAPERS=FOLDER python benchmarks/paper_linking.py [--each]

FOLDER/jats holds the papers. The exit status is 1 if a target is missed.
"""

import argparse
import os
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

import jats_truth
from jats_truth import FlatPaper, Mention, letters_and_digits

from cca_toolkit._papers import citations_of, read_paper
from cca_toolkit._records import Citation, Reference

JATS_TARGET = 0.99
TEXT_TARGET = 0.93
LAYOUTS = {"a paragraph a line": None, "wrapped at 80 columns": 80}


@dataclass
class Tally:
    right: int = 0
    found: int = 0
    true: int = 0

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(self.right + other.right, self.found + other.found, self.true + other.true)

    @property
    def f1(self) -> float:
        return 2 * self.right / max(1, self.found + self.true)

    def __str__(self) -> str:
        precision, recall = self.right / max(1, self.found), self.right / max(1, self.true)
        return f"P {precision:.3f}  R {recall:.3f}  F1 {self.f1:.3f}  (of {self.true})"


def true_id(reference: Reference, printed: dict[str, str]) -> str:
    """The entry that a reference was cut from. One that is mostly something else, or two entries, matches none."""
    raw = letters_and_digits(reference.raw or "")
    matching = [key for key, entry in printed.items() if raw in entry and len(raw) * 2 > len(entry)]
    numbered = [key for key in matching if printed[key].startswith(reference.id or "")]
    return next(iter(numbered or matching), f"no entry: {reference.id}")


def found_mentions(flat: FlatPaper, citations: list[Citation]) -> list[Mention]:
    printed = {key: letters_and_digits(entry) for key, entry in flat.entries.items()}
    body = letters_and_digits("".join(flat.paragraphs))
    mentions = []
    offset = 0
    for citation in citations:
        sentence = letters_and_digits(citation.sentence)
        offset = body.find(sentence, max(0, offset))
        start = offset + len(letters_and_digits(citation.sentence[: citation.start])) if offset >= 0 else -len(body)
        end = start + len(letters_and_digits(citation.segment))
        mentions += [Mention(true_id(reference, printed), start, end) for reference in citation.references]
    return mentions


def score_text(flat: FlatPaper, width: int | None) -> tuple[Tally, Tally]:
    """By reference: is it cited anywhere? By mention: is it cited by a segment at the tag's very place?"""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "paper.txt")
        path.write_text(flat.text(width), encoding="utf-8")
        found = found_mentions(flat, citations_of(read_paper(path, path.name)))
    found_ids, true_ids = {m.reference for m in found}, {m.reference for m in flat.mentions}
    unmatched = list(flat.mentions)
    for mention in found:
        for true in unmatched:
            if true.reference == mention.reference and true.start <= mention.end and mention.start <= true.end:
                unmatched.remove(true)
                break
    by_mention = Tally(len(flat.mentions) - len(unmatched), len(found), len(flat.mentions))
    return Tally(len(found_ids & true_ids), len(found_ids), len(true_ids)), by_mention


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--each", action="store_true", help="also print every paper's figures")
    each = parser.parse_args().each
    paths = sorted(Path(os.environ["CCA_PAPERS"], "jats").glob("*xml")) if os.environ.get("CCA_PAPERS") else []
    if not paths:
        parser.error("set CCA_PAPERS to a folder that has JATS papers in jats/")

    tagged = came_out = flattened = 0
    totals = {layout: (Tally(), Tally()) for layout in LAYOUTS}
    for path in paths:
        article = jats_truth.load(path)
        linked = jats_truth.linked_in_body(article)
        cited = {r.id for citation in citations_of(read_paper(path, path.name)) for r in citation.references}
        tagged, came_out = tagged + len(linked), came_out + len(linked & cited)
        if each:
            print(f"{path.name}: {len(linked & cited)} of {len(linked)}")
        if linked and not jats_truth.cites_by_superscript(article):
            flattened += 1
            flat = jats_truth.flatten(article)
            for layout, width in LAYOUTS.items():
                by_reference, by_mention = score_text(flat, width)
                totals[layout] = (totals[layout][0] + by_reference, totals[layout][1] + by_mention)
                if each:
                    print(f"  {layout}: references {by_reference}; mentions {by_mention}")

    print(f"JATS, {len(paths)} papers: {came_out} of {tagged} references tagged in the body ({came_out / tagged:.2%})")
    for layout, (by_reference, by_mention) in totals.items():
        print(f"Plain text, {flattened} papers, {layout}\n  references  {by_reference}\n  mentions    {by_mention}")
    return int(came_out / tagged < JATS_TARGET or any(tally.f1 < TEXT_TARGET for tally, _ in totals.values()))


if __name__ == "__main__":
    sys.exit(main())
