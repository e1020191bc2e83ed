"""Each way of combining some runs, beside the runs themselves: test scores with intervals, and calibration error.

CCA_DATA=... python benchmarks/ensembles.py RUN... [--target Basis] [--data NAME] [--split test] [--scheme S]

Everything is chosen on held-out rows, and each run predicts the split once. Calibration error is given for the
scores of the labels that are predicted, and for all scores.
"""

import argparse
import warnings
from functools import cache

import numpy as np

import cca_toolkit as cca
from cca_toolkit._ensembling import ensemble
from cca_toolkit._evaluation.metrics import Floats, Indicators
from cca_toolkit._evaluation.scoring import score
from cca_toolkit._labels import in_scheme, labelled, rows_of
from cca_toolkit._models.model import Evidence
from cca_toolkit._models.scores import gold_of, label_lists
from cca_toolkit._targets import with_target
from cca_toolkit.ensembles._calibration import calibration_error
from cca_toolkit.ensembles._opinions import Opinions

WAYS = {
    "stack": {},
    "vote": {"method": "vote"},
    "vote --soft": {"soft": True},
    "vote --diverse": {"diverse": True},
    "per-class": {"method": "per-class"},
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("runs", nargs="+")
    parser.add_argument("--target", default="Basis")
    parser.add_argument("--data", help="by default that of the first run")
    parser.add_argument("--split", default="test")
    parser.add_argument("--scheme")
    options = parser.parse_args()

    runs = [cca.load_model(path) for path in options.runs]
    if len({run._name for run in runs}) < len(runs):
        parser.error("the runs' folders must have different names")
    aimed = ensemble(runs, scheme=options.scheme, target=options.target)
    scheme, target = aimed.scheme_, aimed.report_["target"]
    data = cca.load_dataset(options.data or runs[0]._run.data[0].name, options.split)
    records = [with_target(row.record) for row in in_scheme(labelled(rows_of(data), "the data"), scheme)[0]]
    gold = gold_of(records, scheme)

    @cache
    def assessed(run: cca.Model) -> tuple[Floats, list[Evidence]]:
        return run._assess(records)

    def show(title: str, model: cca.Model, held_out: float, scores: Floats, chosen: Indicators) -> None:
        chosen = chosen & (scores > 0)
        result = score(records, label_lists(scores, chosen, scheme), scheme, model._training_keys)
        own = result.per_class[target]
        cells = [
            f"{held_out:.3f}",
            "{:.3f} ({:.2f}-{:.2f})".format(result.macro_f1, *result.intervals["macro_f1"]),
            f"{result.unseen.macro_f1:.3f}" if result.unseen else "",
            f"{result.weak:.3f} / {result.strict:.3f}",
            "{:.3f} ({:.2f}-{:.2f})".format(own.f1, *own.f1_interval),
            " / ".join(f"{calibration_error(scores, gold, each):.3f}" for each in (chosen, np.ones_like(chosen))),
        ]
        print(f"| {title} | {' | '.join(cells)} |", flush=True)

    print(
        f"| On {options.split} | Held-out macro-F1 | Macro-F1 | Unseen sentences | Weak / strict | {target} F1 "
        "| Calibration error |\n" + "|---" * 7 + "|"
    )
    standings = {each["name"]: each for each in aimed.report_["runs"]}
    alone = {run: standings[run._name] for run in runs}
    best_for = {
        "macro-F1": max(runs, key=lambda run: alone[run]["macro_f1"]),
        target: max(runs, key=lambda run: alone[run]["target"]["f1"]),
    }
    for run in runs:
        opinions = Opinions.gather([(assessed(run)[0], run.scheme_, run._decision)], scheme)
        honours = "".join(f", best held-out {measure}" for measure, best in best_for.items() if best is run)
        show(run._name + honours, run, alone[run]["macro_f1"], opinions.scores[0], opinions.votes[0])
    for aim in (None, target):
        for title, way in WAYS.items():
            model = ensemble(runs, scheme=scheme, target=aim, **way)
            scores = model._score_assessments([assessed(member) for member in model.members_])[0]
            full_title = title + (f" --target {aim}" if aim else "") + f", {len(model.members_)} members"
            show(full_title, model, model.report_["ensemble"]["macro_f1"], scores, model._decision.labels(scores))


if __name__ == "__main__":
    warnings.simplefilter("ignore", cca.CcaWarning)
    main()
