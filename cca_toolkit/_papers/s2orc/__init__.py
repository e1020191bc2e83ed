"""S2ORC in the forms in which it has been released, a paper a file or a paper a line."""

from cca_toolkit._papers.s2orc.files import s2orc_drafts

__all__ = ["s2orc_drafts"]
