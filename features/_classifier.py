"""The LightGBM classifier over engineered features."""

import gzip
import os
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import lightgbm
import msgspec
import numpy as np

from cca_toolkit._errors import UsageError
from cca_toolkit._evaluation.metrics import Floats
from cca_toolkit._models.folder import ModelFolder
from cca_toolkit._models.model import Model
from cca_toolkit._progress import track
from cca_toolkit._records import Citation, Cue
from cca_toolkit._schemes import SchemeLike
from cca_toolkit.features._boosters import LabelBooster, train_booster
from cca_toolkit.features._context import context_of
from cca_toolkit.features._groups import GROUPS, Features, features_of
from cca_toolkit.features._matrix import columns_of, to_matrix, vocabulary_of
from cca_toolkit.rules._lexicon import BUILTIN_LEXICON, Lexicon, read_lexicon
from cca_toolkit.rules._matcher import CueMatcher

_FEWEST_ROWS_FOR_A_FEATURE = 3
_GROUPS_ALWAYS_KEPT = ("cues:", "section:", "form:")
_SHARE_WITHOUT = {"section:": 0.25, "neighbours:": 0.15}


class _StoredBooster(msgspec.Struct):
    columns: list[int]
    file: str | None
    constant: float


class _StoredFeatures(msgspec.Struct):
    vocabulary: list[str]
    boosters: list[_StoredBooster]


class LightGBMClassifier(Model):
    """A booster for each label, on the named feature groups (all of them by default)."""

    _kind = "lgbm"

    def __init__(
        self,
        *,
        scheme: SchemeLike | None = None,
        seed: int = 0,
        features: Sequence[str] | None = None,
        rounds: int = 300,
    ) -> None:
        super().__init__(scheme=scheme, seed=seed)
        self.features = features
        self.rounds = rounds

    def feature_importances(self) -> dict[str, dict[str, float]]:
        """For each label, each feature's share of its booster's gain, largest first."""
        return {name: each.gains(self._vocabulary) for name, each in zip(self.classes_, self._boosters, strict=True)}

    def _learn(self, records: Sequence[Citation], targets: Floats) -> None:
        self._groups = list(GROUPS if self.features is None else self.features)
        if not self._groups or not set(self._groups) <= set(GROUPS):
            raise UsageError(
                f"{','.join(self._groups)!r} are not all feature groups. Choose among {', '.join(GROUPS)}."
            )
        self._use_lexicon(read_lexicon(BUILTIN_LEXICON))
        rows = list(self._training_features(records))
        vocabulary = vocabulary_of(rows, _FEWEST_ROWS_FOR_A_FEATURE)
        matrix = to_matrix(rows, columns_of(vocabulary))
        always = np.array([name.startswith(_GROUPS_ALWAYS_KEPT) for name in vocabulary], dtype=bool)

        pool = ThreadPoolExecutor(os.cpu_count())
        try:
            jobs = [pool.submit(train_booster, matrix, target, always, self.rounds, self.seed) for target in targets.T]
            boosters = [job.result() for job in track(jobs, "Training a booster for each label")]
        finally:
            pool.shutdown(cancel_futures=True)

        used = sorted({column for each in boosters for column in each.columns})
        renumbered = {column: number for number, column in enumerate(used)}
        self._use_boosters(
            [vocabulary[column] for column in used],
            [LabelBooster([renumbered[c] for c in each.columns], each.booster, each.constant) for each in boosters],
        )

    def _training_features(self, records: Sequence[Citation]) -> Iterator[Features]:
        """Some rows lose their section or their neighbours, since users' rows often come without."""
        random = np.random.default_rng(self.seed)
        for record in track(records, "Reading features"):
            hidden = tuple(group for group, share in _SHARE_WITHOUT.items() if random.random() < share)
            features = features_of(context_of(record, self._matcher), self._groups)
            yield {name: value for name, value in features.items() if not name.startswith(hidden)}

    def _score(self, records: Sequence[Citation]) -> tuple[Floats, list[list[Cue]]]:
        contexts = [context_of(record, self._matcher) for record in records]
        matrix = to_matrix((features_of(context, self._groups) for context in contexts), self._columns)
        scores = np.column_stack([each.score(matrix) for each in self._boosters])
        return scores, [context.cues() for context in contexts]

    def _settings(self) -> dict[str, Any]:
        return {"features": self._groups, "rounds": self.rounds}

    def _weight_files(self) -> dict[str, bytes]:
        files = {"lexicon.json": msgspec.json.encode(self._lexicon)}
        stored = []
        for number, each in enumerate(self._boosters):
            file = None
            if each.booster is not None:
                file = f"boosters/{number:02}.txt.gz"
                files[file] = gzip.compress(each.booster.model_to_string().encode(), mtime=0)
            stored.append(_StoredBooster(each.columns, file, each.constant))
        return files | {"features.json": msgspec.json.encode(_StoredFeatures(self._vocabulary, stored))}

    def _restore(self, folder: ModelFolder) -> None:
        self.features = self._groups = folder.manifest.settings["features"]
        self.rounds = folder.manifest.settings["rounds"]
        self._use_lexicon(folder.read_json("lexicon.json", Lexicon))
        stored = folder.read_json("features.json", _StoredFeatures)
        boosters = []
        for each in stored.boosters:
            text = each.file and gzip.decompress(folder.read(each.file)).decode()
            boosters.append(
                LabelBooster(each.columns, lightgbm.Booster(model_str=text) if text else None, each.constant)
            )
        self._use_boosters(stored.vocabulary, boosters)

    def _use_lexicon(self, lexicon: Lexicon) -> None:
        self._lexicon, self._matcher = lexicon, CueMatcher(lexicon)

    def _use_boosters(self, vocabulary: list[str], boosters: list[LabelBooster]) -> None:
        self._vocabulary, self._columns, self._boosters = vocabulary, columns_of(vocabulary), boosters
