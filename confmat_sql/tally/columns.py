"""Numbers and dates from Polars columns, which may hold them as text."""

import polars as pl

from confmat_sql.errors import InputError, listed, quoted
from confmat_sql.tally.keys import Period
from confmat_sql.tally.labels import MISSING_WORDS

EVERY = {"day": "1d", "week": "1w", "month": "1mo", "quarter": "1q", "year": "1y"}
# Spellings in which the day cannot be taken for the month.
_DATES = ("%Y-%m-%d", "%Y/%m/%d", "%Y%m%d", "%d.%m.%Y", "%d %B %Y", "%d-%B-%Y", "%B %d, %Y")
_ORDERS = (("%d/%m/%Y", "%d-%m-%Y"), ("%m/%d/%Y", "%m-%d-%Y"))
_TIMES = (" %H:%M:%S%.f", "T%H:%M:%S%.f", " %H:%M", "T%H:%M", " %I:%M %p", " %I:%M:%S %p")
_ZONES = ("", "%#z", " UTC")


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
    _refuse_unread(text, parsed, "a number", "correct those values, or leave them blank")
    for other in readings:
        if other.null_count() == parsed.null_count() and not other.equals(parsed):
            raise InputError(
                f"Column {quoted(text.name)} holds {quoted(text.filter(other != parsed)[0])}, "
                "whose mark could be a decimal point or a thousands separator.\nFix: name the "
                'decimal mark, as in cm.File(path, decimal=",") (--decimal , or --decimal .).'
            )
    return parsed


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
    _refuse_unread(text, starts, "a date in a known spelling", fix)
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


def _refuse_unread(text: pl.Series, parsed: pl.Series, expected: str, fix: str) -> None:
    unread = text.filter(parsed.is_null()).drop_nulls()
    unread = unread.filter(~unread.str.strip_chars().str.to_lowercase().is_in(MISSING_WORDS))
    if unread.len():
        some = unread.head(1000).unique(maintain_order=True).head(3).to_list()
        raise InputError(
            f"Column {quoted(text.name)} holds {listed(some)}, which is not {expected}.\n"
            f"Fix: {fix}."
        )
