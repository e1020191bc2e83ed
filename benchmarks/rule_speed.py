"""Citations a second through rules and features on one core, and how the time grows with a paper's length.

CCA_PAPERS=... python benchmarks/rule_speed.py
"""

import os
import time
from dataclasses import replace
from pathlib import Path

import cca_toolkit as cca
from cca_toolkit._papers import Paper, read_paper
from cca_toolkit.features._groups import GROUPS, features_of
from cca_toolkit.rules._ballot import Voters
from cca_toolkit.rules._lexicon import load_lexicon
from cca_toolkit.rules._paper_records import records_of


def seconds_for(paper: Paper, voters: Voters, *, implicit: bool = False) -> tuple[int, float]:
    started = time.process_time()
    records = records_of(paper, implicit=implicit)
    for record in records:
        features_of(voters.ballot(record), list(GROUPS))
    return len(records), time.process_time() - started


def joined(papers: list[Paper]) -> Paper:
    """Different papers end to end, since a repeated one would be served from caches."""
    return replace(papers[0], passages=[passage for paper in papers for passage in paper.passages])


def main() -> None:
    papers = [read_paper(path, path.name) for path in sorted((Path(os.environ["CCA_PAPERS"]) / "jats").iterdir())]
    voters = Voters(load_lexicon(), cca.load_scheme("teufel13"), mapped=False)
    voters.ballot(cca.Citation(sentence="This loads spaCy, once.", start=0, end=0))
    counts, seconds = zip(*(seconds_for(paper, voters) for paper in papers), strict=True)
    print(f"{sum(counts)} citations in {len(papers)} papers: {sum(counts) / sum(seconds):.0f} a second")
    for implicit in (False, True):
        counts, seconds = zip(*(seconds_for(paper, voters, implicit=implicit) for paper in papers), strict=True)
        count, together = seconds_for(joined(papers), voters, implicit=implicit)
        growth = (together / count) / (sum(seconds) / sum(counts))
        print(f"As one long paper{', with implicit mentions' * implicit}: {growth:.2f} times the time a citation")


if __name__ == "__main__":
    main()
