"""Numbers and typed keys from Polars columns, which may hold them as text."""

import re
from contextlib import suppress

import polars as pl

from confmat_sql.errors import InputError, listed, quoted
from confmat_sql.tally.labels import MISSING_WORDS

_ZONED = re.compile(r":.*[Z+-]")


def is_text(dtype: pl.DataType) -> bool:
    return dtype in (pl.String, pl.Categorical, pl.Enum)


def numbers(column: pl.Series, decimal: str = "only .") -> pl.Series:
    """The column as numbers. NaN stays NaN, and the text NA, N/A or null becomes null.

    For text, `decimal` is the mark that the user named, or what the source suggests: "only .",
    "likely ." or "either". Where the values allow two readings, that is an error.
    """
    if column.dtype.is_numeric():
        return column
    if column.dtype in (pl.Boolean, pl.Null):
        return column.cast(pl.Float64)
    if not is_text(column.dtype):
        raise InputError(
            f"Column {quoted(column.name)} holds {column.dtype}, not numbers.\n"
            "Fix: name a column of numbers."
        )
    text = column.cast(pl.String)
    parsed = text.cast(pl.Float64, strict=False)
    is_plain = parsed.null_count() == text.null_count()
    if is_plain and (decimal in (".", "only .", "likely .") or not text.str.contains(r"\.").any()):
        return parsed
    if decimal == "only .":
        readings = [text.str.strip_chars().cast(pl.Float64, strict=False)]
    else:
        readings = [_read_with(text, mark) for mark in (decimal if len(decimal) == 1 else ".,")]
    if decimal == "likely ." and not text.str.contains(",").any():
        readings.pop()
    parsed = min(readings, key=pl.Series.null_count)
    refuse_unread(text, parsed, "a number", "correct those values, or leave them blank")
    for other in readings:
        if other.null_count() == parsed.null_count() and not other.equals(parsed):
            raise InputError(
                f"Column {quoted(text.name)} holds {quoted(text.filter(other != parsed)[0])}, "
                "whose mark could be a decimal point or a thousands separator.\nFix: name the "
                'decimal mark, as in cm.File(path, decimal=",") (--decimal , or --decimal .).'
            )
    return parsed


def without_nan(column: pl.Series) -> pl.Series:
    """The column with null for NaN. Looking first saves a copy, since most have none."""
    return column.fill_nan(None) if column.dtype.is_float() and column.is_nan().any() else column


def trimmed(text: pl.Expr) -> pl.Expr:
    return text.str.strip_chars().replace("", None)


def restore_type(text: pl.Series) -> pl.Series:
    """Keys that were saved as text, trimmed, and in the type that spells each back exactly."""
    if text.dtype != pl.String or text.null_count() == text.len():
        return text
    text = pl.select(trimmed(pl.lit(text))).to_series()
    candidates = (
        lambda: text.cast(pl.Int64, strict=False),
        lambda: text.cast(pl.Float64, strict=False),
        lambda: text.str.to_date("%Y-%m-%d", strict=False),
        lambda: (text == "true").set(~text.is_in(["true", "false"]).fill_null(True), None),
    )
    converted = (candidate() for candidate in candidates)  # type: ignore[no-untyped-call]
    return next((each for each in converted if each.cast(pl.String).equals(text)), text)


def comparable(text: pl.Series, decimal: str) -> pl.Series:
    """Text from a file without types, as what it spells, so that 9 < 10. A code like 007 is text."""
    if text.null_count() == text.len():
        return pl.Series(text.name, dtype=pl.Null).clear(text.len())
    typed = restore_type(text)
    if typed.dtype == pl.String and typed.str.contains(r"^\d{4}-\d\d-\d\d[T ]\d\d:").all():
        with suppress(pl.exceptions.PolarsError):
            return typed.str.to_datetime(
                time_zone="UTC" if _ZONED.search(typed.drop_nulls()[0]) else None
            )
    if typed.dtype != pl.String or typed.str.contains(r"^0\d").any():
        return typed
    try:
        parsed = numbers(text, decimal)
    except InputError:
        return typed
    return typed if parsed.null_count() == parsed.len() else parsed


def _read_with(text: pl.Series, mark: str) -> pl.Series:
    thousands = r"[, '\xa0\u202f]" if mark == "." else r"[. '\xa0\u202f]"
    bare = pl.first().str.strip_chars().str.replace("\u2212", "-").str.replace(r"\s?%$", "e-2")
    is_grouped = bare.str.contains(rf"^-?[1-9]\d{{0,2}}({thousands}\d{{3}})+([{mark}]\d+)?$")
    digits = (
        pl.when(is_grouped)
        .then(bare.str.replace_all(thousands, ""))
        .when(~bare.str.contains(thousands))
        .then(bare)
    )
    number = digits.str.replace(",", ".").cast(pl.Float64, strict=False)
    return text.to_frame().select(number).to_series()


def refuse_unread(text: pl.Series, parsed: pl.Series, expected: str, fix: str) -> None:
    unread = text.filter(parsed.is_null()).drop_nulls()
    unread = unread.filter(~unread.str.strip_chars().str.to_lowercase().is_in(MISSING_WORDS))
    if unread.len():
        some = unread.head(1000).unique(maintain_order=True).head(3).to_list()
        raise InputError(
            f"Column {quoted(text.name)} holds {listed(some)}, which is not {expected}.\n"
            f"Fix: {fix}."
        )
