"""The learning curve as a picture."""

from collections.abc import Sequence
from io import BytesIO
from itertools import cycle

from cca_toolkit.neural._stored import Epoch


def plot_curve(curve: Sequence[Epoch]) -> bytes:
    from matplotlib.figure import Figure
    from matplotlib.ticker import MaxNLocator

    figure = Figure(figsize=(8, 3.2), layout="constrained")
    loss, dev = figure.subplots(1, 2)
    numbers = range(1, len(curve) + 1)
    loss.plot(numbers, [epoch.loss for epoch in curve], marker="o", color="black")
    lines = [
        dev.plot(numbers, [epoch.dev[head] for epoch in curve], marker=marker)[0]
        for head, marker in zip(curve[0].dev, cycle("osD^v"))
    ]
    if lines:
        # A scheme's name is the user's text, in which a dollar sign starts no formula.
        for text in dev.legend(lines, curve[0].dev).get_texts():
            text.set_parse_math(False)
    for axes, title in ((loss, "Training loss"), (dev, "Score on dev" if lines else "No dev split")):
        axes.set(title=title, xlabel="Epoch")
        axes.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
    picture = BytesIO()
    figure.savefig(picture, format="png", dpi=110)
    return picture.getvalue()
