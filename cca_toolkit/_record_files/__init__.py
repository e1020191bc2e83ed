"""Records files: JSON Lines, CSV, TSV and XLSX."""

from cca_toolkit._record_files.json_lines import write_jsonl
from cca_toolkit._record_files.reading import RECORD_SUFFIXES, Row, is_records_file, read_rows
from cca_toolkit._record_files.writing import check_output_format, write_records

__all__ = [
    "RECORD_SUFFIXES",
    "Row",
    "check_output_format",
    "is_records_file",
    "read_rows",
    "write_jsonl",
    "write_records",
]
