"""The named datasets: who labelled them, on what terms, and which files hold them."""

from dataclasses import dataclass, replace
from typing import Literal

from cca_toolkit._records import SPLITS

Layout = Literal[
    "jiang",
    "multicite",
    "multicite-citances",
    "acl-arc",
    "paragraphs",
    "scicite",
    "multicite-windows",
    "finecite",
    "jha",
]


@dataclass(frozen=True, kw_only=True)
class DatasetInfo:
    """`files` gives, for each published split, the files that the reader of this `layout` takes."""

    scheme: str | None
    """None for the data sets that mark only contexts."""
    credit: str
    terms: str
    description: str
    layout: Layout
    files: dict[str, tuple[str, ...]]

    @property
    def splits(self) -> tuple[str, ...]:
        return tuple(self.files)


def _files(*patterns: str, splits: tuple[str, ...] = SPLITS) -> dict[str, tuple[str, ...]]:
    return {split: tuple(pattern.format(split=split) for pattern in patterns) for split in splits}


def _multicite(description: str, *window: str, layout: Layout, splits: tuple[str, ...] = SPLITS) -> DatasetInfo:
    # Every size needs the 1-sentence files for its citances and the gold files for its gold contexts.
    patterns = (f"multicite/classification_{size}_context/{{split}}.json" for size in ("1", "gold", *window))
    return DatasetInfo(
        scheme="multicite",
        credit="Lauscher et al. 2022",
        terms="CC BY-NC 2.0 (non-commercial)",
        description=f"Computational linguistics; {description}",
        layout=layout,
        files=_files(*patterns, splits=splits),
    )


def _multicite_windows() -> DatasetInfo:
    narrow, wide = _multicite("", "3", layout="multicite"), _multicite("", "7", layout="multicite")
    files = {"train": narrow.files["train"] + wide.files["dev"], "dev": wide.files["dev"], "test": wide.files["test"]}
    return replace(_multicite("windows for the context tagger", layout="multicite-windows"), files=files)


DATASETS: dict[str, DatasetInfo] = {
    "jiang2021": DatasetInfo(
        scheme="jiang11",
        credit="Jiang and Chen 2023",
        terms="none stated",
        description="Computational linguistics; citances with their neighbours",
        layout="jiang",
        files=_files("jiang2021/{split}.jsonl"),
    ),
    "multicite": _multicite("gold contexts", layout="multicite"),
    "multicite-1": _multicite("the citing sentences alone", layout="multicite-citances"),
    "multicite-3": _multicite("3-sentence windows", "3", layout="multicite"),
    "multicite-7": _multicite("7-sentence windows", "7", layout="multicite", splits=("dev", "test")),
    "multicite-windows": _multicite_windows(),
    "acl-arc": DatasetInfo(
        scheme="jurgens6",
        credit="Jurgens et al. 2018, split by Cohan et al. 2019",
        terms="Apache-2.0 (the SciBERT repository)",
        description="Computational linguistics; tokenised citances with no target marked",
        layout="acl-arc",
        files=_files("acl-arc/{split}.jsonl"),
    ),
    "acl-arc-paragraph": DatasetInfo(
        scheme="jurgens6",
        credit="Jurgens et al. 2018, paragraphs by Kunnath et al. 2022",
        terms="MIT",
        description="Computational linguistics; ACL-ARC with targets and neighbours, split by paper",
        layout="paragraphs",
        files=_files("acl-arc-paragraph/{split}.tsv", splits=("train", "test")),
    ),
    "sdp-act": DatasetInfo(
        scheme="jurgens6",
        credit="The citing authors, collected by Pride and Knoth 2020",
        terms="ODC-BY",
        description="Many fields; citances with their neighbours, noisy labels",
        layout="paragraphs",
        files=_files("sdp-act/{split}.tsv", splits=("train",)),
    ),
    "scicite": DatasetInfo(
        scheme="scicite",
        credit="Cohan et al. 2019",
        terms="Apache-2.0",
        description="Medicine and computing; excerpts with section names",
        layout="scicite",
        files={
            "train": tuple(f"scicite/train-{length}.jsonl" for length in ("short", "med", "long")),
            **_files("scicite/{split}.jsonl", splits=("dev", "test")),
        },
    ),
    "finecite": DatasetInfo(
        scheme=None,
        credit="Jantsch et al. 2025",
        terms="MIT",
        description="Computational linguistics; paragraphs with their contexts",
        layout="finecite",
        files=_files("finecite/{split}.jsonl", splits=("train", "test")),
    ),
    "jha2016": DatasetInfo(
        scheme=None,
        credit="Abu-Jbara et al. 2013",
        terms="none stated",
        description="Computational linguistics; four sentences with their contexts",
        layout="jha",
        files={"train": ("jha2016/annotated_sentences.txt",)},
    ),
}
