"""From citation records to a row for each pair of citing paper and cited work."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence

from cca_toolkit._records import Citation, Reference
from cca_toolkit._references.cited import cited_filter
from cca_toolkit._references.digest import Analysis, PaperDigest
from cca_toolkit._references.importance import importance_of, organic_kinds
from cca_toolkit._references.mention import Mention, mentions_of, scheme_of_records
from cca_toolkit._references.pooling import Pooling
from cca_toolkit._references.row import EvidencePassage, ReferenceUse
from cca_toolkit._schemes import Scheme

_TUNED = Pooling()
_MOST_WEAK_WITNESSES = 3


def by_reference(citations: Iterable[Citation]) -> list[ReferenceUse]:
    """A row for each work that each paper cites, and for each unresolved marker, from predicted or labelled records.

    Papers keep their order; within one, the most important work comes first. People's labels lead over predictions.
    """
    return [row for paper in papers_in(Analysis(list(citations))) for row in _rows_of(paper)]


def rows_of_each(analyses: Iterable[Analysis], cited: Iterable[str] = ()) -> Iterator[list[ReferenceUse]]:
    """The rows of each analysis that match `cited`. With a digest, references that are never cited get rows too."""
    is_wanted = cited_filter(cited)
    for analysis in analyses:
        yield [row for paper in papers_in(analysis) for row in _rows_of(paper) if is_wanted(row)]


def papers_in(analysis: Analysis) -> list[Analysis]:
    """One for each paper. Saved runs that were joined may give one name to different papers."""
    if analysis.digest is not None:
        return [analysis]
    papers: dict[Hashable, list[Citation]] = defaultdict(list)
    for record in analysis.records:
        papers[record.paper, record.citing and (record.citing.doi or record.citing.title)].append(record)
    return [Analysis(records) for records in papers.values()]


def assess_paper(
    mentions: Sequence[Mention], scheme: Scheme, digest: PaperDigest | None
) -> list[tuple[ReferenceUse, list[Mention]]]:
    """Each row of one paper with its mentions: cited works, then unresolved markers, then uncited works."""
    groups = grouped_by_reference(mentions)
    assessed = [(assess_pair(reference, its, scheme), its) for reference, its in groups.values()]
    assessed.sort(key=lambda pair: (pair[0].status != "cited", -pair[0].importance))
    if digest is not None:
        uncited = [reference for reference in digest.references if _key(reference) not in groups]
        name = scheme.name if scheme.labels else None
        assessed += [
            (ReferenceUse(paper=digest.paper, citing=digest.citing, reference=each, status="uncited", scheme=name), [])
            for each in uncited
        ]
    return assessed


def assess_pair(
    reference: Reference, mentions: Sequence[Mention], scheme: Scheme, pooling: Pooling = _TUNED
) -> ReferenceUse:
    records = [mention.record for mention in mentions]
    predicted, scores = pooling.assess(mentions, multi_label=scheme.multi_label)
    organic_labels = organic_kinds(scheme)
    is_organic = any(label in organic_labels for label in predicted)
    implicit = sum(record.implicit for record in records)
    return ReferenceUse(
        paper=records[0].paper,
        citing=records[0].citing,
        reference=reference,
        status="cited" if records[0].references else "unresolved",
        mentions=len(records) - implicit,
        implicit_mentions=implicit,
        labelled_mentions=sum(mention.is_labelled for mention in mentions),
        sections=list(dict.fromkeys(record.section for record in records if record.section)),
        scheme=scheme.name if scheme.labels else None,
        predicted=predicted,
        scores=scores,
        organic=is_organic,
        importance=importance_of(
            is_organic, max((scores.get(each, 0) for each in organic_labels), default=0), mentions
        ),
        evidence={
            label: [
                EvidencePassage(id=mention.record.id, passage=mention.passage, score=mention.scores[label])
                for mention in witnesses(label, mentions)
            ]
            for label in predicted
        },
    )


def witnesses(label: str, mentions: Sequence[Mention]) -> list[Mention]:
    """The evidence for a yes, the strongest first and each sentence once.

    That is the mentions that have the label, or if the yes came from adding up, the few that added most.
    """
    ranked: dict[str, Mention] = {}
    for mention in sorted(mentions, key=lambda each: (label not in each.labels, -each.scores.get(label, 0))):
        ranked.setdefault(mention.record.sentence, mention)
    hinting = [mention for mention in ranked.values() if mention.scores.get(label)]
    return [mention for mention in ranked.values() if label in mention.labels] or hinting[:_MOST_WEAK_WITNESSES]


def grouped_by_reference(mentions: Sequence[Mention]) -> dict[Hashable, tuple[Reference, list[Mention]]]:
    """Of one paper. Unresolved markers that read alike are taken for one work."""
    groups: dict[Hashable, tuple[Reference, list[Mention]]] = {}
    for mention in mentions:
        references = mention.record.references or [Reference(raw=mention.record.segment)]
        for key, reference in {_key(reference): reference for reference in references}.items():
            groups.setdefault(key, (reference, []))[1].append(mention)
    return groups


def _rows_of(paper: Analysis) -> list[ReferenceUse]:
    scheme = scheme_of_records(paper.records)
    return [row for row, _ in assess_paper(mentions_of(paper.records, scheme), scheme, paper.digest)]


def _key(reference: Reference) -> Hashable:
    """Lists that are numbered afresh repeat their ids."""
    described = reference.raw or reference.doi or reference.pmid
    return reference.id, described or (reference.title, reference.year, *reference.authors)
