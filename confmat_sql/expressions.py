"""Polars expressions for the cells, for several metrics at once, and for thresholds."""

import math

import polars as pl

from confmat_sql.catalogue import to_polars
from confmat_sql.catalogue.aggregates import Column, Rows, aggregate, meets, require_numbers
from confmat_sql.catalogue.formulas import CELLS
from confmat_sql.catalogue.metric import MISSING_RATE
from confmat_sql.catalogue.selection import Metrics, select_metrics
from confmat_sql.errors import InputError


def tp(actual: Column, predicted: Column, *, weight: Column | None = None) -> pl.Expr:
    """True positives: actually positive, and flagged."""
    return _cell("tp", actual, predicted, weight)


def fn(actual: Column, predicted: Column, *, weight: Column | None = None) -> pl.Expr:
    """False negatives: actually positive, and missed."""
    return _cell("fn", actual, predicted, weight)


def fp(actual: Column, predicted: Column, *, weight: Column | None = None) -> pl.Expr:
    """False positives: actually negative, and flagged."""
    return _cell("fp", actual, predicted, weight)


def tn(actual: Column, predicted: Column, *, weight: Column | None = None) -> pl.Expr:
    """True negatives: actually negative, and cleared."""
    return _cell("tn", actual, predicted, weight)


def counts(actual: Column, predicted: Column, *, weight: Column | None = None) -> pl.Expr:
    """A struct `counts` of `tp, fn, fp, tn, missing`."""
    return aggregate(actual, predicted, weight, _counts).alias("counts")


def metrics(
    actual: Column, predicted: Column, *, weight: Column | None = None, metrics: Metrics = None
) -> pl.Expr:
    """A struct `metrics` with the columns of `evaluate`: `n`, the cells, `missing`, the metrics."""
    field = pl.element().struct.field
    chosen = select_metrics(metrics)
    ratios = [to_polars.over(m.over_cells, field).alias(m.name) for m in chosen]
    cells = [field(cell) for cell in CELLS]
    derived = pl.struct(pl.sum_horizontal(cells).alias("n"), *cells, field("missing"), *ratios)

    def build(rows: Rows) -> pl.Expr:
        # Eager Polars repeats a sum wherever it is named. A one-item list names it once.
        more = {"complete_rows": rows.complete_rows()} if MISSING_RATE in chosen else {}
        return pl.concat_list(_counts(rows, **more)).list.eval(derived).list.first()

    return aggregate(actual, predicted, weight, build).alias("metrics")


def predict(score: Column, threshold: float | Column) -> pl.Expr:
    """Whether `score >= threshold`; null where either is null or NaN.

    `threshold` is a number, or a column. Against 32-bit scores it is first rounded to 32 bits.
    """
    if threshold is None or (isinstance(threshold, float) and math.isnan(threshold)):
        raise InputError("The threshold is missing. Fix: pass a number, or a column's name.")

    def plan(inputs: list[tuple[pl.Expr, pl.DataType]]) -> pl.Expr:
        for column, dtype in inputs:
            require_numbers(column, dtype)
        (scores, dtype), (limit, _) = inputs
        return meets(scores, dtype, limit)

    limit = threshold if isinstance(threshold, str | pl.Expr) else pl.lit(threshold, pl.Float64)
    return pl.pipe_with_dtype([score, limit], plan)


def _cell(name: str, actual: Column, predicted: Column, weight: Column | None) -> pl.Expr:
    def build(rows: Rows) -> pl.Expr:
        return rows.checked(rows.cell(name))

    return aggregate(actual, predicted, weight, build).alias(name)


def _counts(rows: Rows, **more: pl.Expr) -> pl.Expr:
    counted = rows.counts() | more
    return rows.checked(pl.struct(count.alias(name) for name, count in counted.items()))
