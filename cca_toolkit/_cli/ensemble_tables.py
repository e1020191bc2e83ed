"""An ensemble's report as tables."""

from collections.abc import Mapping
from typing import Any

from cca_toolkit._cli.score_tables import print_scores
from cca_toolkit._cli.tables import print_line, print_table
from cca_toolkit.ensembles._report import MET, NOT_MET, OUT_OF_REACH

_TARGET_MEASURES = {"precision": "Precision", "recall": "Recall", "f1": "F1"}
_OUTCOMES = {
    MET: "met",
    NOT_MET: "not met: a threshold meets it on the rows that it is chosen on, but not on others",
    OUT_OF_REACH: "out of reach: no threshold meets it, and the nearest is kept",
}


def print_ensemble(report: Mapping[str, Any], dev_scores: Mapping[str, Any]) -> None:
    print_line(f"Ensemble ({report['method']}), scheme {report['scheme']}, cross-fitted on held-out rows", "bold")
    print_scores(dev_scores)
    print_line()
    rows = [[run["name"], run["kind"], _part(run), *_overall(run)] for run in report["runs"]]
    rows.append(["Ensemble", "", "", *_overall(report["ensemble"])])
    print_table(["Run", "Kind", "Member", "Macro-F1", "Strict", "Calibration error"], rows, numbers_from=3)
    if len(members := [run["name"] for run in report["runs"] if run["member"]]) == 1:
        print_line(f"The only member is {members[0]}, so the ensemble is that run with calibrated scores.")
    print_line()
    if report["target"]:
        _print_target(report)
        print_line()


def _print_target(report: Mapping[str, Any]) -> None:
    best, own = report["runs"][0], report["ensemble"]["target"]
    rows = (
        [title, *(_with_interval(each[measure], each[f"{measure}_interval"]) for measure in _TARGET_MEASURES)]
        for title, each in (("Ensemble", own), (f"Best single run: {best['name']}", best["target"]))
    )
    title = f"{report['target']}, {own['support']} rows (95% intervals)"
    print_table([title, *_TARGET_MEASURES.values()], rows, numbers_from=1)
    if report["threshold"] is not None:
        print_line(f"{report['target']} is given from a score of {report['threshold']:.2f}.")
    if goal := report["goal"]:
        aims = {measure: goal[measure] for measure in ("precision", "recall") if goal[measure] is not None}
        is_unsure = goal["outcome"] == MET and any(own[f"{name}_interval"][0] < aim for name, aim in aims.items())
        listed = " and ".join(f"{name} {aim:g}" for name, aim in aims.items())
        caveat = ", though the interval reaches below it" * is_unsure
        print_line(f"The goal of {listed} is {_OUTCOMES[goal['outcome']]}{caveat}.")


def _part(run: Mapping[str, Any]) -> str:
    if "weight" in run:
        return f"weight {run['weight']:.2f}"
    return ", ".join(run.get("labels", ["yes" if run["member"] else "no"]))


def _overall(standing: Mapping[str, Any]) -> list[str]:
    macro_f1 = _with_interval(standing["macro_f1"], standing["intervals"]["macro_f1"])
    return [macro_f1, f"{standing['strict']:.3f}", f"{standing['calibration_error']:.3f}"]


def _with_interval(value: float, bounds: tuple[float, float]) -> str:
    return f"{value:.3f} ({bounds[0]:.2f}-{bounds[1]:.2f})"
