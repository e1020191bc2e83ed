"""The model card that every saved model gets."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

from cca_toolkit._models.folder import Manifest
from cca_toolkit._schemes import Scheme

_MARKDOWN_SYNTAX = re.compile(r"[\\`*_\[\]<>|]")
_MEASURES = {"macro_f1": "Macro-F1", "micro_f1": "Micro-F1", "weak": "Weak accuracy", "strict": "Strict accuracy"}


def model_card(manifest: Manifest, scheme: Scheme) -> str:
    parts = [
        f"# {manifest.kind} model for {_plain(scheme.name)}",
        f"A cca-toolkit model, fingerprint `{manifest.fingerprint}`. It gives each citation "
        f"{'one or more' if scheme.multi_label else 'one'} of the labels below. "
        "Expect lower scores on text unlike its training data.",
        _table(["Label", "Definition"], ([label.name, label.definition] for label in scheme.labels)),
    ]
    if manifest.data:
        rows = (
            [data.name, ", ".join(f"{n} {split}" for split, n in data.rows.items()), data.credit, data.terms]
            for data in manifest.data
        )
        parts += ["## Training data", _table(["Data", "Rows", "Labelled by", "Terms"], rows)]

    scores: dict[str, Mapping[str, Any]] = {f"{name}, test": each for name, each in manifest.test_scores.items()}
    if manifest.dev_scores:
        held_out = f"{manifest.folds} folds" if manifest.folds else "dev, on which weights or thresholds were tuned"
        scores[held_out] = manifest.dev_scores
    if scores:
        rows = ([name, *(f"{each[measure]:.3f}" for measure in _MEASURES)] for name, each in scores.items())
        parts += ["## Scores", _table(["On", *_MEASURES.values()], rows)]

    settings = {**manifest.settings, "seed": manifest.seed}
    parts += ["## Settings", _table(["Setting", "Value"], ([name, _listed(value)] for name, value in settings.items()))]
    return "\n\n".join(parts) + "\n"


def _listed(value: object) -> str:
    return ", ".join(map(str, value)) if isinstance(value, list | tuple) else str(value)


def _plain(text: str) -> str:
    return _MARKDOWN_SYNTAX.sub(r"\\\g<0>", " ".join(text.split()))


def _table(header: list[str], rows: Iterable[list[str]]) -> str:
    lines = [header, ["---"] * len(header), *([_plain(cell) for cell in row] for row in rows)]
    return "\n".join(f"| {' | '.join(cells)} |" for cells in lines)
