import json
from itertools import islice
from pathlib import Path
from statistics import mean, stdev

import click

import cca_toolkit as cca
from cca_toolkit._cli import options
from cca_toolkit._cli.startup import import_model_libraries

_FEATURES_SHOWN = 10


@click.command()
@click.argument("data", required=False)
@click.option("--model", type=click.Choice(["lgbm"]), default="lgbm", show_default=True, help="The kind of model.")
@click.option("--scheme", help="A name from `cca schemes`, or a scheme file. By default the data's own labels.")
@click.option("--weak", metavar="FILE", help="Records from label-weak, to learn from alone or beside DATA.")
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
def train(
    data: str | None,
    model: str,
    scheme: str | None,
    weak: str | None,
    rules: tuple[str, ...],
    seeds: tuple[int, ...],
    folds: int | None,
    features: str | None,
    importances: bool,
    out: Path | None,
    text_column: str | None,
    label_column: str | None,
    as_json: bool,
) -> None:
    """Train a model on labelled data and save it.

    DATA is a dataset name (jiang2021 by default, unless --weak is given) or a records file with labels. Data without
    splits is split 65/15/20, and `cca evaluate DATA --model DIR` then scores the test part.
    """
    from cca_toolkit._cli.tables import print_line
    from cca_toolkit._runs import run_name, unused_run_folder

    import_model_libraries()
    seeds = tuple(dict.fromkeys(seeds))
    reached = []
    for seed in seeds:
        trained = cca.train(
            data,
            model=model,
            scheme=scheme,
            weak=weak,
            rules=rules,
            seed=seed,
            folds=folds,
            features=None if features is None else features.replace(",", " ").split(),
            out=out if len(seeds) == 1 else None,
            text_column=text_column,
            label_column=label_column,
        )
        if trained.path_ is None:
            trained.save(out / run_name(trained) if out else unused_run_folder(run_name(trained)))
        _report(trained, f"{folds} folds" if folds else "dev", importances, as_json)
        reached += [trained.dev_scores_["macro_f1"]] if trained.dev_scores_ else []
    if len(reached) > 1 and not as_json:
        print_line(
            f"Macro-F1 over the seeds: best {max(reached):.3f}, mean {mean(reached):.3f}, sd {stdev(reached):.3f}"
        )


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
