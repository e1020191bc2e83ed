"""Trains the bundled `fast` models and writes them into the package.

python scripts/build_bundled.py [--dev-only] [SCHEME...]
"""

import random
from collections import Counter

import click
import numpy as np

import cca_toolkit as cca
from cca_toolkit._evaluation.metrics import MEASURES
from cca_toolkit._fingerprints import data_hash
from cca_toolkit._fitting import fit_and_tune
from cca_toolkit._model_loading import BUNDLED_FOLDER, BUNDLED_SCHEMES
from cca_toolkit._models.model import SoftLabels
from cca_toolkit._models.run import TrainingData
from cca_toolkit._overlaps import near_matches
from cca_toolkit._runs import describe_data
from cca_toolkit.features import LightGBMClassifier

TRAINED_ON = {"multicite": "multicite-3", "jiang11": "jiang2021", "scicite": "scicite"}
TESTED_ON = {
    "multicite": ["multicite", "multicite-1", "multicite-3", "multicite-7"],
    "jiang11": ["jiang2021"],
    "scicite": ["scicite"],
}
SHARE_OF_GOLD_CONTEXTS = 0.3
SCICITE_ROWS_FOR_MULTICITE = 2500


@click.command(help=__doc__)
@click.argument("schemes", nargs=-1, type=click.Choice(BUNDLED_SCHEMES))
@click.option("--dev-only", is_flag=True, help="Leave the test splits unscored, while settings are being chosen.")
def main(schemes: tuple[str, ...], dev_only: bool) -> None:
    for name in schemes or BUNDLED_SCHEMES:
        model = train_for(cca.load_scheme(name))
        reached = {"dev": model.dev_scores_ or {}}
        for data in [] if dev_only else TESTED_ON[name]:
            reached[data] = cca.evaluate(data, split="test", model=model).to_dict()
            model._run.test_scores[data] = {measure: round(reached[data][measure], 4) for measure in MEASURES}
        model.save(BUNDLED_FOLDER / name)
        for data, scores in reached.items():
            click.echo(f"{name} on {data}: " + ", ".join(f"{measure} {scores[measure]:.3f}" for measure in MEASURES))


def train_for(scheme: cca.Scheme) -> cca.Model:
    data = TRAINED_ON[scheme.name]
    training, dev = cca.load_dataset(data, "train"), cca.load_dataset(data, "dev")
    described, soft = [describe(data, [*training, *dev])], None
    if scheme.name == "multicite":
        training = with_some_gold_contexts(training)
        soft = scicite_as_multicite(scheme)
        described.append(describe("scicite", list(soft.records)))
    model = LightGBMClassifier()
    fit_and_tune(model, training, dev, scheme, soft)
    model._run.data = described
    # The package carries nobody's labels.
    model._run.held_out = []
    return model


def describe(name: str, records: list[cca.Citation]) -> TrainingData:
    return describe_data(name, data_hash(records), Counter(record.split or "" for record in records))


def with_some_gold_contexts(windows: list[cca.Citation]) -> list[cca.Citation]:
    """Mostly windows, since gold contexts alone teach that having neighbours means Motivation."""
    chance = random.Random(0)
    pairs = zip(cca.load_dataset("multicite", "train"), windows, strict=True)
    return [gold if chance.random() < SHARE_OF_GOLD_CONTEXTS else window for gold, window in pairs]


def scicite_as_multicite(scheme: cca.Scheme) -> SoftLabels:
    """SciCite brings biomedical wording and section names. It says nothing of MultiCite's other five labels."""
    held_out = [r for data in TRAINED_ON.values() for split in ("dev", "test") for r in cca.load_dataset(data, split)]
    rows = cca.load_dataset("scicite", "train")
    rows = [row for row, is_held_out in zip(rows, near_matches(rows, held_out), strict=True) if not is_held_out]
    rows = random.Random(0).sample(rows, SCICITE_ROWS_FOR_MULTICITE)
    targets = np.full((len(rows), len(scheme.names)), np.nan)
    for theirs, ours in {"Background": "Background", "Method": "Uses"}.items():
        targets[:, scheme.names.index(ours)] = [row.labels == [theirs] for row in rows]
    return SoftLabels(rows, targets)


if __name__ == "__main__":
    main()
