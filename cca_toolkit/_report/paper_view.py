"""Everything that the page shows of one paper."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from cca_toolkit._records import Citation, Work
from cca_toolkit._references import Analysis, ReferenceUse
from cca_toolkit._references.assessment import assess_paper, witnesses
from cca_toolkit._references.importance import ORGANIC_KINDS, organic_kinds
from cca_toolkit._references.mention import Mention, mentions_of, scheme_of_records
from cca_toolkit._report.chart import SectionChart, top_heading
from cca_toolkit._report.criticism import Criticism, criticisms_of
from cca_toolkit._report.text import Block, text_blocks
from cca_toolkit._schemes import Scheme

_LONGEST_QUOTE = 500
_MOST_QUOTES = 3


class AssessedPaper(NamedTuple):
    """`mentions` and `rows` are those that `--cited` lets through."""

    analysis: Analysis
    name: str
    work: Work
    scheme: Scheme
    mentions: list[Mention]
    rows: list[tuple[ReferenceUse, list[Mention]]]
    is_filtered: bool

    @property
    def title(self) -> str:
        return self.work.title or self.name or "Citations"


class Segment(NamedTuple):
    anchor: str
    mention: Mention
    criticism: Criticism | None


class Quote(NamedTuple):
    anchor: str
    text: str


class RowView(NamedTuple):
    number: int
    use: ReferenceUse
    segments: list[Segment]
    evidence: dict[str, list[Quote]]
    criticisms: list[Quote]

    @property
    def sections(self) -> list[str]:
        return list(dict.fromkeys(section.partition(" > ")[0] for section in self.use.sections))


class PaperView(NamedTuple):
    anchor: str
    assessed: AssessedPaper
    models: list[str]
    has_text: bool
    blocks: list[Block]
    segments: dict[int, Segment]
    """By the number of their record, in reading order."""
    rows: list[RowView]
    chart: SectionChart
    details: dict[str, Any]
    """What the script shows when a segment is chosen."""

    @property
    def organic(self) -> dict[str, list[RowView]]:
        """The rows of each organic kind that the scheme has."""
        kind_of = organic_kinds(self.assessed.scheme)
        return {
            kind: [row for row in self.rows if kind in map(kind_of.get, row.use.predicted)]
            for kind in ORGANIC_KINDS
            if kind in kind_of.values()
        }


def assessed(analysis: Analysis, is_wanted: Callable[[Citation | ReferenceUse], bool] | None) -> AssessedPaper:
    first = analysis.digest or analysis.records[0]
    scheme = scheme_of_records(analysis.records)
    mentions = mentions_of(analysis.records, scheme)
    rows = assess_paper(mentions, scheme, analysis.digest)
    if is_wanted:
        mentions = [mention for mention in mentions if is_wanted(mention.record)]
        rows = [(row, its) for row, its in rows if is_wanted(row)]
    return AssessedPaper(analysis, first.paper or "", first.citing or Work(), scheme, mentions, rows, bool(is_wanted))


def paper_view(paper: AssessedPaper, anchor: str) -> PaperView:
    records, digest = paper.analysis
    by_record = {
        id(mention.record): Segment(f"{anchor}-c{number}", mention, criticism)
        for number, (mention, criticism) in enumerate(
            zip(paper.mentions, criticisms_of(paper.mentions, paper.scheme), strict=True), 1
        )
    }
    segments = {number: by_record[id(record)] for number, record in enumerate(records) if id(record) in by_record}
    rows = [
        _row_view(number, use, [by_record[id(mention.record)] for mention in mentions])
        for number, (use, mentions) in enumerate(paper.rows, 1)
    ]
    chart = SectionChart(top_heading)
    chart.add(paper.mentions)
    paragraphs = digest.paragraphs if digest else []
    return PaperView(
        anchor=anchor,
        assessed=paper,
        models=list(dict.fromkeys(record.model for record in records if record.model)),
        has_text=bool(paragraphs),
        blocks=text_blocks(paragraphs, records, segments if paper.is_filtered else None),
        segments=segments,
        rows=rows,
        chart=chart,
        details=_details(list(segments.values()), rows),
    )


def _row_view(number: int, use: ReferenceUse, segments: list[Segment]) -> RowView:
    anchors = {id(segment.mention): segment.anchor for segment in segments}
    mentions = [segment.mention for segment in segments]
    evidence = {
        label: [_quote(anchors[id(each)], each) for each in witnesses(label, mentions)[:_MOST_QUOTES]]
        for label in use.predicted
    }
    criticisms = [_quote(segment.anchor, segment.criticism.mention) for segment in segments if segment.criticism]
    return RowView(number, use, segments, evidence, criticisms[:_MOST_QUOTES])


def _quote(anchor: str, mention: Mention) -> Quote:
    """The context, or if that is long, the words around the segment."""
    if len(passage := mention.passage) <= _LONGEST_QUOTE:
        return Quote(anchor, passage)
    sentence = mention.record.sentence
    start = max(0, min((mention.record.start or 0) - _LONGEST_QUOTE // 2, len(sentence) - _LONGEST_QUOTE))
    end = start + _LONGEST_QUOTE
    return Quote(anchor, "…" * (start > 0) + sentence[start:end] + "…" * (end < len(sentence)))


def _details(segments: Sequence[Segment], rows: Sequence[RowView]) -> dict[str, Any]:
    """Sentences are listed once and named by number, since neighbouring citations share most of theirs."""
    sentences: dict[str, int] = {}
    row_numbers: dict[str, list[int]] = {segment.anchor: [] for segment in segments}
    for row in rows:
        for segment in row.segments:
            row_numbers[segment.anchor].append(row.number)

    def described(segment: Segment) -> dict[str, Any]:
        mention, record, criticism = segment.mention, segment.mention.record, segment.criticism
        window = (*record.before, record.sentence, *record.after)
        return {
            "section": record.section,
            "sentences": [sentences.setdefault(sentence, len(sentences)) for sentence in window],
            "citance": len(record.before),
            "span": slice(record.start, record.end).indices(len(record.sentence))[:2],
            "context": sorted({*mention.context, *(criticism.mention.context if criticism else ())}),
            "cues": [(cue.rule, cue.text, cue.sentence, cue.start, cue.end) for cue in record.cues or []],
            "labels": mention.labels,
            "labelled": mention.is_labelled,
            "implicit": record.implicit,
            "scores": sorted(((k, v) for k, v in (record.scores or {}).items() if 0 <= v <= 1), key=lambda x: -x[1]),
            "criticism": criticism and {"score": criticism.score, "labelled": criticism.mention.is_labelled},
            "rows": row_numbers[segment.anchor],
        }

    citations = {segment.anchor: described(segment) for segment in segments}
    return {"citations": citations, "sentences": list(sentences)}
