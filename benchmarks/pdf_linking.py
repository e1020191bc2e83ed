"""The citations read from PDFs, against the publishers' JATS markup and against what GROBID linked.

CCA_PAPERS=FOLDER python benchmarks/pdf_linking.py

FOLDER/pdf holds the PDFs, and FOLDER/jats and FOLDER/tei their twins. The exit status is 1 if a target is missed.
"""

import sys
from pathlib import Path
from statistics import median
from xml.etree import ElementTree

import jats_truth
from paper_linking import Tally
from pdf_twins import places_in, twins, words_of

import cca_toolkit as cca

PAIRS_TARGET = 0.90
GROBID_TOLERANCE = 0.05
LEAST_LIKENESS = 0.5


def true_id(reference: cca.Reference, entries: dict[str, set[str]]) -> str | None:
    """The JATS entry that has most of its words in common with the reference, and the reference with it."""
    words = words_of(reference.raw or "")
    likeness, key = max((len(words & its_words) / len(words | its_words), key) for key, its_words in entries.items())
    return key if likeness >= LEAST_LIKENESS else None


def score_pairs(pdf: Path, jats: Path) -> Tally:
    """A pair from the body is right if the JATS body has a tag at that very place that reaches the same entry."""
    flat = jats_truth.flatten(jats_truth.load(jats))
    body = jats_truth.letters_and_digits("".join(flat.paragraphs))
    entries = {key: words_of(text) for key, text in flat.entries.items()}
    unmatched = list(flat.mentions)
    found = 0
    for citation in cca.extract(pdf):
        places = list(places_in(body, citation))
        for reference in citation.references if citation.place in ("body", "heading") else ():
            found += 1
            key = true_id(reference, entries)
            for true in unmatched:
                if true.reference == key and any(true.start <= end and start <= true.end for start, end in places):
                    unmatched.remove(true)
                    break
    return Tally(len(flat.mentions) - len(unmatched), found, len(flat.mentions))


def found_by_grobid(tei: Path) -> tuple[int, int]:
    """The citations that it linked, and all that it tagged."""
    refs = ElementTree.parse(tei).findall(".//{*}ref[@type='bibr']")
    return sum(bool(ref.get("target")) for ref in refs), len(refs)


def main() -> int:
    print("(citation, reference) pairs in the body, against JATS")
    total = Tally()
    for pdf, jats in twins("jats"):
        tally = score_pairs(pdf, jats)
        total += tally
        print(f"  {pdf.name:36} {tally}")
    print(f"  {'all':36} {total}")

    print("Citations: linked here; linked by GROBID, and the ratio; tagged by GROBID, and the ratio")
    to_linked, to_tagged = [], []
    for pdf, tei in twins("tei"):
        ours = sum(len(citation.references) for citation in cca.extract(pdf))
        linked, tagged = found_by_grobid(tei)
        to_linked.append(ours / linked)
        to_tagged.append(ours / tagged)
        print(f"  {pdf.name:36} {ours:4}  {linked:4} {to_linked[-1]:.3f}  {tagged:4} {to_tagged[-1]:.3f}")
    print(f"  {'median':47} {median(to_linked):.3f} {'':5} {median(to_tagged):.3f}")
    # Linking more than GROBID is no miss: it leaves many of its own tags without a target.
    return int(total.f1 < PAIRS_TARGET or median(to_linked) < 1 - GROBID_TOLERANCE)


if __name__ == "__main__":
    sys.exit(main())
