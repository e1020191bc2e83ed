"""The one record that goes in and out of every command."""

from typing import Any

import msgspec

SPLITS = ("train", "dev", "test")
# The neighbours that readers keep and that rules look at.
SENTENCES_BEFORE, SENTENCES_AFTER = 2, 3


class Work(msgspec.Struct, kw_only=True):
    """A scholarly work. `authors` are family names."""

    title: str | None = None
    authors: list[str] = []
    year: int | None = None
    doi: str | None = None
    pmid: str | None = None


class Reference(msgspec.Struct, kw_only=True):
    """An entry of a reference list. `id` is the citing paper's own key for it."""

    id: str | None = None
    title: str | None = None
    authors: list[str] = []
    year: int | None = None
    doi: str | None = None
    pmid: str | None = None
    raw: str | None = None


class Cue(msgspec.Struct, kw_only=True):
    """Words that a rule matched. `sentence` counts from the citance (0); the offsets index that sentence."""

    rule: str
    text: str
    sentence: int
    start: int
    end: int


class Discourse(msgspec.Struct, kw_only=True, omit_defaults=True):
    """What the rules need to know from beyond a record's sentences."""

    position: int | None = None
    """How many sentences of the paragraph come before the citance."""
    opening: str | None = None
    """The paragraph's first sentence, if it is not among those in the record."""
    names: list[str] = []
    """Names and acronyms that the paper ties to the cited work."""
    section_span: tuple[int, int] | None = None
    """The first and last sentence under the citance's heading, if the record's sentences cross a heading."""


class Citation(msgspec.Struct, kw_only=True):
    """One citation segment, `sentence[start:end]`, with its context and whatever people and models said of it."""

    id: str | None = None
    paper: str | None = None
    citing: Work | None = None
    section: str | None = None
    place: str = "body"
    implicit: bool = False
    before: list[str] = []
    sentence: str
    after: list[str] = []
    start: int | None = None
    end: int | None = None
    references: list[Reference] = []
    discourse: Discourse | None = None

    # What people said. No command overwrites these, and no model reads them when predicting.
    labels: list[str] | None = None
    label_scheme: str | None = None
    gold_context: list[int] | None = None
    split: str | None = None

    # What a model said.
    model: str | None = None
    scheme: str | None = None
    predicted: list[str] | None = None
    scores: dict[str, float] | None = None
    context: list[int] | None = None
    cues: list[Cue] | None = None

    extra: dict[str, Any] = {}

    @property
    def segment(self) -> str:
        """The run of markers that this record is about."""
        return self.sentence[self.start : self.end]

    def to_dict(self) -> dict[str, Any]:
        """The record as it stands in JSON Lines: what nobody has said of it is absent rather than null."""
        fields: dict[str, Any] = msgspec.to_builtins(self)
        for name in _ABSENT_WHEN_UNSET:
            if fields[name] is None:
                del fields[name]
        if not self.extra:
            del fields["extra"]
        return fields


_ABSENT_WHEN_UNSET = (
    *("discourse", "labels", "label_scheme", "gold_context", "split"),
    *("model", "scheme", "predicted", "scores", "context", "cues"),
)
