"""The confusion matrix as a picture."""

from pathlib import Path

from cca_toolkit._errors import UsageError
from cca_toolkit._evaluation.result import Evaluation
from cca_toolkit._writing import whole_file

_FORMATS = (".png", ".svg", ".pdf")


def check_plot_format(path: Path) -> None:
    if path.suffix.lower() not in _FORMATS:
        raise UsageError(f"{path}: the suffix picks the picture's format. End the name in {', '.join(_FORMATS)}.")


def plot_confusion(evaluation: Evaluation, path: Path) -> None:
    """Cells are shaded by their share of the row, so that small classes can be read too."""
    import numpy as np
    from matplotlib.figure import Figure

    check_plot_format(path)
    labels, counts = evaluation.confusion.labels, np.array(evaluation.confusion.counts)
    shares = counts / np.maximum(counts.sum(axis=1, keepdims=True), 1)
    side = 3 + 0.45 * len(labels)
    figure = Figure(figsize=(side, side), layout="constrained")
    axes = figure.subplots()
    axes.imshow(shares, cmap="Blues", vmin=0, vmax=1)
    for (row, column), count in np.ndenumerate(counts):
        colour = "white" if shares[row, column] > 0.55 else "black"
        axes.text(column, row, str(count) if count else "", ha="center", va="center", color=colour)
    # Labels are the user's text, in which a dollar sign starts no formula.
    axes.set_xticks(range(len(labels)), labels, rotation=45, ha="right", parse_math=False)
    axes.set_yticks(range(len(labels)), labels, parse_math=False)
    axes.set(xlabel="Predicted", ylabel="Gold")
    axes.set_title(f"{evaluation.scheme}: macro-F1 {evaluation.macro_f1:.3f}", parse_math=False)
    with whole_file(path) as partial:
        figure.savefig(partial, format=path.suffix[1:].lower(), dpi=150)
