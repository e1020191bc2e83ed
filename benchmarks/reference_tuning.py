"""Tunes how mentions add up to a paper-level answer, on MultiCite's dev split.

    python benchmarks/reference_tuning.py [--model MODEL]

The choice belongs in the defaults of `Pooling`, in cca_toolkit/_references/pooling.py.
"""

import argparse
import math
from itertools import product

from cca_toolkit._references.evaluation import predict_pairs
from cca_toolkit._references.pooling import Pooling
from cca_toolkit._references.scoring import Pair, score_pairs
from cca_toolkit._sources import ReadingOptions

THRESHOLDS = (0.3, 0.4, 0.5, 0.6, 0.7)
CORROBORATIONS = (0.1, 0.15, 0.2, 0.25, 0.3, 0.4)
ANY_MENTION = Pooling(math.inf, math.inf)
# Far less than the sampling error of 252 pairs.
NEGLIGIBLE = 0.002


def with_few_mentions(pairs: list[Pair]) -> list[Pair]:
    """MultiCite has 9 mentions a pair. Runs of 2 and 3 of them stand for the references of ordinary papers."""
    return [pair[n : n + size] for size in (2, 3) for pair in pairs for n in range(0, len(pair) - size + 1, size)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", default="default")
    predicted = predict_pairs("multicite-1", "dev", "multicite", parser.parse_args().model, ReadingOptions())
    few = with_few_mentions(predicted.pairs)

    print(f"{predicted.model}\nthreshold  corroboration  answer F1  evidence F1  answer F1, 2-3 mentions")
    quality = {}
    for pooling in (ANY_MENTION, *(Pooling(*each) for each in product(THRESHOLDS, CORROBORATIONS))):
        whole, short = (score_pairs(pairs, predicted.scheme, pooling) for pairs in (predicted.pairs, few))
        quality[pooling] = (whole.answer_f1 + whole.evidence_f1 + short.answer_f1) / 3
        print(
            f"{pooling.threshold:9}  {pooling.corroboration:13}  {whole.answer_f1:9.3f}  {whole.evidence_f1:11.3f}  "
            f"{short.answer_f1:9.3f}{'  (in use)' * (pooling == Pooling())}"
        )
    best = max(quality, key=quality.__getitem__)
    print(f"Best by the mean of the three: {best}, {quality[best]:.4f}; in use: {quality.get(Pooling(), 0):.4f}")
    print("Keep the defaults." if quality[best] - quality.get(Pooling(), 0) < NEGLIGIBLE else "Change the defaults.")


if __name__ == "__main__":
    main()
