"""A colour and a written tag for each label, so that neither has to be told by colour."""

from itertools import chain, cycle
from typing import NamedTuple

from cca_toolkit._schemes import Scheme, load_scheme

# Okabe and Ito's colours, which stay apart under the common kinds of colour blindness. Grey is for no special function.
_BY_MULTICITE_LABEL = {
    "Background": "#8a8f98",
    "Motivation": "#e69f00",
    "Uses": "#0072b2",
    "Extends": "#009e73",
    "Similarities": "#56b4e9",
    "Differences": "#cc79a7",
    "FutureWork": "#d6c700",
}
_FURTHER_COLOURS = ("#d55e00", "#7b52c7", "#8c6d31", "#882255", "#44aa99", "#332288", "#999933")
_TAG_LENGTH = 3


class LabelStyle(NamedTuple):
    colour: str
    tag: str
    definition: str


class LabelStyles(dict[str, LabelStyle]):
    """Labels that mean the same have the same colour in every scheme."""

    def add(self, scheme: Scheme) -> None:
        if not (new := [label for label in scheme.labels if label.name not in self]):
            return
        multicite, names = load_scheme("multicite"), {*self, *scheme.names}
        fixed = {name: _BY_MULTICITE_LABEL[multicite.resolve(name)] for name in names if name in multicite}
        taken = {*fixed.values(), *(style.colour for style in self.values())}
        everything = [*_FURTHER_COLOURS, *_BY_MULTICITE_LABEL.values()]
        free = chain((colour for colour in everything if colour not in taken), cycle(everything))
        for label in new:
            start = label.name[:_TAG_LENGTH]
            is_ambiguous = any(name != label.name and name.startswith(start) for name in names)
            tag = label.name if is_ambiguous else start
            self[label.name] = LabelStyle(fixed.get(label.name) or next(free), tag, label.definition)
