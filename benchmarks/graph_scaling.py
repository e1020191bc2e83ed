"""Time and peak memory of `cca graph` on made-up results of several sizes.

python benchmarks/graph_scaling.py [--papers 1000 10000] [--references 40] [--format graphml]

A quarter of the references are to earlier papers of the corpus, a quarter to a pool of well-known works, and half to
works that nobody else cites. Half have a DOI, and one in ten has no title. The results are piped in, and are made by
this process while the command runs, so the command's CPU time is what is reported.
"""

import argparse
import os
import random
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from cca_toolkit import Citation, Reference, Work, load_scheme
from cca_toolkit._record_files import write_jsonl

SYLLABLES = [consonant + vowel for consonant in "bdfgklmnprst" for vowel in "aeiou"]
SENTENCE = (
    "Lantern snails glow from dusk until the tide turns, and more brightly in ponds that herons seldom visit [1]."
)


def reference_to(number: int, year: int, *, has_doi: bool = True, has_title: bool = True) -> Reference:
    chance = random.Random(number)
    words = ["".join(chance.choices(SYLLABLES, k=3)) for _ in range(15)]
    authors, title = [word.title() for word in words[:4]], " ".join(words[4:]) if has_title else None
    raw = f"{', '.join(authors)}. {title or ''}. Snail Lett. {year};{number % 97 + 1}(2):{number % 991 + 1}-9."
    doi = f"10.5555/w{number}" if has_doi else None
    return Reference(id=f"b{number}", title=title, authors=authors, year=year, doi=doi, raw=raw)


def records(papers: int, references: int) -> Iterator[Citation]:
    chance = random.Random(0)
    labels = load_scheme("multicite").names

    def year_of(number: int) -> int:
        return 1990 + 35 * number // papers if number < papers else 1960 + number % 30

    for paper in range(papers):
        own = reference_to(paper, year_of(paper))
        citing = Work(title=own.title, authors=own.authors, year=own.year, doi=own.doi)
        for place in range(references):
            unique = 2 * papers + paper * references + place
            number = chance.choice([chance.randrange(paper) if paper else unique, papers + chance.randrange(papers)])
            number = chance.choice([number, unique])
            cited = reference_to(
                number, year_of(number), has_doi=chance.random() < 0.5, has_title=chance.random() < 0.9
            )
            for label in chance.choices(labels, [60, 5, 20, 3, 5, 5, 2], k=chance.randint(1, 2)):
                yield Citation(
                    paper=f"{paper}.xml",
                    citing=citing,
                    before=[SENTENCE] * 2,
                    sentence=SENTENCE,
                    after=[SENTENCE] * 3,
                    references=[cited],
                    scheme="multicite",
                    predicted=[label],
                    scores=dict.fromkeys(labels, 0.03) | {label: 0.8},
                )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--papers", type=int, nargs="+", default=[1000, 10_000])
    parser.add_argument("--references", type=int, default=40)
    parser.add_argument("--format", default="graphml")
    arguments = parser.parse_args()
    for papers in arguments.papers:
        with tempfile.TemporaryDirectory() as folder:
            output = Path(folder) / f"graph.{arguments.format}"
            command = subprocess.Popen(
                [sys.executable, "-m", "cca_toolkit", "graph", "-", "-o", output], stdin=subprocess.PIPE
            )
            with command.stdin:
                write_jsonl(records(papers, arguments.references), command.stdin)
            _, status, usage = os.wait4(command.pid, 0)
            if status:
                sys.exit("cca graph failed.")
        print(f"{papers} papers: {usage.ru_utime + usage.ru_stime:.0f} s of CPU, peak {usage.ru_maxrss // 1024} MB")


if __name__ == "__main__":
    main()
