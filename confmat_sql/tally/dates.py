"""Periods from Polars columns of dates, timestamps or text."""

import polars as pl

from confmat_sql.errors import InputError, quoted
from confmat_sql.sources.columns import is_text, refuse_unread
from confmat_sql.tally.keys import Period
from confmat_sql.tally.labels import MISSING_WORDS

EVERY = {"day": "1d", "week": "1w", "month": "1mo", "quarter": "1q", "year": "1y"}
# Spellings in which the day cannot be taken for the month.
_DATES = ("%Y-%m-%d", "%Y/%m/%d", "%Y%m%d", "%d.%m.%Y", "%d %B %Y", "%d-%B-%Y", "%B %d, %Y")
_ORDERS = (("%d/%m/%Y", "%d-%m-%Y"), ("%m/%d/%Y", "%m-%d-%Y"))
_TIMES = (" %H:%M:%S%.f", "T%H:%M:%S%.f", " %H:%M", "T%H:%M", " %I:%M %p", " %I:%M:%S %p")
_ZONES = ("", "%#z", " UTC")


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
    return column if key.unit == "day" else column.dt.truncate(EVERY[key.unit])


def not_dates(column: str, holds: str) -> InputError:
    return InputError(
        f"Column {quoted(column)} holds {holds}, and a period needs dates or timestamps.\n"
        "Fix: convert it first, or name another column."
    )


def _text_periods(text: pl.Series, key: Period) -> pl.Series:
    fix = 'say how it is written, as in date_format="%d/%m/%Y" (--date-format)'
    if key.date_format:
        starts = _read_dates(text, [key.date_format], key)
    else:
        starts = _read_dates(text, _with_times(_DATES), key)
    if not key.date_format and starts.null_count() > text.null_count():
        rest = text.set(starts.is_not_null(), None)
        day_first, month_first = (_read_dates(rest, _with_times(each), key) for each in _ORDERS)
        # A day above 12 somewhere settles the order.
        if day_first.null_count() == month_first.null_count() and not day_first.equals(month_first):
            unclear = text.filter(day_first.ne_missing(month_first))[0]
            raise InputError(
                f"Column {quoted(text.name)} holds {quoted(unclear)}, which could have the day or "
                f"the month first.\nFix: {fix}."
            )
        starts = starts.fill_null(min(day_first, month_first, key=pl.Series.null_count))
    refuse_unread(text, starts, "a date in a known spelling", fix)
    return starts


def _with_times(dates: tuple[str, ...]) -> list[str]:
    times = ["", *(time + zone for time in _TIMES for zone in _ZONES)]
    return [date + time for time in times for date in dates]


def _read_dates(text: pl.Series, spellings: list[str], key: Period) -> pl.Series:
    unread = text.str.strip_chars()
    unread = unread.set(unread.str.to_lowercase().is_in(MISSING_WORDS).fill_null(False), None)
    starts = pl.Series(dtype=pl.Date).clear(text.len())
    for spelling in spellings:
        if unread.null_count() == unread.len():
            break
        # A sample first, because a failing parse of every row, in every spelling, would be slow.
        if _parsed(unread.drop_nulls().head(200), spelling).is_not_null().any():
            parsed = _parsed(unread, spelling)
            starts = starts.fill_null(period_starts(parsed, key))
            unread = unread.set(parsed.is_not_null(), None)
    return starts


def _parsed(text: pl.Series, spelling: str) -> pl.Series:
    has_time = any(code in spelling for code in ("%H", "%I", "%T", "%R", "%s", "%+"))
    try:
        parsed = text.str.strptime(pl.Datetime if has_time else pl.Date, spelling, strict=False)
    except pl.exceptions.PolarsError as error:
        raise InputError(f"The date format {quoted(spelling)} is not valid: {error}") from None
    # %Y also takes two digits, and would read 01/02/24 as a day in the year 1.
    return parsed.set((parsed.dt.year() < 1000).fill_null(False), None)
