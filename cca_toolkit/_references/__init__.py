"""Why one paper cites one work, from all its mentions.

A run over papers uses this package in three steps. Saved or corrected records need only the last two.

1. Where a paper is read, `digest_of(paper, with_text=...)` keeps what its records lack: the reference list and, for a
   report, the text. A `PaperDigest` goes through msgspec, so it can cross processes and sit in a journal.
2. Each paper or records file becomes `Analysis(records, digest)`, where a records file has no digest.
3. A stream of those goes to one of:
   - `rows_of_each(analyses, cited)`, which yields the `ReferenceUse` rows of each. `write_references(rows, path)`
     writes rows to a file, and `cca_toolkit._cli.reference_output.send_references(batches, output, output_format)`
     sends them to a file, a pipe or the terminal.
   - `cca_toolkit._report.write_report(analyses, path, cited=cited)`.

Both take every record, and filter by `cited` themselves. `cited_filter(cited)` does the same for citation records.
People's `labels` lead over a model's predictions throughout.
"""

from cca_toolkit._references.assessment import by_reference, rows_of_each
from cca_toolkit._references.cited import cited_filter
from cca_toolkit._references.digest import Analysis, PaperDigest, digest_of
from cca_toolkit._references.row import EvidencePassage, ReferenceUse
from cca_toolkit._references.writing import write_references

__all__ = [
    "Analysis",
    "EvidencePassage",
    "PaperDigest",
    "ReferenceUse",
    "by_reference",
    "cited_filter",
    "digest_of",
    "rows_of_each",
    "write_references",
]
