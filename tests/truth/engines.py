"""Values that engines tend to read in different ways."""

from datetime import UTC, date, datetime
from decimal import Decimal

import polars as pl

import confmat_sql as cm
from truth.case import INF, NAN, case, cells

BIG = 2**53 + 1


def start(name, moment, unit, expected, zone="UTC"):
    key = cm.period("ts", unit, time_zone=zone)
    return case(name, {"t": [1], "p": [1], "ts": [moment]}, {"ts": expected}, by=key)


def ranked(name, labels, positive, **options):
    """The first and third rows are positive, and win three of their four pairs."""
    table = {"t": pl.concat([labels, labels]), "s": [0.9, 0.5, 0.4, 0.1]}
    return case(name, table, {"roc_auc": 0.75}, "auc", positive=positive, **options)


def keyed(name, keys):
    rows = [{"g": key, "n": 1} for key in keys]
    return case(name, {"g": keys, "t": [1, 1], "p": [1, 1]}, rows, needs_types=True)


_MAY_1960 = {
    "day": date(1960, 5, 4),
    "week": date(1960, 5, 2),
    "month": date(1960, 5, 1),
    "quarter": date(1960, 4, 1),
    "year": date(1960, 1, 1),
}
_LATE_IN_JUNE = datetime(2024, 6, 30, 22, 30, tzinfo=UTC)
_PERIODS = [
    *(start(f"a {unit} in 1960", date(1960, 5, 4), unit, day) for unit, day in _MAY_1960.items()),
    start(
        "the last second of 1969",
        datetime(1969, 12, 31, 23, 59, 59, 500_000, UTC),
        "day",
        date(1969, 12, 31),
    ),
    start("a time in 1960", datetime(1960, 5, 4, 16), "day", date(1960, 5, 5), "Asia/Tokyo"),
    start("a date in 2200", date(2200, 1, 5), "week", date(2199, 12, 30)),
    start("a time in 2200", datetime(2200, 1, 5, 12, tzinfo=UTC), "month", date(2200, 1, 1)),
    start("a date in 9999", date(9999, 12, 31), "year", date(9999, 1, 1)),
    start("a time in 9999", datetime(9999, 12, 31, 12, tzinfo=UTC), "month", date(9999, 12, 1)),
    start("summer time in CET", _LATE_IN_JUNE, "month", date(2024, 7, 1), "CET"),
    start("summer time in EET", _LATE_IN_JUNE.replace(hour=21), "month", date(2024, 7, 1), "EET"),
    start("summer time in WET", datetime(2024, 6, 30, 23, 30), "month", date(2024, 7, 1), "WET"),
    start("no summer time in EST", datetime(2024, 7, 1, 4, 30), "month", date(2024, 6, 1), "EST"),
    start(
        "a zone west of Greenwich", datetime(2024, 7, 1, 4), "day", date(2024, 6, 30), "Etc/GMT+5"
    ),
    start(
        "a zone of 45 minutes",
        datetime(2024, 6, 30, 18, 15),
        "day",
        date(2024, 7, 1),
        "Asia/Kathmandu",
    ),
    # The tests' sessions are in Los Angeles, where 02:30 on this day does not exist.
    start(
        "a time that the session skips",
        datetime(2024, 3, 10, 2, 30),
        "day",
        date(2024, 3, 9),
        "America/Sao_Paulo",
    ),
    start(
        "a day with no midnight",
        datetime(2018, 11, 4, 12, tzinfo=UTC),
        "day",
        date(2018, 11, 4),
        "America/Sao_Paulo",
    ),
    start(
        "the day that summer time ends",
        datetime(2024, 10, 27, 22, 30, tzinfo=UTC),
        "day",
        date(2024, 10, 27),
        "Europe/Paris",
    ),
]

