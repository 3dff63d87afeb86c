"""Counts and ratios by segment, from counts that were stored earlier."""

from collections.abc import Sequence

import polars as pl

from confmat_sql.analyses.cells import Segments
from confmat_sql.analyses.evaluation import evaluated
from confmat_sql.analyses.measures import measures
from confmat_sql.catalogue.formulas import CELLS
from confmat_sql.catalogue.selection import Metrics
from confmat_sql.errors import InputError, listed, quoted
from confmat_sql.tally.keys import By, Key, keys_of
from confmat_sql.tally.opening import Source, engine_for
from confmat_sql.tally.request import Label, Request
from confmat_sql.tally.spellings import canonical

# Rows that differ in one of these count the same predictions again.
_REPEATS = ("threshold", "class")
_ANY_NUMBER = 2**62


def from_counts(
    source: Source,
    *,
    by: By = None,
    metrics: Metrics = None,
    confidence: float | None = None,
    total: bool = False,
) -> pl.DataFrame:
    """What `evaluate` gives, from any table with `tp, fn, fp, tn`, summed to the grain of `by`.

    Nothing is counted twice: `is_total` rows are skipped, and a `threshold` or `class` column
    with several values must be in `by`.
    """
    chosen = measures(metrics, confidence, beside=["is_total"])
    cells = stored_cells(source, keys_of(by), total=total)
    if confidence is not None and cells.frame["tp"].dtype.is_float():
        raise InputError(
            "These cells are sums of weights, which do not say how many rows stand behind them, so "
            "they give no interval.\nFix: pass confidence= to `evaluate`, on the predictions; or, "
            "if they are plain counts, store them as integers."
        )
    return evaluated(cells, chosen, confidence, total=total)


def stored_cells(source: Source, keys: Sequence[Key], *, total: bool) -> Segments:
    engine = engine_for(source, "tp")
    marks = [name for name in ("is_total", *_REPEATS) if engine.has_column(name)]
    sums = (*CELLS, "missing") if engine.has_column("missing") else CELLS
    fields = {name: Label(name, _ANY_NUMBER) for name in marks}
    tally = engine.tally(Request(keys, fields, sums=sums))
    if "is_total" in marks:
        totals = [each for each in tally["is_total"].unique() if canonical(each) in ("1", "t")]
        if totals:
            tally = tally.filter(~pl.col("is_total").is_in(totals).fill_null(False))
    for name in _REPEATS:
        if name in marks:
            _refuse_repeats(tally[name], Key(name, name) in keys, total)
    for cell in CELLS:
        if tally[f"{cell}_blanks"].sum():
            raise InputError(
                f"Column {quoted(cell)} has an empty cell, so the counts cannot be added.\n"
                "Fix: fill it, with 0 if nothing was counted, or filter the row out."
            )
    is_weighted = any(tally[cell].dtype.is_float() for cell in CELLS)
    cells = pl.col(CELLS).cast(pl.Float64 if is_weighted else pl.Int64).sum()
    missing = pl.col("missing").sum() if "missing" in sums else pl.len() * 0
    summed = Segments(keys, tally).summed(cells, missing.cast(pl.Int64).alias("missing"))
    for name in _REPEATS:
        if Key(name, name) in keys:
            _refuse_gaps(summed, name)
    return summed


def _refuse_gaps(cells: Segments, name: str) -> None:
    """A segment that lacks a class or threshold has no row for it, so that row's sum falls short.

    An ordinary key may have either name, so this looks for the marks of `per_class` and `sweep`.
    """
    tp, fn, fp, tn = (pl.col(cell).cast(pl.Float64) for cell in CELLS)
    if name == "class":
        rows, sizes = (tp + fn).sum(), tp + fn + fp + tn
        is_one_against_rest = fn.sum().is_close(fp.sum()) & (sizes.max() <= rows * (1 + 1e-9))
        has_gaps = is_one_against_rest & (sizes.min() < rows * (1 - 1e-9))
    else:
        totals = pl.struct(a=(tp + fn).cast(pl.Float32), b=(fp + tn).cast(pl.Float32)).n_unique()
        has_gaps = (totals > 1) & (totals < pl.len())
    others = cells.narrowed([key for key in cells.keys if key.name != name])
    if others.summed(has_gaps.alias("has_gaps")).frame["has_gaps"].any():
        raise InputError(
            f"The rows being added do not all have the same values of {quoted(name)}, so some sums "
            "would leave predictions out.\nFix: keep the stored keys in `by`; or, if it is an "
            "ordinary key, rename it."
        )


def _refuse_repeats(column: pl.Series, is_key: bool, total: bool) -> None:
    values = column.drop_nulls().unique().sort()
    if values.len() > 1 and (total or not is_key):
        fix = "ask for no total or report" if is_key else f"put {quoted(column.name)} in `by`"
        raise InputError(
            f"Column {quoted(column.name)} has several values ({listed(values.to_list(), 4)}), and "
            "adding their rows would count each prediction more than once.\n"
            f"Fix: {fix}, or filter to one value."
        )
