"""Made-up labelled citations that a model can learn."""

import random

from cca_toolkit import Citation

THINGS = ["trap", "index", "sampler", "protocol", "tagger", "counter", "survey", "filter", "probe", "map"]
PLACES = ["pond", "marsh", "reef", "dune", "fen", "lagoon", "creek", "heath", "bog", "shore", "delta"]
WORDING = {
    "Tool": ["We use the {thing} of [{n}] in the {place}.", "For the {place} we applied the {thing} from [{n}]."],
    "Rival": ["Unlike [{n}], our {thing} covers the {place}.", "Our {place} {thing} differs from that of [{n}]."],
    "Lore": ["The {place} has long had a {thing} [{n}].", "Many a {thing} was lost in the {place} [{n}]."],
}
TOOL_AND_RIVAL = "We use the {thing} of [{n}] in the {place}, but our result differs."


def made_up(count, *, seed=0, multi_label=False):
    chance = random.Random(seed)
    kinds = [([label], templates) for label, templates in WORDING.items()]
    kinds += [(["Tool", "Rival"], [TOOL_AND_RIVAL])] * multi_label
    records = []
    for number in range(count):
        labels, templates = kinds[number % len(kinds)]
        words = {"thing": chance.choice(THINGS), "place": chance.choice(PLACES), "n": seed * 200 + number + 1}
        sentence = chance.choice(templates).format(**words)
        records.append(Citation(id=f"r{number}", paper=f"p{seed}-{number // 6}", sentence=sentence, labels=labels))
    return records
