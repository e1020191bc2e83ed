"""What the encoder is given to read."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cca_toolkit import Citation, Discourse, Reference
from cca_toolkit._targets import find_target
from cca_toolkit.neural._encoders import pretrained_encoder
from cca_toolkit.neural._marking import NO_CITATION, OTHER_WORK, SAME_WORK
from cca_toolkit.neural._passages import PassageMaker
from cca_toolkit.neural._variants import variant_named
from tests.tiny_encoders import tiny_bert, tiny_roberta

WINDOW = {"before": ["Far.", "Dune.", "Fen."], "after": ["Bog.", "Reef.", "Pond.", "Far."]}


@pytest.fixture(scope="module")
def bert():
    return pretrained_encoder(str(tiny_bert()))


def maker_of(encoder, variant, max_tokens=128):
    return PassageMaker(encoder.tokenizer, encoder.vocabulary, variant_named(variant), max_tokens)


def read(encoder, variant, sentence, max_tokens=128, **fields):
    """The tokens, with a star on the target's."""
    passage, target = maker_of(encoder, variant, max_tokens).passage(
        find_target(Citation(sentence=sentence, **fields))[0]
    )
    sequences = [list(map(encoder.tokenizer.id_to_token, sequence)) for sequence in passage.sequences]
    sequences[0][passage.targets[target]] += "*"
    return " | ".join(map(" ".join, sequences))


@pytest.mark.parametrize(
    ("variant", "expected"),
    [
        ("seq-01", "[CLS] dune . fen . we use CITSEG* . bog . reef . pond . [SEP]"),
        ("hie-01", "[CLS] dune . [SEP] fen . [SEP] we use CITSEG* . [SEP] bog . [SEP] reef . [SEP] pond . [SEP]"),
        ("cita-01", "[CLS] we use CITSEG* . [SEP]"),
        ("ni-cite", "[CLS]* we use [ 3 ] . [SEP]"),
        ("ni-cite-context", "[CLS]* we use [ 3 ] . [SEP] | [CLS] fen . [SEP] | [CLS] bog . [SEP]"),
        (
            "multicite",
            "[CLS] f ##a ##r . dune . fen . we use [CITE]* [ 3 ] [CITE] . bog . reef . pond . f ##a ##r . [SEP]",
        ),
    ],
)
def test_layouts(bert, variant, expected):
    assert read(bert, variant, "We use [3].", **WINDOW) == expected


@pytest.mark.parametrize(
    ("max_tokens", "expected"),
    [(7, "we use CITSEG* ."), (8, "we use CITSEG* . bog ."), (11, "fen . we use CITSEG* . bog .")],
)
def test_the_context_grows_right_then_left_by_whole_sentences(bert, max_tokens, expected):
    assert read(bert, "seq-01", "We use [3].", max_tokens, **WINDOW) == f"[CLS] {expected} [SEP]"


@pytest.mark.parametrize(
    ("before", "after", "expected"),
    [(40, 40, "fen fen CITSEG* bog bog"), (1, 40, "fen CITSEG* bog bog bog"), (40, 0, "fen fen fen fen CITSEG*")],
)
def test_a_citance_that_is_too_long_is_cut_around_the_target(bert, before, after, expected):
    sentence = "fen " * before + "[3]" + " bog" * after
    assert read(bert, "seq-01", sentence, 7, **WINDOW) == f"[CLS] {expected} [SEP]"


def test_our_variant_reads_only_the_openings_of_neighbours(bert):
    tokens = read(bert, "segment", "We use [3].", before=["fen " * 50], after=["bog " * 50, "reef " * 50]).split()
    assert [tokens.count(word) for word in ("fen", "bog", "reef")] == [16, 28, 12]


def test_the_segments_of_a_sentence_share_one_passage(bert):
    maker, sentence = maker_of(bert, "segment"), "Unlike [1], we use (Holt, 2004; Roy, 2001) [2]."
    spans = [(7, 10), (43, 46)]
    (one, first), (other, second) = (maker.passage(Citation(sentence=sentence, start=a, end=b)) for a, b in spans)
    assert one == other
    assert first != second


@pytest.mark.parametrize(
    ("sentence", "fields", "expected"),
    [
        ("We use #AUTHOR_TAG for CITSEG.", {}, "we use CITSEG* for CITSEG ."),
        ("We use <cite>the trap</cite> of [2].", {}, "we use the trap CITSEG* of CITSEG ."),
        ("We use the trap.", {}, "we use the trap . CITSEG*"),
        ("We use the trap12.", {"start": 15, "end": 17}, "we use the trap CITSEG* ."),
        ("We use holt.", {"start": 7, "end": 11, "references": [Reference(id="holt")]}, "we use CITSEG* ."),
        ("We use [12].", {"start": 9, "end": 9}, "we use CITSEG* ."),
        ("We use [SEP] of [3].", {"start": 16, "end": 19}, "we use [ s ##e ##p ] of CITSEG* ."),
    ],
)
def test_targets(bert, sentence, fields, expected):
    assert read(bert, "cita-01", sentence, **fields) == f"[CLS] {expected} [SEP]"


def test_the_tagger_is_told_what_neighbours_cite_and_where_the_section_ends(bert):
    record = Citation(
        before=["Roy (2004) set traps."],
        sentence="We use Holt (2004).",
        after=["Holt (2004) set more.", "Rain fell."],
        discourse=Discourse(section_span=(-1, 1)),
    )
    passage, target = maker_of(bert, "segment").passage(find_target(record)[0])
    before, _, after, beyond = passage.traits[target]
    assert (before, after) == (OTHER_WORK, SAME_WORK)
    assert beyond not in (NO_CITATION, OTHER_WORK, SAME_WORK)


def test_byte_level_words_keep_their_leading_space():
    assert read(pretrained_encoder(str(tiny_roberta())), "cita-01", "We use [3] in the fen", 64) == (
        "<s> ĠWe Ġuse CITSEG* Ġin Ġthe Ġfen </s>"
    )


def test_a_cased_vocabulary_without_settings_keeps_its_case():
    assert read(pretrained_encoder(str(tiny_bert(cased=True))), "cita-01", "We use [3]") == "[CLS] We use CITSEG* [SEP]"


TEXT = st.lists(st.sampled_from(["fen", " ", "[3]", "(Holt, 2004)", "CITSEG", "\ud800", "\0", "é", "\n", "."])).map(
    "".join
)


@given(
    sentence=TEXT,
    neighbours=st.lists(TEXT, max_size=4),
    cuts=st.tuples(st.floats(0, 1), st.floats(0, 1)),
    variant=st.sampled_from(["segment", "seq-01", "hie-01", "multicite"]),
)
def test_any_record_fits_the_limit_and_keeps_its_target(bert, sentence, neighbours, cuts, variant):
    start, end = sorted(int(cut * len(sentence)) for cut in cuts)
    record = Citation(before=neighbours[:2], sentence=sentence, after=neighbours[2:], start=start, end=end)
    passage, target = maker_of(bert, variant, 16).passage(record)
    (tokens,) = passage.sequences
    assert len(tokens) == len(passage.sentence_of) <= 16
    assert tokens[passage.targets[target]] in (bert.vocabulary.citseg, bert.vocabulary.cite)
    assert passage.offsets[passage.sentence_of[passage.targets[target]]] == 0
