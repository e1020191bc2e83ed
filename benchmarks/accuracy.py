"""Test scores of LightGBM and of the rules, and the ablation on dev. It takes about 20 minutes in all.

CCA_DATA=... python benchmarks/accuracy.py [lgbm] [weak] [ablation]
"""

import sys
import warnings
from functools import cache

import cca_toolkit as cca
from cca_toolkit.features._groups import GROUPS

dataset = cache(cca.load_dataset)


def lgbm() -> None:
    print("| Trained and tested on | Macro-F1 | 95% interval | Unseen sentences | Weak | Strict |")
    for name in ("jiang2021", "multicite", "scicite"):
        result = cca.evaluate(dataset(name), model=cca.train(dataset(name)))
        low, high = result.intervals["macro_f1"]
        unseen = result.unseen.macro_f1 if result.unseen else float("nan")
        print(
            f"| {name} | {result.macro_f1:.3f} | {low:.2f}-{high:.2f} | {unseen:.3f} | "
            f"{result.weak:.3f} | {result.strict:.3f} |",
            flush=True,
        )


def weak() -> None:
    print("| jiang2021 test | Macro-F1 | CoCoXY F1 |")
    results = cca.label_weak(dataset("jiang2021"), split="test").report.scores
    taught = cca.train(weak=cca.label_weak(dataset("jiang2021")).records)
    results["LightGBM on weak labels alone"] = cca.evaluate(dataset("jiang2021"), model=taught)
    for name, result in results.items():
        print(f"| {name} | {result.macro_f1:.3f} | {result.per_class['CoCoXY'].f1:.3f} |", flush=True)


def ablation() -> None:
    measures = {"jiang2021": "macro_f1", "multicite-3": "strict", "scicite": "macro_f1"}
    print("| Without | " + " | ".join(f"{name} dev {measure}" for name, measure in measures.items()) + " |")
    left_out = {"nothing": [], **{group: [group] for group in GROUPS}}
    left_out["cues, votes, chains and context"] = ["cues", "votes", "chains", "context"]
    for title, groups in left_out.items():
        features = [group for group in GROUPS if group not in groups]
        scores = [(cca.train(dataset(name), features=features).dev_scores_ or {})[m] for name, m in measures.items()]
        print(f"| {title} | " + " | ".join(f"{score:.3f}" for score in scores) + " |", flush=True)


if __name__ == "__main__":
    warnings.simplefilter("ignore", cca.CcaWarning)
    parts = {part.__name__: part for part in (lgbm, weak, ablation)}
    for name in sys.argv[1:] or parts:
        parts[name]()
        print()
