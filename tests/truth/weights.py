import polars as pl

from truth.case import INF, NAN, case, cells

ROWS = {"t": [1, 1, 0, 0], "p": [1, 0, 1, 0]}

CASES = [
    case(
        "weights", ROWS | {"w": [0.5, 1.5, 2.0, 4.0]}, cells(0.5, 1.5, 2.0, 4.0, n=8.0, recall=0.25)
    ),
    case("whole weights are floats", ROWS | {"w": [1, 2, 3, 4]}, cells(1.0, 2.0, 3.0, 4.0, n=10.0)),
    case(
        "32-bit sums",
        {"t": [1] * 4, "p": [1] * 4, "w": pl.Series([16777216, 1, 1, 1], dtype=pl.Float32)},
        cells(16777219.0, 0.0, 0.0, 0.0),
    ),
    case("a negative weight", {"t": [1, 1, 0], "p": [1, 0, 0], "w": [3, -1, 1]}, "negative"),
    case(
        "a negative weight on a missing row",
        {"t": [1, None], "p": [1, 0], "w": [3, -1]},
        "negative",
    ),
    case("an infinite weight", ROWS | {"w": [1.0, INF, 1.0, 1.0]}, "infinite"),
    case("missing weights", ROWS | {"w": [2.0, None, NAN, 3.0]}, cells(2.0, 0.0, 0.0, 3.0, 2)),
    case(
        "missing counts rows",
        {"t": [1, None], "p": [1, 1], "w": [2.0, 9.0]},
        cells(2.0, 0.0, 0.0, 0.0, 1),
    ),
    case(
        "weight 0 is absent",
        {"t": [1, None, 7], "p": [1, 1, 1], "w": [2, 0, 0]},
        cells(2.0, 0.0, 0.0, 0.0),
    ),
    case(
        "a weightless segment is absent",
        ROWS | {"g": list("aabb"), "w": [1, 1, 0, 0]},
        [{"g": "a"}, {"g": None}],
        total=True,
    ),
    case("frequencies", ROWS | {"f": [3, 0, 2, 5]}, cells(3, 0, 2, 5, n=10)),
    case("frequencies as floats", ROWS | {"f": [3.0, 1.0, 2.0, 5.0]}, cells(3, 1, 2, 5)),
    case(
        "missing repeats",
        {"t": [1, None, 0], "p": [1, 1, 0], "f": [2, 7, None]},
        cells(2, 0, 0, 0, 8),
    ),
    case(
        "sums past 32 bits",
        {"t": [1] * 3, "p": [1] * 3, "f": pl.Series([2**31 - 1] * 3, dtype=pl.Int32)},
        cells(3 * (2**31 - 1), 0, 0, 0),
    ),
    case(
        "sums past 53 bits",
        {"t": [1, 1], "p": [1, 1], "f": [2**53 + 1, 2]},
        cells(2**53 + 3, 0, 0, 0),
    ),
    case("a fractional frequency", ROWS | {"f": [1.0, 0.5, 0.5, 1.0]}, "whole"),
    case("a negative frequency", ROWS | {"f": [1, -1, 1, 1]}, "negative"),
    case(
        "weights and frequencies",
        ROWS | {"w": [0.5, 2.0, None, 1.0], "f": [4, 3, 5, 0]},
        cells(2.0, 6.0, 0.0, 0.0, 5),
    ),
]

HEAVY_MISSING = {"t": [1, None, 0, 0, 1], "p": [1, 1, 0, 0, 1], "w": [1, 50, 2, 3, 0]}
CASES += [
    case(
        "the missing rate counts rows",
        HEAVY_MISSING,
        {"missing_rate": 0.25},
        metrics=["missing_rate"],
    ),
    case(
        "the missing rate of a class",
        HEAVY_MISSING,
        [{"missing_rate": 0.25}] * 2,
        "per_class",
        metrics=["missing_rate"],
    ),
    case(
        "the missing rate of a sweep",
        HEAVY_MISSING,
        {"missing_rate": 0.25},
        "sweep",
        predicted=None,
        score="p",
        thresholds=[0.5],
        metrics=["missing_rate"],
    ),
    case(
        "Wilson's interval for a missing rate of 81/263",
        {"t": [None, 1], "p": [1, 1], "f": [81, 182], "w": [9.0, 0.5]},
        [{"missing_rate_low": 0.2553, "missing_rate_high": 0.3662}] * 2,
        metrics=["missing_rate"],
        confidence=0.95,
        total=True,
        tolerance=5e-5,
    ),
]
