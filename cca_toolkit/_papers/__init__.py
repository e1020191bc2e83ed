"""From a file to a `Paper`, and from a `Paper` to citation records.

A format's reader turns its content into a `Draft`. Markers, linking and sentences are the same for every format.
"""

from cca_toolkit._papers.citations import citations_of
from cca_toolkit._papers.containers import read_paper
from cca_toolkit._papers.paper import Paper

__all__ = ["Paper", "citations_of", "read_paper"]
