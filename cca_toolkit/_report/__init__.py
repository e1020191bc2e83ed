"""One self-contained HTML page about one paper or many."""

from cca_toolkit._report.page import REPORT_SUFFIXES, write_report

__all__ = ["REPORT_SUFFIXES", "write_report"]
