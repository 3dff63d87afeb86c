"""From a batch of a user's columns to the keys, fields and amounts that a request counts."""

from collections.abc import Callable
from functools import partial
from typing import cast

import polars as pl

from confmat_sql.catalogue.aggregates import meets
from confmat_sql.errors import InputError, quoted
from confmat_sql.sources.columns import is_text, numbers, without_nan
from confmat_sql.tally import checks
from confmat_sql.tally.bins import bins
from confmat_sql.tally.dates import period_starts
from confmat_sql.tally.keys import Bands, Key, Period
from confmat_sql.tally.request import Bin, Field, Label, Prediction, Request, Score

Number = Callable[[str], pl.Series]  # a column of the batch, as numbers


def rows_of(batch: pl.DataFrame, request: Request, decimal: str) -> pl.DataFrame:
    """Keys and fields, with `rows`, `weight` and `squares` where those are not all 1."""
    number = partial(_number, batch, decimal)
    keys = zip(request.key_columns, request.keys, strict=True)
    columns = {name: _key(batch, number, key) for name, key in keys}
    columns |= {role: _field(batch, number, field) for role, field in request.fields.items()}
    if request.ranged is not None:
        columns["ranged"] = number(request.ranged)
    for name in request.sums:
        columns[name] = _amounts(batch[name], number, keep_whole=True)
        columns[f"{name}_blanks"] = columns[name].is_null().cast(pl.UInt8)
    rows = pl.DataFrame(columns)
    if request.weight is None and request.frequency is None:
        return rows
    return _weighed(rows, batch, number, request)


def _number(batch: pl.DataFrame, decimal: str, name: str) -> pl.Series:
    return numbers(batch[name], decimal)


def _key(batch: pl.DataFrame, number: Number, key: Key) -> pl.Series:
    if isinstance(key, Period):
        return period_starts(batch[key.column], key)
    if isinstance(key, Bands):
        return bins(number(key.column), key.edges)
    return _groupable(batch[key.column], allow_nested=True)


def _field(batch: pl.DataFrame, number: Number, field: Field) -> pl.Series:
    match field:
        case Label():
            return _groupable(batch[field.column], allow_nested=False)
        case Prediction(threshold=threshold):
            scores = number(field.column)
            limit = number(threshold) if isinstance(threshold, str) else threshold
            return pl.select(meets(pl.lit(scores), scores.dtype, pl.lit(limit))).to_series()
        case Bin():
            return bins(number(field.column), field.edges)
        case Score():
            scores = number(field.column)
            return without_nan(scores if scores.dtype == pl.Float32 else scores.cast(pl.Float64))


def _groupable(column: pl.Series, *, allow_nested: bool) -> pl.Series:
    if column.dtype == pl.Object or (column.dtype.is_nested() and not allow_nested):
        raise InputError(
            f"Column {quoted(column.name)} holds {column.dtype}.\n"
            "Fix: name a column with one plain value per row."
        )
    return column


def _amounts(column: pl.Series, number: Number, *, keep_whole: bool) -> pl.Series:
    """Weights or counts, checked. With `keep_whole`, what is stored as whole numbers is Int64."""
    values = number(column.name)
    stored_whole = values.dtype.is_integer() or getattr(values.dtype, "scale", None) == 0
    if keep_whole and is_text(column.dtype):
        whole = column.cast(pl.String).str.strip_chars().cast(pl.Int64, strict=False)
        if stored_whole := whole.null_count() == values.null_count():
            values = whole
    if not (keep_whole and stored_whole):
        values = without_nan(values.cast(pl.Float64))
    highest = cast(float | None, values.max())
    checks.check_weights(column.name, cast(float | None, values.min()), highest)
    if values.dtype.is_float():
        return values
    checks.check_total(column.name, highest or 0)
    return values.cast(pl.Int64)


def _weighed(
    rows: pl.DataFrame, batch: pl.DataFrame, number: Number, request: Request
) -> pl.DataFrame:
    factors = {}
    if request.weight is not None:
        factors["weight"] = _amounts(batch[request.weight], number, keep_whole=False)
    if request.frequency is not None:
        values = _amounts(batch[request.frequency], number, keep_whole=True)
        if values.dtype.is_float():
            checks.check_whole(values.name, cast(float, values.filter(values % 1 != 0).max()))
            checks.check_total(values.name, cast(float, values.max() or 0))
        factors["rows"] = values.cast(pl.Int64)
    rows = rows.with_columns(**factors)
    if any(values.min() == 0 for values in factors.values()):
        rows = rows.filter(pl.all_horizontal(pl.col(*factors).ne_missing(0)))
    if any(values.has_nulls() for values in factors.values()):
        is_weighed = pl.all_horizontal(pl.col(*factors).is_not_null())
        rows = rows.with_columns(actual=pl.when(is_weighed).then("actual"))
    if "rows" in factors:
        rows = rows.with_columns(pl.col("rows").fill_null(1))
    if "weight" in factors:
        total = pl.col("weight") * pl.col("rows") if "rows" in factors else pl.col("weight")
        rows = rows.with_columns(weight=total, squares=total * pl.col("weight"))
    return rows
