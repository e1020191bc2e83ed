from importlib.resources import files

import pytest

import cca_toolkit as cca
from cca_toolkit._schemes import BUILTIN_SCHEMES, scheme_of_labels, schemes_scored_by

OWN = """
name: verdicts
labels:
  - {name: "Yes", aliases: [agrees]}
  - {name: No}
mappings:
  scicite:
    labels: {agrees: result, no: ""}
"""


@pytest.mark.parametrize(
    ("name", "count"),
    {"multicite": 7, "teufel13": 13, "jiang11": 11, "jiang10": 10, "jiang9": 9, "jiang8": 8, "jiang7": 7}.items(),
)
def test_sizes(name, count):
    assert len(cca.load_scheme(name).names) == count


@pytest.mark.parametrize("name", BUILTIN_SCHEMES)
def test_builtin_schemes_pass_the_checks_on_users_files(name):
    scheme = cca.load_scheme(name)
    assert cca.load_scheme(files("cca_toolkit._schemes") / "builtin" / f"{name}.yaml") == scheme
    assert all(label.definition and label.cito for label in scheme.labels)
    assert all(mapping.lossy for mapping in scheme.mappings.values() if "" in mapping.labels.values())


@pytest.mark.parametrize(
    ("scheme", "typed", "label"),
    [
        ("jurgens6", "basis", "Extends"),
        ("multicite", "future_work", "FutureWork"),
        ("multicite", " Future work ", "FutureWork"),
        ("jurgens6", "compare-or-contrast", "CompareOrContrast"),
        ("teufel13", "coco-", "CoCo-"),
    ],
)
def test_names_match_in_any_case_and_by_alias(scheme, typed, label):
    assert cca.load_scheme(scheme).resolve(typed) == label


@pytest.mark.parametrize(
    ("label", "target", "expected"),
    [
        ("Weakness", "jiang7", ["Background"]),
        ("Weakness", "jurgens6", ["CompareOrContrast"]),
        ("Support", "jiang7", ["Similar"]),
        ("Support", "jiang10", []),
        ("CoCoXY", "jiang9", ["Neutral"]),
        ("CoCoRes", "jiang8", ["Comparison"]),
    ],
)
def test_mappings_are_direct(label, target, expected):
    assert cca.load_scheme("jiang11").convert([label], cca.load_scheme(target)) == expected


def test_a_missing_mapping_lists_those_there_are():
    with pytest.raises(cca.InputError, match="jurgens6 labels do not map to jiang11.*jurgens6, scicite"):
        cca.load_scheme("jurgens6").convert(["Uses"], cca.load_scheme("jiang11"))


def test_scores_add_up_only_between_single_label_schemes():
    assert schemes_scored_by(cca.load_scheme("multicite")) == ["multicite"]
    assert "multicite" not in schemes_scored_by(cca.load_scheme("jiang11"))


def test_own_scheme_file(tmp_path):
    (tmp_path / "own.yaml").write_text(OWN, encoding="utf-16")
    scheme = cca.load_scheme(tmp_path / "own.yaml")
    assert scheme.names == ["Yes", "No"]
    assert scheme.convert(["YES", "No"], cca.load_scheme("scicite")) == ["Result"]


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("{name: No}", "{name: Agrees}", "'Agrees' names two labels"),
        (', no: ""', "", "lacks No"),
        ("result", "outcome", "Use one of Background, Method, Result"),
        ("name: verdicts", "name: scicite", "built-in scheme"),
        ("name: verdicts", "format: 2", "Upgrade"),
        ("name: verdicts", "title: verdicts", "unknown field `title`"),
        ("[agrees]}", "[agrees}", "line 4"),
    ],
)
def test_broken_scheme_file(tmp_path, old, new, cause):
    (tmp_path / "own.yaml").write_text(OWN.replace(old, new))
    with pytest.raises(cca.InputError, match=f"own.yaml.*{cause}"):
        cca.load_scheme(tmp_path / "own.yaml")


def test_scheme_from_labels():
    assert scheme_of_labels([["method"], ["RESULT"], ["Background"]]).name == "scicite"
    own = scheme_of_labels([["tool"], ["Tool"], ["Tool", "Data"]])
    assert (own.name, own.names, own.multi_label) == ("custom", ["Data", "Tool"], True)
