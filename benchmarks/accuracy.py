"""Test scores of LightGBM and of the rules, and the ablation on dev. It takes about 20 minutes in all.

CCA_DATA=... python benchmarks/accuracy.py [lgbm] [weak] [contexts] [ablation]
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


def contexts() -> None:
    """Micro-F1 over sentences. Gold sentences beyond the rules' reach count as missed."""
    records = cca.predict(dataset("multicite-7", "test"), model="rules")
    gold = {(row, offset) for row, record in enumerate(records) for offset in record.gold_context or []}
    citances = {(row, 0) for row in range(len(records))}
    found = {
        "Rules": {(row, offset) for row, record in enumerate(records) for offset in record.context or []},
        "The citance alone": citances,
        "The citance and the next sentence": citances | {(row, 1) for row, r in enumerate(records) if r.after},
    }
    print("| multicite-7 test | F1, other sentences | F1, all sentences |")
    for name, sentences in found.items():
        print(f"| {name} | {f1(sentences - citances, gold - citances):.3f} | {f1(sentences, gold):.3f} |")


def f1(found: set[tuple[int, int]], gold: set[tuple[int, int]]) -> float:
    return 2 * len(found & gold) / (len(found) + len(gold))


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
    parts = {part.__name__: part for part in (lgbm, weak, contexts, ablation)}
    for name in sys.argv[1:] or parts:
        parts[name]()
        print()
