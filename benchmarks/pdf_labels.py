"""Whether a paper's citations get the same labels from its PDF as from its JATS.

CCA_PAPERS=FOLDER python benchmarks/pdf_labels.py [--model MODEL]

FOLDER/pdf holds the PDFs and FOLDER/jats their twins. The exit status is 1 if the target is missed.
"""

import argparse
import sys
from collections import Counter
from pathlib import Path

import jats_truth
from pdf_twins import places_in, twins

import cca_toolkit as cca

TARGET = 0.90


def compare(pdf: Path, jats: Path, model: str) -> Counter[str]:
    """Each record of the JATS body is paired with the PDF's record at the same place, if there is one."""
    body = jats_truth.letters_and_digits("".join(jats_truth.flatten(jats_truth.load(jats)).paragraphs))
    unpaired = [(record, list(places_in(body, record))) for record in cca.predict(cca.extract(pdf), model=model)]
    counts: Counter[str] = Counter()
    for record in cca.predict([record for record in cca.extract(jats) if record.place == "body"], model=model):
        counts["records"] += 1
        counts.update([f"labelled {record.predicted}"])
        places = list(places_in(body, record))
        for index, (other, its_places) in enumerate(unpaired):
            if any(start < its_end and its_start < end for start, end in places for its_start, its_end in its_places):
                counts["paired"] += 1
                counts["agree"] += set(record.predicted or ()) == set(other.predicted or ())
                counts["same sentence"] += record.sentence == other.sentence
                del unpaired[index]
                break
    return counts


def summary(counts: Counter[str]) -> str:
    return (
        f"{counts['agree']} of {counts['records']} agree ({counts['agree'] / counts['records']:.1%}); "
        f"{counts['paired']} paired, {counts['same sentence']} with the very same sentence"
    )


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--model", default="default")
    model = parser.parse_args().model
    total: Counter[str] = Counter()
    for pdf, jats in twins("jats"):
        counts = compare(pdf, jats, model)
        total += counts
        print(f"{pdf.name:28} {summary(counts)}")
    print(f"{'all':28} {summary(total)}")
    commonest = max((key for key in total if key.startswith("labelled")), key=total.__getitem__)
    print(f"For comparison, {total[commonest] / total['records']:.1%} of the JATS records are {commonest}.")
    return int(total["agree"] / total["records"] < TARGET)


if __name__ == "__main__":
    sys.exit(main())
