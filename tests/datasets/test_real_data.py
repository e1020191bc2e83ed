import json
import re
from collections import Counter

import pytest

from cca_toolkit._datasets import load_dataset

pytestmark = [pytest.mark.usefixtures("real_data"), pytest.mark.filterwarnings("error")]


@pytest.mark.parametrize(
    ("name", "rows", "classes"),
    [
        ("jiang2021", {"train": 2497, "dev": 582, "test": 775}, 11),
        ("multicite", {"train": 5491, "dev": 2447, "test": 3313}, 7),
        ("acl-arc", {"train": 1688, "dev": 114, "test": 139}, 6),
        ("acl-arc-paragraph", {"train": 1647, "test": 284}, 6),
        ("sdp-act", {"train": 3000}, 6),
        ("scicite", {"train": 8243, "dev": 916, "test": 1861}, 3),
    ],
)
def test_every_published_row_is_a_record_with_a_target(name, rows, classes):
    records = load_dataset(name)
    assert Counter(record.split for record in records) == rows
    assert len({record.id for record in records}) == len(records)
    assert len({label for record in records for label in record.labels}) == classes
    assert all(0 <= record.start < record.end <= len(record.sentence) for record in records)


@pytest.mark.parametrize("size", ["3", "7"])
def test_multicite_windows_agree_with_the_gold_contexts_and_lose_no_words(real_data, size):
    published = json.loads((real_data / f"multicite/classification_{size}_context/dev.json").read_bytes())
    windows = load_dataset(f"multicite-{size}", "dev")
    for row, window, gold in zip(published, windows, load_dataset("multicite", "dev"), strict=True):
        for field in ("id", "sentence", "start", "end", "labels", "extra"):
            assert getattr(window, field) == getattr(gold, field)
        assert 0 in window.gold_context
        text = " ".join([*window.before, window.sentence, *window.after])
        assert not re.search(r"</?cite>|-{20}|\*\*[A-Z ]+\*\*", text)
        given = re.sub("</?cite>", "", row["x"] if isinstance(row["x"], str) else " ".join(row["x"]))
        assert re.sub("[^a-z]", "", given) in re.sub("[^a-z]", "", text)
