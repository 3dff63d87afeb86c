"""A subcommand for each table function."""

from collections.abc import Callable
from typing import Any

import click
import polars as pl

import confmat_sql as cm
from confmat_sql.cli import options
from confmat_sql.reporting.tables import FORMATS

COMMANDS: list[click.Command] = []


def _add(function: Callable[..., pl.DataFrame], example: str, *own: Callable[[Any], Any]) -> None:
    name = function.__name__.replace("_", "-")
    summary = (function.__doc__ or "").split("\n")[0].replace("`", "")

    @click.command(name, help=summary, epilog=f"\b\nExample:\n  confmat {name} {example}")
    @click.argument("source")
    @options.combined(*own, options.by, options.reading)
    @click.option("--format", "format_", type=click.Choice(list(FORMATS)), default="table")
    def command(source: str, format_: str, **given: Any) -> None:
        engine = options.engine(source, given)
        by = [key for keys in options.groupings(engine, given) for key in keys]
        arguments = {name: value for name, value in given.items() if value is not None}
        result = function(engine, by=list(dict.fromkeys(by)), **arguments)
        click.echo(FORMATS[format_](result), nl=False, color=True)

    COMMANDS.append(command)


_TWO_CLASS = options.combined(options.actual, options.prediction, options.classes, options.weights)
_SCORED = options.combined(options.actual, options.score, options.classes, options.weights)
_MULTICLASS = options.combined(
    options.actual, options.predicted, options.weights, options.ignore_case
)

_add(
    cm.evaluate,
    "predictions.csv --actual label --predicted pred --by region --format csv",
    _TWO_CLASS,
    options.metrics,
    options.confidence,
    options.total,
)
_add(
    cm.from_counts,
    "'counts/*.parquet' --by day:month",
    options.metrics,
    options.confidence,
    options.total,
)
_add(
    cm.imbalance,
    "predictions.parquet --actual label --predicted pred --by region",
    _TWO_CLASS,
    click.option("--prevalence", type=float, help="To adjust to. [default: the whole table's]"),
    options.confidence,
)
_add(
    cm.explain,
    "predictions.parquet --actual label --predicted pred --by region --reference EU",
    _TWO_CLASS,
    options.metrics,
    click.option(
        "--reference",
        metavar="KEY",
        multiple=True,
        callback=lambda _context, _option, key: key or None,
        help="The segment to compare with, once per key. [default: the whole table]",
    ),
)
_add(
    cm.sweep,
    "predictions.parquet --actual label --score score --thresholds 0.1,0.5,0.9",
    _SCORED,
    click.option(
        "--thresholds",
        metavar="COUNT|LIST|all",
        callback=options.thresholds,
        help="A count, numbers separated by commas, or all. [default: 101]",
    ),
    click.option("--spacing", type=click.Choice(["even", "quantile"]), help="Of a count."),
    options.metrics,
)
_add(
    cm.best_threshold,
    'predictions.parquet --actual label --score score --maximize recall --require "precision >= 0.9"',
    _SCORED,
    click.option("--maximize", metavar="FORMULA", help="A metric, or a formula."),
    click.option("--minimize", metavar="FORMULA", help='Such as "5*fp + 100*fn".'),
    options.require,
    options.metrics,
)
_add(cm.auc, "predictions.parquet --actual label --score score", _SCORED, options.confidence)
_add(
    cm.matrix,
    "animals.csv --actual species --predicted guess --wide",
    _MULTICLASS,
    click.option(
        "--normalize", type=click.Choice(["actual", "predicted", "all"]), help="Add shares."
    ),
    click.option("--wide", is_flag=True, help="The square table."),
)
_add(
    cm.per_class,
    "animals.csv --actual species --predicted guess",
    _MULTICLASS,
    options.metrics,
    options.confidence,
)
_add(
    cm.average,
    "animals.csv --actual species --predicted guess --how weighted --by camera",
    _MULTICLASS,
    click.option(
        "--how", type=click.Choice(["macro", "weighted", "micro"]), help="[default: macro]"
    ),
    options.metrics,
    click.option(
        "--labels",
        metavar="CLASSES",
        multiple=True,
        callback=options.items,
        help="Those to average.",
    ),
)
