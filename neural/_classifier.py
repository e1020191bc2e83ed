"""The neural model: one encoder, a head for each scheme and, if asked for, a context tagger."""

import copy
from collections.abc import Sequence
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

import msgspec
import numpy as np
from msgspec.structs import asdict, replace
from tokenizers import Tokenizer

from cca_toolkit._errors import InputError, UsageError
from cca_toolkit._evaluation.metrics import Floats
from cca_toolkit._fingerprints import row_key
from cca_toolkit._models.folder import ModelFolder
from cca_toolkit._models.gold import Gold
from cca_toolkit._models.model import Evidence, Model, SoftLabels
from cca_toolkit._records import Citation
from cca_toolkit._schemes import Scheme, SchemeLike, load_scheme, schemes_scored_by
from cca_toolkit.neural import _stored as stored
from cca_toolkit.neural._curve import plot_curve
from cca_toolkit.neural._passages import PassageMaker
from cca_toolkit.neural._scoring import score_records
from cca_toolkit.neural._settings import SCIBERT, Settings
from cca_toolkit.neural._tasks import context_rows, held_out_run, tasks_of
from cca_toolkit.neural._weights import Weights, need_torch

if TYPE_CHECKING:
    from cca_toolkit.neural._fine_tuning import EarlierRun


class NeuralClassifier(Model):
    """Fine-tunes `encoder`, a hub name or a folder, or else the encoder of the model folder `start_from`.

    With `contexts`, it also learns to find the context, from the records that have a `gold_context`.
    `learning_rate` is the encoder's: by default 5e-5, or 1.5e-4 for one narrower than SciBERT. Each batch is taken in
    `accumulate` parts. With `checkpoints`, a folder, a run that was stopped goes on if `resume` is set.
    """

    _kind = "scibert"

    def __init__(
        self,
        *,
        scheme: SchemeLike | None = None,
        seed: int = 0,
        variant: str | None = None,
        encoder: str | PathLike[str] | None = None,
        start_from: str | PathLike[str] | None = None,
        contexts: bool = False,
        epochs: int = 5,
        batch_size: int = 16,
        accumulate: int = 1,
        learning_rate: float | None = None,
        head_learning_rate: float = 5e-4,
        freeze: int = 0,
        dropout: float = 0.1,
        max_tokens: int | None = None,
        device: str = "auto",
        checkpoints: str | PathLike[str] | None = None,
        resume: bool = False,
    ) -> None:
        super().__init__(scheme=scheme, seed=seed)
        self.variant, self.encoder, self.start_from, self.contexts = variant, encoder, start_from, contexts
        self.epochs, self.batch_size, self.accumulate, self.freeze = epochs, batch_size, accumulate, freeze
        self.learning_rate, self.head_learning_rate, self.max_tokens = learning_rate, head_learning_rate, max_tokens
        self.device, self.checkpoints, self.resume = device, checkpoints, resume
        self.dropout = dropout
        self._further: Sequence[Gold] = ()

    def _learn_also(self, further: Sequence[Gold]) -> None:
        self._further = further

    def _fit_to(
        self, records: Sequence[Citation], scheme: Scheme, soft: SoftLabels | None = None, dev: Sequence[Citation] = ()
    ) -> None:
        super()._fit_to(records, scheme, soft, dev)
        self._training_keys |= {row_key(record) for data in self._further for record in data.part("train")}
        if self.start_from is not None:
            self._training_keys |= self._earlier_model()._training_keys

    def _check_settings(self) -> None:
        self._wanted_settings().check()
        need_torch("training this model")
        from cca_toolkit.neural._devices import pick_device
        from cca_toolkit.neural._encoders import pretrained_config

        pick_device(self.device)
        if self.start_from is None:
            pretrained_config(str(self.encoder or SCIBERT))

    def _wanted_settings(self) -> Settings:
        given = {name: getattr(self, name) for name in Settings.__struct_fields__}
        usual_variant = "segment"
        given["encoder"] = str(self.encoder or SCIBERT)
        if self.start_from is not None:
            if self.encoder is not None:
                raise UsageError("an earlier run brings its own encoder. Leave out --encoder or --from.")
            earlier = self._earlier_model()
            given |= {"start_from": earlier._identity(), "encoder": earlier._used.encoder}
            usual_variant = earlier._used.variant
        given["variant"] = (self.variant or ("segment-wide" if self.contexts else usual_variant)).lower()
        return Settings(**given)

    def _earlier_model(self) -> "NeuralClassifier":
        folder = ModelFolder.open(Path(self.start_from or ""))
        if folder.manifest.kind != self._kind or stored.TORCH_WEIGHTS not in folder.manifest.files:
            raise UsageError(f"{folder.path}: cannot be trained further. Name a scibert run, and not its export.")
        return NeuralClassifier._load(folder, folder.path.resolve().name)

    def _earlier_run(self) -> "EarlierRun":
        from cca_toolkit.neural._fine_tuning import EarlierRun

        model = self._earlier_model()
        return EarlierRun(model._weights.in_torch("cpu").network, model._weights.blueprint, model._maker.tokenizer)

    def _learn(self, records: Sequence[Citation], targets: Floats, weights: Floats) -> None:
        self._check_settings()
        from cca_toolkit.neural._fine_tuning import fine_tune

        tasks = tasks_of(self.scheme_, records, targets, weights, self._dev, self._further)
        trained = fine_tune(
            tasks,
            context_rows(records, self._further) if self.contexts else [],
            self._wanted_settings(),
            self.seed,
            earlier=None if self.start_from is None else self._earlier_run(),
            device_name=self.device,
            checkpoints=None if self.checkpoints is None else Path(self.checkpoints),
            resume=self.resume,
        )
        encoder = Path(trained.settings.encoder)
        # A folder is named without its parents, since models get shared.
        self._used = replace(trained.settings, encoder=encoder.resolve().name) if encoder.is_dir() else trained.settings
        self._weights = Weights(trained.blueprint, trained=trained.runtime)
        self._maker, self._curve, self._head = trained.maker, trained.curve, 0
        self._dev_raw = trained.dev_scores[0]
        self._other_runs = {
            task.scheme.name: held_out_run(task, raw, head.decision, self._further)
            for task, raw, head in list(zip(tasks, trained.dev_scores, trained.blueprint.heads, strict=True))[1:]
        }

    def _dev_scores(self) -> Floats:
        return self._dev_raw

    def _tune(self, raw: Floats, records: Sequence[Citation]) -> None:
        if self._maker.variant.balanced:
            super()._tune(raw, records)
        self._weights.blueprint.heads[self._head].decision = self._decision

    def _score(self, records: Sequence[Citation]) -> tuple[Floats, list[Evidence]]:
        runtime, blueprint = self._weights.runtime, self._weights.blueprint
        schemes = [head.scheme for head in blueprint.heads]
        scored = score_records(records, self._maker, runtime, schemes, runtime.batch_size)
        threshold = blueprint.context_threshold or np.inf
        contexts = (
            [0, *(at for at, score in by_offset.items() if score >= threshold)] for by_offset in scored.contexts
        )
        return scored.labels[self._head], [Evidence(sorted(context), []) for context in contexts]

    def _schemes(self) -> list[str]:
        heads = self._weights.blueprint.heads
        own = [self.scheme_, *(head.scheme for head in heads)]
        return list(dict.fromkeys(name for scheme in own for name in schemes_scored_by(scheme)))

    def _giving(self, scheme: SchemeLike | None) -> Self:
        """A head for the scheme itself comes before one whose scores add up to it."""
        self._check_fitted()
        schemes = [head.scheme for head in self._weights.blueprint.heads]
        if scheme is None or len(schemes) == 1:
            return super()._giving(scheme)
        names = [each.name.lower() for each in schemes]
        name = str(scheme) if str(scheme).lower() in names else load_scheme(scheme).name
        able = [n for n in (self._head, *range(len(schemes))) if name in schemes_scored_by(schemes[n])]
        head = names.index(name.lower()) if name.lower() in names else next(iter(able), self._head)
        if head == self._head:
            return super()._giving(scheme)
        self._fingerprint()
        other = copy.copy(self)
        other._other_runs = self._other_runs | {self.scheme_.name: self._run}
        run = other._other_runs.pop(schemes[head].name)
        # The head's own data comes first, since that is where its held-out rows are from.
        other._run = replace(run, data=[*run.data, *(data for data in self._run.data if data not in run.data)])
        other._head, other._decision = head, self._weights.blueprint.heads[head].decision
        other.scheme = other.scheme_ = schemes[head]
        return other

    def _as_int8(self) -> Self:
        if self._weights.is_int8:
            raise UsageError(f"the model {self._name} is an export already.")
        network = self._weights.in_torch("cpu").network
        from cca_toolkit.neural._export import export_int8

        small = copy.copy(self)
        small._weights = Weights(copy.deepcopy(self._weights.blueprint), exported=export_int8(network, self._maker))
        small.path_, small._known_fingerprint = None, ""
        return small

    def _settings(self) -> dict[str, Any]:
        return asdict(self._used) | {"weights": "int8" if self._weights.is_int8 else "fp32"}

    def _weight_files(self) -> dict[str, bytes]:
        return {
            stored.BLUEPRINT: msgspec.json.encode(self._weights.blueprint),
            stored.TOKENIZER: self._maker.tokenizer.to_str().encode(),
            self._weights.file_name: self._weights.content(),
        }

    def _run_files(self) -> dict[str, bytes]:
        return {
            stored.OTHER_RUNS: msgspec.json.encode(self._other_runs),
            stored.CURVE: msgspec.json.encode(self._curve),
            stored.CURVE_PLOT: plot_curve(self._curve),
        }

    def _restore(self, folder: ModelFolder) -> None:
        try:
            self._used = msgspec.convert(folder.manifest.settings, Settings)
        except msgspec.ValidationError as error:
            raise InputError(
                f"{folder.path}: its settings are damaged ({error}). Restore it, or train again."
            ) from error
        for name, value in asdict(self._used).items():
            if name != "start_from":
                setattr(self, name, value)
        blueprint = folder.read_json(stored.BLUEPRINT, stored.Blueprint)
        tokenizer = Tokenizer.from_str(folder.read(stored.TOKENIZER).decode())
        self._maker = PassageMaker(tokenizer, blueprint.vocabulary, blueprint.variant, blueprint.max_tokens)
        self._weights = Weights(blueprint, folder=ModelFolder(folder.path.absolute(), folder.manifest))
        self._head = [head.scheme.name for head in blueprint.heads].index(self.scheme_.name)
        self._other_runs = folder.read_json(stored.OTHER_RUNS, stored.RunsByScheme)
        self._curve = folder.read_json(stored.CURVE, list[stored.Epoch])
