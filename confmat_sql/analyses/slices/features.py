"""Each feature as a few values that a slice can name, chosen from a sample of the rows."""

import math
import re
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date

import numpy as np
import polars as pl
from numpy.typing import NDArray

from confmat_sql.errors import InputError, quoted
from confmat_sql.tally.bins import bins
from confmat_sql.tally.columns import (
    comparable,
    numbers,
    restore_type,
    trimmed,
)
from confmat_sql.tally.dates import EVERY, period_starts
from confmat_sql.tally.dialects import Dialect
from confmat_sql.tally.keys import UNITS, Bands, Key, Period

SAMPLE_ROWS = 200_000
MAX_VALUES = 50
_FEW_VALUES = 24  # Numbers and dates with no more than this are not cut any further.
_RANGES = 8
_SQL = Dialect()
_KEYWORDS = """all and any as by case cast end from group in is like limit not null on or order select
    table user when where"""


@dataclass(frozen=True)
class Feature:
    """Code `i` is `values[i]`. One more code stands for all other values, and is never a slice."""

    key: Key
    values: pl.Series  # as the tally would hold them, perhaps with a null
    is_untyped: bool
    has_nan: bool

    def codes(self, column: pl.Series) -> NDArray[np.uint8]:
        column, known = _clean(column, self.is_untyped), self.values.drop_nulls()
        if known.dtype == pl.String:
            coded = column.cast(pl.String).cast(pl.Enum(known), strict=False).to_physical()
        else:
            coded = column.replace_strict(
                known, range(known.len()), default=None, return_dtype=pl.UInt8
            )
        coded = coded.cast(pl.UInt8).fill_null(self.values.len())
        if self.values.has_nulls():
            coded = coded.set(column.is_null(), known.len())
        return coded.to_numpy()

    def label(self, code: int) -> str | None:
        value = self.values[code]
        if value is None:
            return None
        if isinstance(self.key, Bands):
            return self.key.labels[int(value)]
        return str(value).lower() if isinstance(value, bool) else str(value)

    def condition(self, code: int) -> str:
        """SQL that reads well, and that selects the value's rows."""
        key, value, name = self.key, self.values[code], self.key.column
        if not re.fullmatch(r"[a-z_][a-z_\d]*", name) or name in _KEYWORDS.split():
            name = _SQL.identifier(name)
        if value is None:
            return (
                f"({name} IS NULL OR {name} = 'NaN'::DOUBLE)" if self.has_nan else f"{name} IS NULL"
            )
        if isinstance(key, Bands):
            edges = [repr(edge).removesuffix(".0") for edge in key.edges]
            sides = [f"{name} >= {edges[value - 1]}"] if value else []
            if value < len(edges):
                sides.append(f"{name} < {edges[value]}")
            elif self.has_nan:
                sides.append(f"{name} <> 'NaN'::DOUBLE")
            return " AND ".join(sides)
        if isinstance(key, Period):
            end = pl.Series([value]).dt.offset_by(EVERY[key.unit])[0]
            return f"{name}::DATE >= DATE '{value}' AND {name}::DATE < DATE '{end}'"
        if self.is_untyped:
            value = restore_type(self.values)[code]
        if isinstance(value, date):
            return f"{name} = DATE '{value}'"
        return f"{name} = {self.label(code) if isinstance(value, int | float) else _SQL.literal(value)}"


def sample_of(batches: Iterable[pl.DataFrame], height: int) -> pl.DataFrame:
    if height <= SAMPLE_ROWS:
        return pl.concat(batches, how="vertical_relaxed")
    random = np.random.default_rng(0)
    # Through bytes, or sampled text would point into its batch's buffers, and keep them all alive.
    parts = (
        each.filter(random.random(each.height) < SAMPLE_ROWS / height).write_ipc(None).getvalue()
        for each in batches
    )
    return pl.concat(map(pl.read_ipc, parts), how="vertical_relaxed")


def feature_of(
    key: Key, sample: pl.Series, *, is_untyped: bool, decimal: str, least: float
) -> Feature:
    """`least` is how often a value must occur in the sample to be kept."""
    if sample.dtype.is_nested() or sample.dtype == pl.Object:
        raise InputError(
            f"Column {quoted(key.column)} holds {sample.dtype}.\nFix: leave it out of `features`."
        )
    has_nan = sample.dtype.is_float() and bool(sample.is_nan().any())
    if type(key) is Key:
        key = _cut(key, _clean(comparable(sample, decimal) if is_untyped else sample, False))
    if isinstance(key, Bands):
        sample = bins(numbers(sample, decimal), key.edges)
    elif isinstance(key, Period):
        sample = period_starts(sample, key)
    is_untyped = is_untyped and type(key) is Key
    counts = (
        _clean(sample, is_untyped).alias("value").value_counts().filter(pl.col("count") >= least)
    )
    kept = counts.sort("count", "value", descending=[True, False]).head(MAX_VALUES)["value"]
    if kept.dtype in (pl.Categorical, pl.Enum):
        kept = kept.cast(pl.String)
    return Feature(key, kept.sort(nulls_last=True), is_untyped, has_nan)


def _clean(column: pl.Series, is_untyped: bool) -> pl.Series:
    if is_untyped:
        return pl.select(trimmed(pl.lit(column))).to_series()
    return column.fill_nan(None) if column.dtype.is_float() else column


def _cut(key: Key, sample: pl.Series) -> Key:
    known = sample.drop_nulls()
    if sample.dtype == pl.Datetime or (sample.dtype == pl.Date and known.n_unique() > _FEW_VALUES):
        zone = getattr(sample.dtype, "time_zone", None) or "UTC"
        periods = [Period(key.column, key.name, unit, zone, None) for unit in UNITS]
        return next(
            (each for each in periods if period_starts(known, each).n_unique() <= _FEW_VALUES),
            periods[-1],
        )
    if not sample.dtype.is_numeric() or known.n_unique() <= _FEW_VALUES:
        return key
    values = known.cast(pl.Float64).to_numpy()
    values = np.sort(values[np.isfinite(values)])
    cuts = {float(values[len(values) * step // _RANGES]) for step in range(1, _RANGES)}
    if values[0] in cuts:
        # Many rows share the lowest value, as with zeros, so it gets a range of its own.
        cuts = cuts - {float(values[0])} | {
            float(values[np.searchsorted(values, values[0], "right")])
        }
    ordered = [float(values[0]), *sorted(cuts), float(values[-1])]
    edges = {_rounded(*ordered[place - 1 : place + 2]) for place in range(1, len(ordered) - 1)}
    return Bands(key.column, key.name, tuple(sorted(edges)))


def _rounded(below: float, cut: float, above: float) -> float:
    """A round number that moves the cut by at most a quarter of the way to its neighbours."""
    room = min(cut - below, above - cut or math.inf) / 4
    start = -math.ceil(math.log10(max(abs(cut), room)))
    return next(
        (round(cut, d) + 0.0 for d in range(start, start + 17) if abs(round(cut, d) - cut) <= room),
        cut,
    )
