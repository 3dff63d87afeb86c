"""The tally in Polars, one batch at a time.

Batches bound the memory that a mistaken column can take, and keep Polars' 32-bit row counts from
wrapping. Tallies add, so the batches' tallies merge into the table's.
"""

import math
from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from typing import cast

import polars as pl

from confmat_sql.catalogue.aggregates import meets
from confmat_sql.errors import InputError, quoted
from confmat_sql.tally import checks
from confmat_sql.tally.batches import Batches
from confmat_sql.tally.bins import bins
from confmat_sql.tally.columns import is_text, numbers, period_starts, restore_type, trimmed
from confmat_sql.tally.counting import summed, tallies
from confmat_sql.tally.curves import Curve
from confmat_sql.tally.keys import Bands, Key, Period
from confmat_sql.tally.labels import is_positive
from confmat_sql.tally.request import Bin, Engine, Field, Label, Prediction, Request, Score

MAX_TALLY_ROWS = 100_000_000
_MERGE_ROWS = 1_000_000

Number = Callable[[str], pl.Series]  # a column of the batch, as numbers


class PolarsEngine(Engine):
    def __init__(self, batches: Batches) -> None:
        self.batches = batches

    def has_column(self, name: str) -> bool:
        return self.batches.find(name) is not None

    def rows(self, request: Request) -> Iterator[pl.DataFrame]:
        """Batches of keys and fields, with `rows`, `weight` and `squares` where those vary."""
        totals: Counter[str] = Counter()
        for batch in self.batches.scan(request.columns):
            number = partial(_number, batch, self.batches.decimal)
            keys = zip(request.key_columns, request.keys, strict=True)
            rows = pl.DataFrame(
                {name: _key(batch, number, key) for name, key in keys}
                | {role: _field(batch, number, field) for role, field in request.fields.items()}
            )
            if request.ranged is not None:
                rows = rows.with_columns(ranged=number(request.ranged))
            if request.weight is not None or request.frequency is not None:
                rows = _weighed(rows, batch, number, request)
            for name in request.sums:
                amounts = _amounts(batch[name], number, keep_whole=True)
                blanks = amounts.is_null().cast(int).alias(f"{name}_blanks")
                rows = pl.DataFrame([*rows, amounts, blanks])
            summed = {name: name for name in request.sums}
            for name, column in (summed | {"rows": request.frequency}).items():
                if column is not None and rows[name].dtype.is_integer():
                    totals[name] += int(rows[name].cast(pl.Int128).sum())
                    checks.check_total(column, totals[name])
            yield rows

    def tally(self, request: Request) -> pl.DataFrame:
        parts: list[pl.DataFrame] = []
        ends: list[float] = []
        for rows in self.rows(request):
            if request.ranged is not None:
                ends += _finite_range(rows.drop_in_place("ranged"))
            for part in tallies(rows, request.key_columns, list(request.fields)):
                checks.check_labels(request, part)
                parts.append(part)
                # Merging only when the new parts outgrow the old keeps the work linear.
                if sum(each.height for each in parts[1:]) > max(3 * parts[0].height, _MERGE_ROWS):
                    parts = [_merged(parts, request)]
        tally = _merged(parts, request)
        if request.ranged is not None:
            tally = tally.with_columns(
                lowest=min(ends, default=None), highest=max(ends, default=None)
            )
        return tally.with_columns(restore_type(tally[name]) for name in self._untyped_keys(request))

    def curve(
        self, request: Request, meanings: pl.DataFrame, keys: pl.DataFrame, height: int
    ) -> Curve:
        from confmat_sql.tally.polars_curve import PolarsCurve

        # A key from a text file was trimmed, and took a type that spells it back exactly.
        as_text = [name for name in self._untyped_keys(request) if keys[name].dtype != pl.Null]
        numbered = keys.with_columns(pl.col(as_text).cast(pl.String)).with_row_index("segment")

        def scan() -> Iterator[pl.DataFrame]:
            for rows in self.rows(request):
                if request.frequency is not None and request.weight is None:
                    rows = rows.with_columns(
                        weight=pl.col("rows").cast(float), squares=pl.col("rows").cast(float)
                    )
                query = rows.lazy().with_columns(
                    is_positive(pl.col("actual"), meanings).alias("actual")
                )
                if request.keys:
                    query = query.with_columns(trimmed(pl.col(as_text).cast(pl.String)))
                    query = query.join(numbered.lazy(), request.key_columns, nulls_equal=True)
                else:
                    query = query.with_columns(segment=pl.lit(0, pl.UInt32))
                query = query.drop(*request.key_columns, "rows", strict=False)
                yield query.drop_nulls(["actual", "score"]).collect()

        return PolarsCurve(scan, height, keys)

    def is_untyped(self, name: str) -> bool:
        return self.batches.find(name) in self.batches.untyped

    def _untyped_keys(self, request: Request) -> list[str]:
        keys = zip(request.key_columns, request.keys, strict=True)
        return [name for name, key in keys if type(key) is Key and self.is_untyped(key.column)]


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
            return _without_nan(scores if scores.dtype == pl.Float32 else scores.cast(pl.Float64))


def _without_nan(values: pl.Series) -> pl.Series:
    return values.fill_nan(None) if values.is_nan().any() else values


def _groupable(column: pl.Series, *, allow_nested: bool) -> pl.Series:
    if column.dtype == pl.Object or (column.dtype.is_nested() and not allow_nested):
        raise InputError(
            f"Column {quoted(column.name)} holds {column.dtype}.\n"
            "Fix: name a column with one plain value per row."
        )
    return column


def _finite_range(values: pl.Series) -> list[float]:
    values = values.cast(pl.Float64)
    ends = [values.min(), values.max()]
    if not all(isinstance(end, float) and math.isfinite(end) for end in ends):
        values = values.filter(values.is_finite())
        ends = [values.min(), values.max()]
    return [end for end in ends if isinstance(end, float)]


def _amounts(column: pl.Series, number: Number, *, keep_whole: bool) -> pl.Series:
    """Weights or counts, checked. With `keep_whole`, what is stored as whole numbers is Int64."""
    values = number(column.name)
    stored_whole = values.dtype.is_integer() or getattr(values.dtype, "scale", None) == 0
    if keep_whole and is_text(column.dtype):
        whole = column.cast(pl.String).str.strip_chars().cast(pl.Int64, strict=False)
        if stored_whole := whole.null_count() == values.null_count():
            values = whole
    if not (keep_whole and stored_whole):
        values = _without_nan(values.cast(pl.Float64))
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


def _merged(parts: list[pl.DataFrame], request: Request) -> pl.DataFrame:
    if len(parts) == 1:
        return parts[0]
    stacked = pl.concat(parts, how="vertical_relaxed")
    tally = summed(stacked, request.groups)
    checks.check_labels(request, tally)
    if tally.height > MAX_TALLY_ROWS:
        raise InputError(
            f"The counts need more than {MAX_TALLY_ROWS:,} rows.\n"
            "Fix: group by columns with fewer values."
        )
    return tally
