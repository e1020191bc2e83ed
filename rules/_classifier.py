"""The rules as a model: it needs no labels, and abstains where no rule votes."""

from collections.abc import Iterable, Sequence
from os import PathLike
from pathlib import Path
from typing import Any, Self

import msgspec
import numpy as np

from cca_toolkit._errors import UsageError, warn
from cca_toolkit._evaluation.metrics import Floats
from cca_toolkit._models.folder import ModelFolder
from cca_toolkit._models.model import Evidence, Model
from cca_toolkit._progress import track
from cca_toolkit._records import Citation
from cca_toolkit._schemes import SchemeLike, load_scheme
from cca_toolkit._targets import with_target
from cca_toolkit.rules._ballot import Poll, Voters
from cca_toolkit.rules._functions import Labeller, as_functions, functions_in
from cca_toolkit.rules._label_model import LabelModel, scores_of
from cca_toolkit.rules._lexicon import Lexicon, load_lexicon
from cca_toolkit.rules._snorkel import INSTALL_HINT, fit_label_model, has_snorkel

METHODS = ("snorkel", "majority")
RuleSource = str | PathLike[str] | Labeller
RuleSources = RuleSource | Iterable[RuleSource]


class RuleClassifier(Model):
    """Cue rules and your own `rules`: lexicon files, Python files, or labelling functions.

    Their votes are combined by `method`: `snorkel` (a label model, which `fit` learns without labels) or `majority`.
    """

    _kind = "rules"

    def __init__(
        self, *, scheme: SchemeLike | None = None, seed: int = 0, rules: RuleSources = (), method: str = "majority"
    ) -> None:
        super().__init__(scheme=scheme, seed=seed)
        self.rules = rules
        self.method = method

    def fit(self, records: Sequence[Citation] = (), dev: Sequence[Citation] = ()) -> Self:
        """No label is read, and `dev` is not used. Majority vote needs no records either."""
        self._prepare()
        if self.method == "snorkel":
            self._fit_to_polls(self._polls([with_target(record) for record in records]))
        return self

    def snorkel_functions(self) -> list[Any]:
        """The rules as Snorkel `LabelingFunction`s over `Citation`s. They vote indices of `classes_`."""
        from cca_toolkit.rules._snorkel_functions import snorkel_functions

        self._check_fitted()
        return snorkel_functions(self._voters)

    def _prepare(self) -> None:
        if self.method not in METHODS:
            raise UsageError(f"{self.method!r} is not a method. Choose among {', '.join(METHODS)}.")
        if self.method == "snorkel" and not has_snorkel():
            raise UsageError(f"the method snorkel needs Snorkel. {INSTALL_HINT}")
        scheme = load_scheme(self.scheme or "multicite")
        paths, functions = split_rule_sources(self.rules)
        functions += [each for path in paths if path.suffix == ".py" for each in functions_in(path)]
        lexicon = load_lexicon([path for path in paths if path.suffix != ".py"], scheme)
        voters = Voters(lexicon, scheme, as_functions(functions))
        if not voters.names:
            raise UsageError(f"no rule votes for a label of {scheme.name}. Give rules for it with --rules.")
        self._start(scheme)
        self._voters = voters
        self._label_model: LabelModel | None = None

    def _polls(self, records: Sequence[Citation]) -> list[Poll]:
        """The records have targets. Windows are let go at once, since they are large."""
        ballots = map(self._voters.ballot, track(records, "Applying the rules"))
        return [Poll(ballot.window.context, ballot.votes, ballot.standing) for ballot in ballots]

    def _fit_to_polls(self, polls: Sequence[Poll]) -> None:
        self._label_model = fit_label_model(polls, self.scheme_, self.seed)
        self._known_fingerprint = ""

    def _learn(self, records: Sequence[Citation], targets: Floats, weights: Floats) -> None:
        self.fit(records)

    def _score(self, records: Sequence[Citation]) -> tuple[Floats, list[Evidence]]:
        return self._score_polls(self._polls(records), self._label_model)

    def _score_polls(self, polls: Sequence[Poll], label_model: LabelModel | None) -> tuple[Floats, list[Evidence]]:
        scores = [scores_of(poll.standing, self.scheme_, label_model) for poll in polls]
        evidence = [Evidence(poll.context, [vote.cue for vote in poll.votes]) for poll in polls]
        return np.reshape(scores, (len(polls), len(self.scheme_.names))), evidence

    def _settings(self) -> dict[str, Any]:
        return {"method": self.method, "functions": [function.name for function in self._voters.functions]}

    def _weight_files(self) -> dict[str, bytes]:
        return {
            "lexicon.json": msgspec.json.encode(self._voters.matcher.lexicon),
            "label_model.json": msgspec.json.encode(self._label_model),
        }

    def _restore(self, folder: ModelFolder) -> None:
        self.method = folder.manifest.settings["method"]
        self._voters = Voters(folder.read_json("lexicon.json", Lexicon), self.scheme_)
        self._label_model = folder.read_json("label_model.json", LabelModel | None)  # type: ignore[arg-type]
        if functions := folder.manifest.settings["functions"]:
            warn(f"{folder.path}: a model folder holds no code, so these functions abstain: {', '.join(functions)}.")


def split_rule_sources(rules: RuleSources) -> tuple[list[Path], list[Labeller]]:
    listed = [rules] if isinstance(rules, str | PathLike) or callable(rules) else list(rules)
    return [Path(each) for each in listed if not callable(each)], [each for each in listed if callable(each)]
