"""What a run records of itself, and where it is saved."""

import re
from collections import Counter
from itertools import count
from pathlib import Path

from msgspec.structs import replace

from cca_toolkit._datasets import DATASETS
from cca_toolkit._evaluation.metrics import Floats
from cca_toolkit._evaluation.scoring import score
from cca_toolkit._fingerprints import row_key
from cca_toolkit._models.model import Model
from cca_toolkit._models.run import HeldOutRow, Run, TrainingData
from cca_toolkit._models.scores import rounded_scores
from cca_toolkit._records import SPLITS, Citation
from cca_toolkit._schemes import Scheme

RUNS_FOLDER = Path("runs")


def held_out_rows(held_out: list[Citation], scores: Floats, scheme: Scheme) -> list[HeldOutRow]:
    return [
        HeldOutRow(id=r.id, key=row_key(r), paper=r.paper, labels=r.labels or [], scores=rounded_scores(row, scheme))
        for r, row in zip(held_out, scores, strict=True)
    ]


def run_of(held_out: list[Citation], scores: Floats, predictions: list[list[str]], scheme: Scheme) -> Run:
    dev_scores = score(held_out, predictions, scheme).to_dict()
    # These were measured without the training rows to compare with.
    del dev_scores["unseen"], dev_scores["training_rows"], dev_scores["model"], dev_scores["split"]
    return Run(dev_scores=dev_scores, held_out=held_out_rows(held_out, scores, scheme))


def describe_data(name: str, digest: str, rows: Counter[str]) -> TrainingData:
    """A file is named without its folders, since models get shared."""
    data = TrainingData(name=Path(name).name, sha256=digest, rows={s: rows[s] for s in SPLITS if rows[s]})
    return replace(data, credit=DATASETS[name].credit, terms=DATASETS[name].terms) if name in DATASETS else data


def run_name(model: Model) -> str:
    parts = [model._kind, Path(model._run.data[0].name).stem, model.scheme_.name, f"seed{model.seed}"]
    return re.sub(r"[^\w-]+", "_", "-".join(parts))


def unused_run_folder(name: str) -> Path:
    """Earlier runs are kept."""
    folders = (RUNS_FOLDER / (name if number == 1 else f"{name}-{number}") for number in count(1))
    return next(folder for folder in folders if not folder.exists())
