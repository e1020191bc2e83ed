"""The LightGBM classifier over engineered features."""

import gzip
import os
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import lightgbm
import msgspec
import numpy as np
from msgspec.structs import replace

from cca_toolkit._errors import UsageError
from cca_toolkit._evaluation.metrics import Floats
from cca_toolkit._models.folder import ModelFolder
from cca_toolkit._models.model import Evidence, Model
from cca_toolkit._progress import track
from cca_toolkit._records import Citation
from cca_toolkit._schemes import SchemeLike, load_scheme
from cca_toolkit.features._boosters import LabelBooster, train_booster
from cca_toolkit.features._groups import GROUPS, Features, features_of
from cca_toolkit.features._matrix import Columns, vocabulary_of
from cca_toolkit.rules._ballot import Voters
from cca_toolkit.rules._classifier import RuleSources, split_rule_sources
from cca_toolkit.rules._lexicon import Lexicon, load_lexicon

_FEWEST_ROWS_FOR_A_FEATURE = 3
_GROUPS_ALWAYS_KEPT = ("cues:", "section:", "form:", "votes:", "chains:")
_SHARE_WITHOUT_SECTION, _SHARE_WITHOUT_NEIGHBOURS = 0.25, 0.15


class _StoredBooster(msgspec.Struct):
    columns: list[int]
    file: str | None
    constant: float


class _StoredFeatures(msgspec.Struct):
    vocabulary: list[str]
    boosters: list[_StoredBooster]


class LightGBMClassifier(Model):
    """A booster for each label, on the named feature groups (all of them by default).

    `rules` are lexicon files to lay over the built-in one.
    """

    _kind = "lgbm"

    def __init__(
        self,
        *,
        scheme: SchemeLike | None = None,
        seed: int = 0,
        features: Sequence[str] | None = None,
        rounds: int = 300,
        rules: RuleSources = (),
    ) -> None:
        super().__init__(scheme=scheme, seed=seed)
        self.features = features
        self.rounds = rounds
        self.rules = rules

    def feature_importances(self) -> dict[str, dict[str, float]]:
        """For each label, each feature's share of its booster's gain, largest first."""
        return {name: each.gains(self._vocabulary) for name, each in zip(self.classes_, self._boosters, strict=True)}

    def _learn(self, records: Sequence[Citation], targets: Floats, weights: Floats) -> None:
        self._groups = list(GROUPS if self.features is None else self.features)
        if not self._groups or not set(self._groups) <= set(GROUPS):
            raise UsageError(
                f"{','.join(self._groups)!r} are not all feature groups. Choose among {', '.join(GROUPS)}."
            )
        paths, functions = split_rule_sources(self.rules)
        if functions or any(path.suffix == ".py" for path in paths):
            raise UsageError("a model folder holds no code. Run Python rules with label-weak, then train with --weak.")
        self._use_lexicon(load_lexicon(paths, self.scheme_))
        rows = list(self._training_features(records))
        vocabulary = vocabulary_of(rows, _FEWEST_ROWS_FOR_A_FEATURE)
        matrix = Columns(vocabulary).matrix(rows)
        always = np.array([name.startswith(_GROUPS_ALWAYS_KEPT) for name in vocabulary], dtype=bool)

        pool = ThreadPoolExecutor(os.cpu_count())
        try:
            jobs = [
                pool.submit(train_booster, matrix, target, weights, always, self.rounds, self.seed)
                for target in targets.T
            ]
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
            if random.random() < _SHARE_WITHOUT_SECTION:
                record = replace(record, section=None)
            if random.random() < _SHARE_WITHOUT_NEIGHBOURS:
                record = replace(record, before=[], after=[], discourse=None)
            yield features_of(self._voters.ballot(record), self._groups)

    def _score(self, records: Sequence[Citation]) -> tuple[Floats, list[Evidence]]:
        ballots = list(map(self._voters.ballot, records))
        matrix = self._columns.matrix(features_of(ballot, self._groups) for ballot in ballots)
        scores = np.column_stack([each.score(matrix) for each in self._boosters])
        return scores, [Evidence(each.window.context, [vote.cue for vote in each.votes]) for each in ballots]

    def _contributions(self, record: Citation, label: str) -> dict[str, float]:
        matrix = self._columns.matrix([features_of(self._voters.ballot(record), self._groups)])
        added = self._boosters[self.classes_.index(label)].contributions(matrix)
        given = set(matrix.nonzero()[1].tolist())
        return {self._vocabulary[column] + " (absent)" * (column not in given): x for column, x in added.items()}

    def _settings(self) -> dict[str, Any]:
        return {"features": self._groups, "rounds": self.rounds}

    def _weight_files(self) -> dict[str, bytes]:
        files = {"lexicon.json": msgspec.json.encode(self._voters.matcher.lexicon)}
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
        self._voters = Voters(lexicon, load_scheme("teufel13"), mapped=False)

    def _use_boosters(self, vocabulary: list[str], boosters: list[LabelBooster]) -> None:
        self._vocabulary, self._columns, self._boosters = vocabulary, Columns(vocabulary), boosters
