import json
from pathlib import Path
from typing import Any

import click

from cca_toolkit._cli import options
from cca_toolkit._startup import import_model_libraries


@click.command()
@click.argument("runs", metavar="[RUN]...", nargs=-1)
@click.option("--method", type=click.Choice(["vote", "stack", "per-class"]), help="By default stack.")
@click.option("--target", metavar="CLASS", help="Choose for this label's F1 rather than for all labels.")
@click.option("--min-precision", metavar="SHARE", type=float, help="Aim at this precision for the target.")
@click.option("--min-recall", metavar="SHARE", type=float, help="Aim at this recall for the target.")
@click.option("--scheme", help="By default that of the newest run, or the finest that the named runs can all give.")
@click.option("--top", metavar="T", type=int, default=20, show_default=True, help="Consider only the T best runs.")
@click.option("--soft", is_flag=True, help="Vote with scores rather than labels.")
@click.option("--diverse", is_flag=True, help="In a vote, prefer runs that make different mistakes.")
@click.option("--out", metavar="DIR", type=click.Path(path_type=Path), help="By default a new folder under runs/.")
@options.as_json
def ensemble(runs: tuple[str, ...], as_json: bool, **settings: Any) -> None:
    """Combine runs into one model with calibrated scores, and save it.

    RUN is a folder from `cca train` or `cca label-weak`, or a folder of those. By default the runs under runs/ that
    share the newest one's data are taken. A single run is only calibrated.
    """
    import_model_libraries()
    from cca_toolkit._cli.ensemble_tables import print_ensemble
    from cca_toolkit._cli.tables import print_line
    from cca_toolkit._ensembling import ensemble as combine
    from cca_toolkit._runs import run_name, unused_run_folder

    model = combine(runs or None, **settings)
    if model.path_ is None:
        model.save(unused_run_folder(run_name(model) if model._run.data else model._kind))
    if as_json:
        click.echo(json.dumps({"path": str(model.path_), **model.report_, "dev_scores": model.dev_scores_}))
    else:
        print_ensemble(model.report_, model.dev_scores_ or {})
        print_line(f"Saved {model.path_}")
