import shutil
import subprocess
import sys

import pytest

import cca_toolkit as cca
from cca_toolkit._model_loading import BUNDLED_FOLDER


def by_wording(citations, words):
    return next(citation for citation in citations if words in citation.sentence)


@pytest.mark.parametrize(
    ("scheme", "expected"),
    [
        (None, ["Background", "Uses", "Extends", "Differences", "FutureWork"]),
        ("jiang11", ["Neutral", "Usage", "Basis", "CoCoGM", "Future"]),
        ("jurgens6", ["Background", "Uses", "Extends", "CompareOrContrast", "Future"]),
    ],
)
def test_the_example_paper(example_paper, scheme, expected):
    citations = cca.analyze(example_paper, scheme=scheme)
    wordings = ["glow from dusk", "We used", "We extend", "In contrast to", "In future work"]
    assert [by_wording(citations, words).predicted[0] for words in wordings] == expected


def test_evidence_and_model_name(example_paper):
    used = by_wording(cca.analyze(example_paper), "We used")
    assert ("use.first_person", "We used", 0, 7) in [(cue.rule, cue.text, cue.start, cue.end) for cue in used.cues]
    assert used.model.startswith("default@")


@pytest.mark.parametrize("suffix", ["jsonl", "csv", "xlsx"])
def test_extract_then_predict_equals_analyze(example_paper, tmp_path, suffix):
    cca.write_records(cca.extract(example_paper), tmp_path / f"records.{suffix}")
    assert cca.predict(tmp_path / f"records.{suffix}") == cca.analyze(example_paper)


def test_analyze_keeps_saved_work_and_predict_keeps_only_labels(example_paper):
    saved = cca.analyze(example_paper)
    saved[0].predicted, saved[0].labels = ["Extends"], ["mine"]
    assert cca.analyze(saved) == saved
    with pytest.warns(cca.CcaWarning, match="saved predictions of another scheme"):
        assert cca.analyze(saved, scheme="scicite") == saved
    again = cca.predict(saved)[0]
    assert (again.predicted, again.labels, saved[0].predicted) == (["Background"], ["mine"], ["Extends"])


def test_scores_add_up_to_a_coarser_scheme(example_paper):
    fine, coarse = (cca.analyze(example_paper, scheme=scheme)[0].scores for scheme in ("jiang11", "jiang7"))
    assert coarse["Background"] == pytest.approx(fine["Neutral"] + fine["CoCoXY"] + fine["Weakness"], abs=1e-3)


def test_a_scheme_that_the_model_cannot_give(example_paper):
    with pytest.raises(cca.UsageError, match="cannot give teufel13. It can give multicite, jiang11"):
        cca.analyze(example_paper, scheme="teufel13")
    with pytest.raises(cca.UsageError, match="cannot give jiang7. It can give multicite.$"):
        cca.analyze(example_paper, scheme="jiang7", model=cca.load_model())


def test_papers_are_named_below_the_input_root(example_paper, tmp_path):
    for folder in ("soil", "sea"):
        (tmp_path / folder).mkdir()
        shutil.copy(example_paper, tmp_path / folder / "fulltext.xml")
    for source in tmp_path, [*sorted(tmp_path.glob("*/*.xml")), tmp_path / "sea" / "fulltext.xml"]:
        ids = [citation.id for citation in cca.extract(source)]
        assert [each for each in ids if each.endswith("#1")] == ["sea/fulltext.xml#1", "soil/fulltext.xml#1"]


def test_a_bad_file_raises_unless_errors_are_collected(example_paper, tmp_path):
    papers = [tmp_path / "gone.xml", example_paper]
    with pytest.raises(cca.InputError, match="gone.xml"):
        cca.extract(papers)
    errors = []
    assert len(cca.extract(papers, on_error=errors.append)) == len(cca.extract(example_paper))
    assert len(errors) == 1


@pytest.mark.parametrize(
    ("labels", "scheme"),
    [(["method", "background"], "scicite"), (["Usage", "CoCoGM"], "jiang11"), (["PUse", "CoCo-"], "jiang11")],
)
def test_evaluation_finds_the_scheme_of_a_users_labels(labels, scheme):
    records = [cca.Citation(sentence="We use the corer of [3].", labels=[label]) for label in labels]
    assert (cca.evaluate(records).scheme, cca.evaluate(records).strict) == (scheme, 0.5)


def test_support_is_left_out_of_jiang10_with_a_note():
    records = [cca.Citation(sentence="We use [3].", labels=[n], label_scheme="jiang11") for n in ("Usage", "Support")]
    evaluation = cca.evaluate(records, scheme="jiang10")
    assert evaluation.rows == 1
    assert "not comparable" in evaluation.notes[0]


def test_public_names_resolve_and_none_is_imported_early():
    assert all(getattr(cca, name).__name__ == name for name in cca.__all__)
    check = "import sys, cca_toolkit._cli; print({'numpy', 'spacy', 'lxml', 'rich', 'msgspec'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", check], text=True).strip() == "set()"


def test_bundled_models_fit_their_budget():
    assert 100_000 < sum(file.stat().st_size for file in BUNDLED_FOLDER.rglob("*") if file.is_file()) <= 8_000_000


@pytest.mark.filterwarnings("ignore::cca_toolkit.CcaWarning")
@pytest.mark.parametrize(("data", "scheme"), [("multicite", "multicite"), ("jiang2021", "jiang11"), ("scicite",) * 2])
def test_bundled_cards_state_what_the_models_score(real_data, data, scheme):
    stated = cca.load_model("fast", scheme)._run.test_scores[data]
    measured = cca.evaluate(data, model="fast").to_dict()
    assert {name: measured[name] for name in stated} == pytest.approx(stated, abs=0.002)
