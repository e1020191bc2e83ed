"""Runs over many papers: in this process, on its cores or on a Dask cluster, in input order, and resumable.

    inputs -> tasks -> workers, which do a job to each paper -> results in order -> journal -> output

Only the journal is stored. What goes to workers and back is pickled, and never written to a file.
"""

from cca_toolkit._corpus.writing import CorpusSummary, analyze_corpus

__all__ = ["CorpusSummary", "analyze_corpus"]
