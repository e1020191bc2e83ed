"""From any format's draft to a paper."""

from cca_toolkit._errors import warn
from cca_toolkit._papers.citation_style import MarkerFilter, paper_style
from cca_toolkit._papers.draft import Draft, Entry
from cca_toolkit._papers.linking import Linker
from cca_toolkit._papers.paper import LinkedSegment, Paper, Passage
from cca_toolkit._records import Reference
from cca_toolkit._text.brackets import Brackets
from cca_toolkit._text.segments import merge_runs
from cca_toolkit._text.sentences import split_around


def assemble(draft: Draft, name: str) -> Paper:
    linker = Linker(draft)
    brackets = [Brackets(block.text) for block in draft.blocks]
    candidates = list(map(linker.candidates, draft.blocks, brackets))
    style = paper_style(
        [candidate for in_block in candidates for candidate in in_block],
        tag_count=sum(len(block.tags) for block in draft.blocks),
        is_numbered=linker.labels.has_printed_numbers,
    )
    marker_filter = MarkerFilter(style, linker.labels.highest_number)

    passages = []
    for block, its_brackets, its_candidates in zip(draft.blocks, brackets, candidates, strict=True):
        accepted = list(filter(marker_filter.accepts, its_candidates))
        runs = merge_runs(block.text, linker.runs(block, accepted), its_brackets) if accepted or block.tags else []
        segments = [LinkedSegment(run.start, run.end, _references(run.cited)) for run in runs]
        passages.append(Passage(block.text, block.setting, split_around(block.text, runs, its_brackets), segments))

    paper = Paper(name, draft.work, passages, [entry.reference for entry in draft.entries])
    _warn_of_missing_parts(paper)
    return paper


def _references(cited: list[tuple[int, Entry]]) -> list[Reference]:
    """Each once, in the order in which they are cited."""
    return list({id(entry): entry.reference for _, entry in sorted(cited, key=lambda pair: pair[0])}.values())


def _warn_of_missing_parts(paper: Paper) -> None:
    has_markers = any(passage.segments for passage in paper.passages)
    if not paper.references and has_markers:
        warn(f"{paper.name}: no reference list was found, so its citations are not linked. Add one under 'References'.")
    elif not paper.references:
        warn(
            f"{paper.name}: no reference list and no citation markers were found. Check that it is a paper's full text."
        )
    elif not has_markers:
        warn(
            f"{paper.name}: it has a bibliography of {len(paper.references)} but no citation markers were found. "
            "Check that the file holds the full text, and that a conversion did not drop the markers."
        )
