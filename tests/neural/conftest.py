import random

import pytest
from msgspec.structs import replace

from tests.made_up import PLACES, THINGS, made_up


@pytest.fixture(scope="session")
def windows():
    """Makes labelled rows in which a neighbour is context exactly if it begins with "It"."""

    def make(count, seed=0):
        chance = random.Random(seed)

        def neighbour():
            thing, place = chance.choice(THINGS), chance.choice(PLACES)
            return chance.choice([f"It works well in the {place}.", f"Rain fell in the {thing}.", "Many were lost."])

        records = []
        for record in made_up(count, seed=seed):
            sentences = {offset: neighbour() for offset in (-1, 1, 2)}
            context = sorted([0, *(offset for offset, text in sentences.items() if text.startswith("It"))])
            before, after = [sentences[-1]], [sentences[1], sentences[2]]
            records.append(replace(record, before=before, after=after, gold_context=context))
        return records

    return make
