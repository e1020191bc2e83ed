"""Records files: JSON Lines, CSV, TSV, XLSX and Parquet."""

from cca_toolkit._record_files.json_lines import write_jsonl
from cca_toolkit._record_files.reading import RECORD_SUFFIXES, Row, holds_records, read_rows, rows_in
from cca_toolkit._record_files.writing import check_output_format, write_records

__all__ = [
    "RECORD_SUFFIXES",
    "Row",
    "check_output_format",
    "holds_records",
    "read_rows",
    "rows_in",
    "write_jsonl",
    "write_records",
]
