"""How often an audit's 95% intervals hold the truth, on corpora whose labels are all known.

CCA_DATA=FOLDER python benchmarks/audit_coverage.py [--rows 100 300] [--draws 300]

Each corpus is a dev split with the predictions of `--model fast`, and the people's labels fill in each sheet. The
script also says how often the model is wrong in the rows that `--uncertain` picks.
"""

import argparse
from collections import Counter
from statistics import mean

import cca_toolkit as cca
from cca_toolkit._sheets import draw_audit, pick_uncertain, score_audit


def report_coverage(name: str, corpus: list[cca.Citation], rows: int, draws: int) -> None:
    true = Counter(label for record in corpus for label in record.labels)
    right = Counter(label for record in corpus for label in record.labels if label in record.predicted)
    held = {"count": {}, "precision": {}}
    widths = []
    for seed in range(draws):
        for label, each in score_audit(draw_audit(corpus, rows, seed=seed)).per_class.items():
            held["count"].setdefault(label, []).append(holds(each.count, true[label]))
            if each.precision:
                held["precision"].setdefault(label, []).append(holds(each.precision, right[label] / each.predicted))
                widths.append(each.precision.high - each.precision.low)
    shares = {measure: [mean(times) for times in by_label.values()] for measure, by_label in held.items()}
    covered = "; ".join(f"{measure} {mean(each):.3f} (worst label {min(each):.3f})" for measure, each in shares.items())
    print(f"{name}, {rows} of {len(corpus)} rows: {covered}; precision's interval is {mean(widths):.2f} wide")


def holds(estimate: tuple[float, float, float], truth: float) -> bool:
    return estimate[1] - 1e-9 <= truth <= estimate[2] + 1e-9


def report_uncertain(name: str, corpus: list[cca.Citation], rows: int) -> None:
    is_wrong = {record.id: set(record.labels) != set(record.predicted) for record in corpus}
    unlabelled = [
        cca.Citation(id=record.id, sentence=record.sentence, predicted=record.predicted, scores=record.scores)
        for record in corpus
    ]
    among_picked = mean(is_wrong[record.id] for record in pick_uncertain(unlabelled, rows))
    print(f"{name}: wrong in {among_picked:.2f} of the {rows} most uncertain, {mean(is_wrong.values()):.2f} of all")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--rows", type=int, nargs="+", default=[100, 300])
    parser.add_argument("--draws", type=int, default=300)
    arguments = parser.parse_args()
    for name in ("multicite-1", "jiang2021"):
        predicted = cca.predict(name, split="dev", model="fast")
        corpus = [record for record in predicted if record.labels and record.sentence.strip()]
        for rows in arguments.rows:
            report_coverage(name, corpus, rows, arguments.draws)
        report_uncertain(name, corpus, arguments.rows[0])


if __name__ == "__main__":
    main()
