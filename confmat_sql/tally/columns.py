"""Numbers and dates from Polars columns, which may hold them as text."""

import polars as pl

from confmat_sql.errors import InputError, listed, quoted
from confmat_sql.tally.keys import Period
from confmat_sql.tally.labels import MISSING_WORDS

_EVERY = {"day": "1d", "week": "1w", "month": "1mo", "quarter": "1q", "year": "1y"}
# Spellings in which the day cannot be taken for the month.
_DATES = ("%Y-%m-%d", "%Y/%m/%d", "%Y%m%d", "%d.%m.%Y", "%d %B %Y", "%d-%B-%Y", "%B %d, %Y")
_TIMES = ("", " %H:%M:%S%.f", "T%H:%M:%S%.f", " %H:%M", "T%H:%M")
_ZONES = ("", "%#z", " UTC")


def is_text(dtype: pl.DataType) -> bool:
    return dtype in (pl.String, pl.Categorical, pl.Enum)


def numbers(column: pl.Series) -> pl.Series:
    """The column as numbers. NaN stays NaN, and the text NA, N/A or null becomes null."""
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
    if parsed.null_count() > text.null_count():
        parsed = text.str.strip_chars().cast(pl.Float64, strict=False)
        _refuse_unread(text, parsed, "a number", "correct those values, or leave them blank")
    return parsed


def period_starts(column: pl.Series, key: Period) -> pl.Series:
    if is_text(column.dtype):
        return _text_periods(column.cast(pl.String), key)
    if column.dtype == pl.Null:
        return column.cast(pl.Date)
    if isinstance(column.dtype, pl.Datetime):
        if (column.dtype.time_zone or "UTC") != key.time_zone:
            zoned = column if column.dtype.time_zone else column.dt.replace_time_zone("UTC")
            column = zoned.dt.convert_time_zone(key.time_zone)
        column = column.dt.date()
    if column.dtype != pl.Date:
        raise not_dates(key.column, str(column.dtype))
    return column if key.unit == "day" else column.dt.truncate(_EVERY[key.unit])


def not_dates(column: str, holds: str) -> InputError:
    return InputError(
        f"Column {quoted(column)} holds {holds}, and a period needs dates or timestamps.\n"
        "Fix: convert it first, or name another column."
    )


def _text_periods(text: pl.Series, key: Period) -> pl.Series:
    spellings = [
        date + time + zone
        for date in _DATES
        for time in _TIMES
        for zone in _ZONES
        if time or not zone
    ]
    trimmed = text.str.strip_chars()
    starts = pl.Series([None], dtype=pl.Date).new_from_index(0, text.len())
    for spelling in [key.date_format] if key.date_format else spellings:
        unread = trimmed.set(starts.is_not_null(), None)
        if unread.null_count() == unread.len():
            break
        has_time = any(code in spelling for code in ("%H", "%I", "%T", "%R", "%s", "%+"))
        parsed = unread.str.strptime(pl.Datetime if has_time else pl.Date, spelling, strict=False)
        # %Y also takes two digits, and would read 01/02/24 as a day in the year 1.
        parsed = parsed.set((parsed.dt.year() < 1000).fill_null(False), None)
        starts = starts.fill_null(period_starts(parsed, key))
    fix = 'give the order of day and month, as in date_format="%d/%m/%Y" (--date-format)'
    _refuse_unread(text, starts, "a date in a spelling with one meaning", fix)
    return starts


def _refuse_unread(text: pl.Series, parsed: pl.Series, expected: str, fix: str) -> None:
    unread = text.filter(parsed.is_null()).drop_nulls()
    unread = unread.filter(~unread.str.strip_chars().str.to_lowercase().is_in(MISSING_WORDS))
    if unread.len():
        some = unread.head(1000).unique(maintain_order=True).head(3).to_list()
        raise InputError(
            f"Column {quoted(text.name)} holds {listed(some)}, which is not {expected}.\n"
            f"Fix: {fix}."
        )
