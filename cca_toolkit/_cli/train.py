import hashlib
import json
import shutil
from collections.abc import Sequence
from itertools import islice, product
from pathlib import Path
from statistics import mean, stdev
from typing import Any

import click

import cca_toolkit as cca
from cca_toolkit._cli import options
from cca_toolkit._cli.neural_options import neural_options
from cca_toolkit._errors import warn
from cca_toolkit._startup import import_model_libraries

_FEATURES_SHOWN = 10
_FREE_TO_CHANGE_ON_RESUMING = ("resume", "device", "accumulate", "as_json")


@click.command()
@click.argument("data", nargs=-1)
@click.option(
    "--model", type=click.Choice(["lgbm", "scibert"]), default="lgbm", show_default=True, help="The kind of model."
)
@click.option("--scheme", help="A name from `cca schemes`, or a scheme file. By default the data's own labels.")
@click.option(
    "--weak", metavar="FILE", help="Records from label-weak or a teacher, to learn from alone or beside DATA."
)
@click.option(
    "--clear-of", metavar="DATA", multiple=True, help="Leave out rows that nearly match this data's dev or test."
)
@options.rules
@click.option(
    "--seed",
    "seeds",
    metavar="N",
    type=click.IntRange(0, 2**31 - 1),
    multiple=True,
    default=[0],
    help="Repeat it for several runs.",
)
@click.option("--folds", metavar="K", type=click.IntRange(min=2), help="Cross-validate, then train on all the folds.")
@click.option(
    "--features",
    metavar="GROUP,...",
    help="Only these of ngrams, cues, section, form, neighbours, votes, chains and context.",
)
@click.option("--importances", is_flag=True, help="Show the features that matter most for each label.")
@click.option("--out", metavar="DIR", type=click.Path(path_type=Path), help="By default a new folder under runs/.")
@options.text_column
@options.label_column
@options.as_json
@click.option(
    "--variant", "variants", metavar="NAME", multiple=True, help="Such as seq-08. Repeat it for several runs."
)
@click.option("--task", type=click.Choice(["function", "context", "both"]), help="What to learn. By default function.")
@click.option(
    "--also", metavar="DATA", multiple=True, help="More data, with a head for its scheme. Repeat it for several."
)
@neural_options
@click.option("--resume", is_flag=True, help="Go on from where the same command was stopped.")
def train(
    data: tuple[str, ...],
    model: str,
    scheme: str | None,
    weak: str | None,
    clear_of: tuple[str, ...],
    rules: tuple[str, ...],
    seeds: tuple[int, ...],
    folds: int | None,
    features: str | None,
    importances: bool,
    out: Path | None,
    text_column: str | None,
    label_column: str | None,
    as_json: bool,
    variants: tuple[str, ...],
    task: str | None,
    also: tuple[str, ...],
    resume: bool,
    **neural: Any,
) -> None:
    """Train a model on labelled data and save it.

    DATA is a dataset name (jiang2021 by default, unless --weak is given) or a records file with labels; several are
    pooled. Data without splits is split 65/15/20, and `cca evaluate DATA --model DIR` then scores the test part.

    The options from --variant on are for --model scibert.
    """
    from cca_toolkit._runs import RUNS_FOLDER

    import_model_libraries()
    seeds, variants = tuple(dict.fromkeys(seeds)), tuple(dict.fromkeys(name.lower() for name in variants))
    settings = {name: value for name, value in neural.items() if value is not None}
    checkpoints = _checkpoint_folder(out.resolve().parent if out else RUNS_FOLDER)
    templates: list[str | cca.Model] = [model]
    if model == "scibert":
        if importances:
            raise cca.UsageError("--importances is for --model lgbm. Leave it out.")
        templates = list(_neural_models(variants, settings | {"checkpoints": checkpoints, "resume": resume}))
        if resume and not checkpoints.exists():
            warn("this command has left no checkpoint to resume, so it starts from the beginning.")
    elif settings or variants or resume:
        raise cca.UsageError("the options from --variant on are for --model scibert. Add that, or leave them out.")

    reached: dict[str, list[float]] = {}
    for template, seed in product(templates, seeds):
        trained = cca.train(
            data or None,
            model=template,
            scheme=scheme,
            weak=weak,
            also=also,
            clear_of=clear_of,
            task=task,
            rules=rules,
            seed=seed,
            folds=folds,
            features=None if features is None else features.replace(",", " ").split(),
            out=out if len(templates) * len(seeds) == 1 else None,
            text_column=text_column,
            label_column=label_column,
        )
        if trained.path_ is None:
            trained.save(_run_folder(trained, out, resume))
        _report(trained, f"{folds} folds" if folds else "dev", importances, as_json)
        if trained.dev_scores_:
            reached.setdefault(trained._settings().get("variant", ""), []).append(trained.dev_scores_["macro_f1"])
    shutil.rmtree(checkpoints, ignore_errors=True)
    if len(templates) * len(seeds) > 1 and not as_json:
        _summarise(reached)


