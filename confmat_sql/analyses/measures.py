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


def measures(
    metrics: Metrics, confidence: float | None = None, beside: Sequence[str] = ()
) -> list[Metric]:
    """The metrics to stand `beside` some other columns. Bad options are refused before any scan."""
    chosen = select_metrics(metrics)
    taken = set(beside)
    if confidence is not None:
        intervals.normal_quantile(confidence)
        taken |= {metric.name + end for metric in chosen for end in _ENDS}
    for metric in chosen:
        if metric.name in taken:
            raise InputError(
                f"The result has a column {quoted(metric.name)}. Fix: rename the formula."
            )
    return chosen


def row_counts(cells: pl.DataFrame) -> dict[str, pl.Expr]:
    """The rows in each cell, whatever they weigh."""
    return {cell: pl.col(f"{cell}_rows" if "tp_rows" in cells.columns else cell) for cell in CELLS}


def missing_as_cells(cells: pl.DataFrame) -> pl.DataFrame:
    """The cells that `MISSING_RATE` reads."""
    complete = pl.sum_horizontal(row_counts(cells).values())
    return cells.select("missing", tp="missing", fn=complete, fp=0, tn=0)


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
