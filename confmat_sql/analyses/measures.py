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
    """The rows in each cell, whatever they weigh. Stored sums of weights say only which are empty."""
    if "tp_rows" in cells.columns:
        return {cell: pl.col(f"{cell}_rows") for cell in CELLS}
    if cells["tp"].dtype.is_float():
        return {cell: pl.when(pl.col(cell) == 0).then(0) for cell in CELLS}
    return {cell: pl.col(cell) for cell in CELLS}


def with_complete_rows(cells: pl.DataFrame) -> pl.DataFrame:
    if "complete_rows" in cells.columns:
        return cells
    rows = pl.sum_horizontal(row_counts(cells).values(), ignore_nulls=False)
    return cells.with_columns(complete_rows=rows)


def measured(
    cells: pl.DataFrame, metrics: Sequence[Metric], confidence: float | None = None
) -> pl.DataFrame:
    """`n`, the cells, `missing` and the metrics, each followed by its interval if one is asked."""
    columns = [pl.sum_horizontal(CELLS).alias("n"), pl.col(*CELLS, "missing")]
    if any(metric.is_missing_rate for metric in metrics):
        cells = with_complete_rows(cells)
    if confidence is None:
        return cells.select(*columns, *(over_columns(m.over_cells).alias(m.name) for m in metrics))
    if "tp_squares" not in cells.columns:
        # Without weights, each row weighs 1. Stored sums of weights give no intervals.
        is_plain = cells["tp"].dtype.is_integer()
        cells = cells.with_columns(pl.when(is_plain).then(pl.col(CELLS)).name.suffix("_squares"))
    cells = cells.with_columns(z=intervals.normal_quantile(confidence))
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