def _neural_models(variants: Sequence[str], settings: dict[str, Any]) -> list["cca.Model"]:
    from cca_toolkit.neural import NeuralClassifier
    from cca_toolkit.neural._variants import variant_named

    # Looked up now, so that a slip in the last name does not show only hours later.
    names = [variant_named(name).name for name in variants]
    return [NeuralClassifier(variant=name, **settings) for name in names] or [NeuralClassifier(**settings)]


def _checkpoint_folder(parent: Path) -> Path:
    """Named for the command, so that it finds its own checkpoints again and removes no other's."""
    given = click.get_current_context().params
    same_run = sorted((name, str(value)) for name, value in given.items() if name not in _FREE_TO_CHANGE_ON_RESUMING)
    return parent / f".checkpoints-{hashlib.sha256(json.dumps(same_run).encode()).hexdigest()[:8]}"


def _run_folder(trained: "cca.Model", out: Path | None, resume: bool) -> Path:
    from cca_toolkit._models.folder import MANIFEST, ModelFolder
    from cca_toolkit._runs import RUNS_FOLDER, run_name, unused_run_folder

    name = run_name(trained)
    if variant := trained._settings().get("variant"):
        name = name.replace("-", f"-{variant}-", 1)
    if out is not None:
        return out / name
    # A run that was saved before the command was stopped is not saved a second time.
    for manifest in RUNS_FOLDER.glob(f"{name}*/{MANIFEST}") if resume else ():
        if ModelFolder.open(manifest.parent).manifest.fingerprint == trained._fingerprint():
            return manifest.parent
    return unused_run_folder(name)


def _summarise(reached: dict[str, list[float]]) -> None:
    from cca_toolkit._cli.tables import print_line

    for variant, scores in reached.items():
        spread = f"best {max(scores):.3f}, mean {mean(scores):.3f}, sd {stdev(scores):.3f}" if scores[1:] else ""
        heading = f"Macro-F1{f' of {variant}' if variant else ''}{' over the seeds' if spread else ''}"
        print_line(f"{heading}: {spread or f'{scores[0]:.3f}'}")


def _report(trained: "cca.Model", held_out: str, importances: bool, as_json: bool) -> None:
    from cca_toolkit._cli.score_tables import print_scores
    from cca_toolkit._cli.tables import print_line, print_table

    shares = trained.feature_importances() if importances else {}
    if as_json:
        run = {"path": str(trained.path_), "seed": trained.seed, "dev_scores": trained.dev_scores_}
        click.echo(json.dumps(run | ({"importances": shares} if importances else {})))
        return
    if trained.dev_scores_:
        print_line(f"Scores on {held_out}, scheme {trained.scheme_.name}, seed {trained.seed}", "bold")
        print_scores(trained.dev_scores_)
        print_line()
    if importances:
        rows = (
            [label if rank == 0 else "", feature, f"{share:.1%}"]
            for label, by_feature in shares.items()
            for rank, (feature, share) in enumerate(islice(by_feature.items(), _FEATURES_SHOWN))
        )
        print_table(["Label", "Feature", "Share of gain"], rows, numbers_from=2)
        print_line()
    print_line(f"Saved {trained.path_}")
