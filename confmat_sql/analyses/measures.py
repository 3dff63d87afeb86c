"""Metrics and their intervals, added to cells."""

from collections.abc import Sequence
from functools import lru_cache, partial

import polars as pl

from confmat_sql.catalogue import intervals
from confmat_sql.catalogue.formulas import CELLS, substitute
from confmat_sql.catalogue.metric import Metric
from confmat_sql.catalogue.selection import Metrics, select_metrics
from confmat_sql.catalogue.to_polars import over_columns
from confmat_sql.errors import InputError, quoted

_ENDS = ("_low", "_high")


def measures(metrics: Metrics, confidence: float | None) -> list[Metric]:
    """The metrics asked for. Bad options are refused here, before any scan."""
    chosen = select_metrics(metrics)
    if confidence is not None:
        intervals.normal_quantile(confidence)
        names = {metric.name for metric in chosen}
        for name in names & {name + end for name in names for end in _ENDS}:
            raise InputError(f"{quoted(name)} is the name of an interval. Fix: rename the formula.")
    return chosen


def measured(
    cells: pl.DataFrame, metrics: Sequence[Metric], confidence: float | None = None
) -> pl.DataFrame:
    """`n`, the cells, `missing` and the metrics, each followed by its interval if one is asked."""
    columns = [pl.sum_horizontal(CELLS).alias("n"), pl.col(*CELLS, "missing")]
    if confidence is None:
        return cells.select(*columns, *(over_columns(m.over_cells).alias(m.name) for m in metrics))
    # Without weights, each row weighs 1.
    squares = {f"{cell}_squares": cell for cell in CELLS if f"{cell}_squares" not in cells.columns}
    cells = cells.with_columns(z=intervals.normal_quantile(confidence), **squares)
    for stage in _stages(tuple(metric.over_cells for metric in metrics)):
        cells = cells.with_columns(stage)
    for place, metric in enumerate(metrics):
        columns.append(over_columns(metric.over_cells).alias(metric.name))
        columns += [pl.col(f"m{place}{end}").alias(metric.name + end) for end in _ENDS]
    return cells.select(columns)


@lru_cache(maxsize=64)
def _stages(formulas: tuple[str, ...]) -> list[list[pl.Expr]]:
    own = [
        intervals.stages(formula, f"m{place}", partial(substitute, formula))
        for place, formula in enumerate(formulas)
    ]
    stages = [*([stage] for stage in intervals.SHARED), *zip(*own, strict=True)]
    return [
        [over_columns(formula).alias(name) for part in stage for name, formula in part.items()]
        for stage in stages
    ]
