"""What a run gives out: which citations, and whether as records, as references, as a sheet or as a report."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from io import BytesIO
from itertools import chain
from pathlib import Path
from typing import Self, TypeVar

from cca_toolkit._annotating import check_min_confidence, without_doubtful_labels
from cca_toolkit._errors import UsageError, warn
from cca_toolkit._record_files import check_output_format, write_jsonl, write_records
from cca_toolkit._records import Citation
from cca_toolkit._references import Analysis, cited_filter, rows_of_each, write_references
from cca_toolkit._references.writing import write_reference_lines
from cca_toolkit._report import REPORT_SUFFIXES, write_report

Item = TypeVar("Item")


@dataclass(frozen=True, kw_only=True)
class Selection:
    """`output` is None for the screen, a pipe or a Python caller."""

    output: Path | None = None
    by: str = "citation"
    cited: tuple[str, ...] = ()
    min_confidence: float = 0.0
    uncertain: int | None = None
    audit: int | None = None
    seed: int = 0

    def __post_init__(self) -> None:
        """A wrong call is refused before the work, not after it."""
        if self.by not in ("citation", "reference"):
            raise UsageError(f"--by is {self.by!r}. Choose citation or reference.")
        if self.uncertain is not None and self.audit is not None:
            raise UsageError("--uncertain and --audit make different sheets. Give one of them.")
        for option, count in (("--uncertain", self.uncertain), ("--audit", self.audit)):
            if count is not None and count < 1:
                raise UsageError(f"{option} is {count}. Give the number of rows that the sheet should have.")
            if count is not None and self.needs_whole_papers:
                raise UsageError(f"{option} makes a sheet of citations. Give it no report and no --by reference.")
        check_min_confidence(self.min_confidence)
        cited_filter(self.cited)
        if self.output is not None and not self.is_report:
            try:
                check_output_format(self.output)
            except UsageError as error:
                raise UsageError(f"{error} A report ends in .html.") from error

    @classmethod
    def of_all_records(cls, output: Path | None) -> Self:
        """For the commands that write no report."""
        if output is not None:
            check_output_format(output)
        return cls(output=output)

    @property
    def is_report(self) -> bool:
        return self.output is not None and self.output.suffix.lower() in REPORT_SUFFIXES

    @property
    def needs_whole_papers(self) -> bool:
        return self.is_report or self.by == "reference"

    @property
    def is_sheet(self) -> bool:
        return self.uncertain is not None or self.audit is not None

    @property
    def row_name(self) -> str:
        return "paper" if self.is_report else "reference" if self.by == "reference" else "record"

    def narrowed(self, records: list[Citation]) -> list[Citation]:
        """The part of the selection that can be made a paper at a time, by a worker."""
        records = without_doubtful_labels(records, self.min_confidence)
        return records if self.needs_whole_papers else list(filter(cited_filter(self.cited), records))

    def batches(self, analyses: Iterable[Analysis]) -> Iterator[list[Citation]]:
        """The records of each analysis, or one sheet drawn from them all."""
        batches = (analysis.records for analysis in analyses)
        if self.uncertain is not None:
            from cca_toolkit._sheets import pick_uncertain

            yield pick_uncertain(chain.from_iterable(batches), self.uncertain)
        elif self.audit is not None:
            from cca_toolkit._sheets import draw_audit

            yield draw_audit(chain.from_iterable(batches), self.audit, seed=self.seed)
        else:
            yield from batches

    def watched(self, batches: Iterable[list[Item]]) -> Iterator[list[Item]]:
        """The same batches, and at their end any warning that they were all empty."""
        rows = 0
        for batch in batches:
            rows += len(batch)
            yield batch
        self.warn_if_unmatched(rows)

    def warn_if_unmatched(self, rows: int) -> None:
        if self.cited and not rows:
            warn(f"no reference matches --cited {', '.join(map(repr, self.cited))}. Try fewer words, or the DOI.")

    def json_lines(self, analysis: Analysis) -> bytes:
        stream = BytesIO()
        if self.by == "reference":
            write_reference_lines(chain.from_iterable(rows_of_each([analysis], self.cited)), stream)
        else:
            write_jsonl(analysis.records, stream)
        return stream.getvalue()

    def write(self, analyses: Iterable[Analysis], path: Path) -> int:
        """Returns the number of rows."""
        if self.is_report:
            return write_report(analyses, path, cited=self.cited)
        if self.by == "reference":
            return write_references(chain.from_iterable(rows_of_each(analyses, self.cited)), path)
        return write_records(chain.from_iterable(self.batches(analyses)), path)


def as_queries(cited: str | Iterable[str]) -> tuple[str, ...]:
    return (cited,) if isinstance(cited, str) else tuple(cited)
