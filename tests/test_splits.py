from collections import Counter, defaultdict

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

import cca_toolkit as cca
from cca_toolkit._splits import assign_folds, assign_splits
from tests.made_up import made_up


def sides(keys, parts):
    found = defaultdict(set)
    for key, part in zip(keys, parts, strict=True):
        found[key].add(part)
    return max(map(len, found.values()))


def test_shares_and_whole_papers():
    records = made_up(600)
    splits = assign_splits(records)
    assert Counter(splits) == {"train": 390, "dev": 90, "test": 120}
    assert sides([record.paper for record in records], splits) == 1


def test_row_order_does_not_matter():
    records = made_up(120)
    assert assign_splits(records[::-1]) == assign_splits(records)[::-1]


@pytest.mark.filterwarnings("ignore::cca_toolkit.CcaWarning")
@given(
    st.lists(st.tuples(st.integers(0, 30), st.sampled_from([None, *"abcdefgh"]), st.sampled_from("xyz")), min_size=3)
)
def test_a_sentence_is_never_on_two_sides_and_no_side_is_empty(rows):
    rows += [(31, None, "x"), (32, None, "y"), (33, None, "x")]
    records = [cca.Citation(sentence=f"Sentence {n}.", paper=paper, labels=[label]) for n, paper, label in rows]
    for parts in assign_splits(records), assign_folds(records, 3):
        assert sides([record.sentence for record in records], parts) == 1
        assert len(set(parts)) == 3


def test_a_rare_class_reaches_every_split():
    records = [replace(r, paper=None, labels=["Rare"] if n < 6 else r.labels) for n, r in enumerate(made_up(300))]
    assert set(assign_splits(records)[:6]) == {"train", "dev", "test"}


def test_one_paper_is_split_by_sentence():
    with pytest.warns(cca.CcaWarning, match="split by sentence"):
        assert len(set(assign_splits([replace(record, paper="only") for record in made_up(30)]))) == 3


def test_a_given_test_split_is_kept_and_dev_is_cut_from_train():
    records = [replace(record, split="test" if n < 30 else "train") for n, record in enumerate(made_up(180))]
    splits = assign_splits(records)
    assert set(splits[:30]) == {"test"}
    assert set(splits[30:]) == {"train", "dev"}