_TEXT = [
    *(
        case(
            f"the score {text}",
            {"t": [1, 0], "s": ["0.9", text]},
            text,
            threshold=0.5,
            needs_types=True,
        )
        for text in ("0,8", "1d", "0x1", "0.8 or so")
    ),
    case(
        "numbers as text",
        {"t": [1] * 6, "s": ["1E-1\r", "\t+.5", " 5. ", "inf", "-Infinity", "NaN"]},
        cells(3, 2, 0, 0, 1),
        threshold=0.5,
    ),
    case("a word among weights", {"t": [1, 0], "p": [1, 0], "w": ["2", "heavy"]}, "heavy"),
]

_LARGE = [
    keyed("keys past 2^53", pl.Series([BIG - 1, BIG])),
    case(
        "frequencies past 2^53, as decimals",
        {"t": [1, 1], "p": [1, 1], "f": pl.Series([BIG, 2], dtype=pl.Decimal(38, 0))},
        cells(BIG + 2, 0, 0, 0),
    ),
    case(
        "stored counts past 2^53",
        {"tp": [BIG, 2], "fn": [0, 0], "fp": [0, 0], "tn": [0, 0]},
        {"tp": BIG + 2},
        "from_counts",
    ),
    ranked("labels past 2^53", pl.Series([BIG, BIG - 1]), BIG),
]

_LABELS = [
    ranked("32-bit labels", pl.Series([0.1, 0.2], dtype=pl.Float32), 0.1),
    ranked("decimal labels", pl.Series([Decimal("0.00000010"), Decimal(0)]), "0.0000001"),
    ranked(
        "dates as labels",
        pl.Series([date(2024, 1, 1), date(2024, 1, 2)]),
        "2024-01-01",
        needs_types=True,
    ),
    ranked("a label like a variable", pl.Series(["${a}", "${env:HOME}"]), "${a}"),
    ranked("a label like a parameter", pl.Series(["{a:String} :a", "$1 ? %(a)s"]), "{a:String} :a"),
    ranked("a label with a line break", pl.Series(["a\nb\\n", "a\tb"]), "a\nb\\n"),
    ranked(
        "a label beyond ASCII",
        pl.Series(["\N{GRINNING FACE} \u00e9", "e"]),
        "\N{GRINNING FACE} \u00e9",
    ),
    case(
        "fractions as keys",
        {"g": [0.3, 0.3, 0.1 + 0.2, 0.1 + 0.2], "t": [1, 0] * 2, "s": [0.9, 0.5, 0.4, 0.6]},
        [{"g": 0.3, "roc_auc": 1.0}, {"g": 0.1 + 0.2, "roc_auc": 0.0}],
        "auc",
        needs_types=True,
    ),
]

# A stored 32-bit 0.7 meets every threshold that rounds to it.
_THRESHOLDS = [-INF, *(step / 1000 for step in range(-200, 1201)), 0.7 + 1e-12, INF]
_EDGES = [
    case(
        f"many thresholds on {name} scores",
        {"t": [1] * 6, "s": pl.Series([-INF, -0.0, 0.7, 1.2, INF, NAN], dtype=dtype)},
        [
            {"tp": 1 + (edge <= -INF) + (edge <= 0) + (edge <= seven) + (edge <= 1.2), "missing": 1}
            for edge in sorted(_THRESHOLDS)
        ],
        "sweep",
        thresholds=_THRESHOLDS,
        metrics="recall",
        needs_types=True,
    )
    for name, dtype, seven in (("64-bit", pl.Float64, 0.7), ("32-bit", pl.Float32, 0.7 + 1e-12))
]

BOOLEAN_NUMBERS = [
    case(
        "Boolean scores",
        {"t": [1, 1, 0], "s": [True, False, None]},
        cells(1, 1, 0, 0, 1),
        threshold=0.5,
        needs_types=True,
    ),
    case(
        "Boolean weights",
        {"t": [1, 1], "p": [1, 0], "w": [True, False]},
        cells(1.0, 0.0, 0.0, 0.0),
        needs_types=True,
    ),
]

CASES = [*BOOLEAN_NUMBERS, *_PERIODS, *_TEXT, *_LARGE, *_LABELS, *_EDGES]
