from datetime import date

import confmat_sql as cm
from truth.case import case, cells
from truth.ratios import WORKED

DAYS = {
    "day": [date(2024, 1, 1), date(2024, 1, 2)],
    "tp": [1, 1],
    "fn": [0, 0],
    "fp": [0, 3],
    "tn": [1, 0],
}
SWEPT = DAYS | {"threshold": [0.25, 0.5]}


def stored(name, columns, expected, **options):
    return case(name, columns, expected, "from_counts", **options)


CASES = [
    stored(
        "ratios from counts", {"tp": [12], "fn": [4], "fp": [6], "tn": [28]}, WORKED, metrics="all"
    ),
    stored(
        "counts add, ratios do not",
        DAYS | {"precision": [1.0, 0.25]},
        cells(2, 0, 3, 1, precision=2 / 5),
    ),
    stored("counts by key", DAYS, [{"precision": 1.0}, {"precision": 0.25}], by="day"),
    stored(
        "counts by month", DAYS, {"day": date(2024, 1, 1), "n": 6}, by=cm.period("day", "month")
    ),
    stored("missing adds", DAYS | {"missing": [4, None]}, cells(2, 0, 3, 1, 4)),
    stored("totals are skipped", DAYS | {"is_total": [False, True]}, cells(1, 0, 0, 1)),
    stored("weighted counts", DAYS | {"tp": [0.5, 1.0]}, cells(1.5, 0.0, 3.0, 1.0)),
    stored("thresholds do not add", SWEPT, "more than once"),
    stored("classes do not add", DAYS | {"class": ["a", "b"]}, "more than once", by="day"),
    stored(
        "thresholds as keys",
        SWEPT,
        [{"threshold": 0.25, "n": 2}, {"threshold": 0.5, "n": 4}],
        by="threshold",
    ),
    stored("no total over thresholds", SWEPT, "more than once", by="threshold", total=True),
    stored("one threshold", DAYS | {"threshold": [0.5, 0.5]}, {"n": 6}),
    stored("a negative count", DAYS | {"fp": [-1, 3]}, "negative"),
    stored("an empty count", DAYS | {"fp": [None, 3]}, "empty"),
]

# Class a does not occur on the second day, so no row holds its true negatives there.
PER_CLASS = {
    "class": list("abbc"),
    "tp": [1, 0, 2, 2],
    "fn": [0, 1, 0, 0],
    "fp": [1, 0, 0, 0],
    "tn": [0, 1, 2, 2],
}
TWO_GRIDS = {
    "threshold": [1, 2, 3, 4],
    "tp": [2, 1, 5, 0],
    "fn": [0, 1, 0, 5],
    "fp": [1, 0, 3, 0],
    "tn": [0, 1, 0, 3],
}
CASES += [
    stored("a class that a segment lacks", PER_CLASS, "leave predictions out", by="class"),
    stored(
        "classes that all have",
        {k: v[:2] * 2 for k, v in PER_CLASS.items()},
        [cells(2, 0, 2, 0), cells(0, 2, 0, 2)],
        by="class",
    ),
    stored("a class of travel", DAYS | {"class": [1, 2]}, [{"n": 2}, {"n": 4}], by="class"),
    stored("sweeps over different grids", TWO_GRIDS, "leave predictions out", by="threshold"),
]


def keyed(*rows, names=("g",), **more):
    return (
        dict(zip([*names, "tp", "fn", "fp", "tn"], map(list, zip(*rows, strict=True)), strict=True))
        | more
    )


PARTS = [("x", 1, 0, 1, 0), ("y", 0, 1, 0, 2)]
ROLLUP = [
    ("x", "u", 1, 0, 1, 0),
    ("y", "u", 0, 1, 0, 2),
    ("x", None, 1, 0, 1, 0),
    ("y", None, 0, 1, 0, 2),
    (None, None, 1, 1, 1, 2),
]
# Three segments of two rows, each swept over its own scores. The sums fall as one sweep's would.
OWN_SCORES = [
    (g, low + step, 1, 0, 1 - step, step)
    for g, low in (("a", 0.0), ("b", 0.25), ("c", 0.5))
    for step in (0, 1)
]
TOTALS = "seem to be totals"
CASES += [
    stored("a footer", keyed(*PARTS, (" Total", 1, 1, 1, 2)), TOTALS, by=None),
    stored(
        "a footer of weights",
        keyed(("x", 0.1, 0, 1, 0), ("y", 0.2, 1, 0, 2), ("All", 0.3, 1, 1, 2)),
        TOTALS,
        by=None,
    ),
    stored(
        "a footer for each day",
        keyed(*PARTS, ("total", 1, 1, 1, 2), ("x", 5, 0, 0, 1), ("total", 5, 0, 0, 1)),
        TOTALS,
        by=None,
    ),
    stored("ROLLUP", keyed(*ROLLUP, names="gh"), TOTALS),
    stored("CUBE", keyed(*ROLLUP, (None, "u", 1, 1, 1, 2), names="gh"), TOTALS, by=None),
    stored(
        "ROLLUP beside a null key",
        keyed(*PARTS, (None, 3, 0, 0, 0), (None, 4, 1, 1, 2)),
        TOTALS,
        by=None,
    ),
    stored(
        "a total as a segment of its own",
        keyed(*PARTS, (None, 1, 1, 1, 2)),
        [{"n": 2}, {"n": 3}, {"n": 5}],
    ),
    stored("a total of a total", keyed(*PARTS, (None, 1, 1, 1, 2)), TOTALS, total=True),
    stored("a null key", keyed(*PARTS, (None, 1, 1, 1, 3)), {"n": 11}, by=None),
    stored(
        "a null key that is marked as no total",
        keyed(*PARTS, (None, 1, 1, 1, 2), is_total=[False] * 3),
        {"n": 10},
        by=None,
    ),
    stored(
        "a total that is marked",
        keyed(*PARTS, ("Total", 1, 1, 1, 2), is_total=[None, None, True]),
        {"n": 5},
        by=None,
    ),
    stored(
        "sweeps over each segment's scores",
        keyed(*OWN_SCORES, names=("g", "threshold")),
        "leave predictions out",
        by="threshold",
    ),
    stored(
        "sweeps by their own keys",
        keyed(*OWN_SCORES, names=("g", "threshold")),
        [{"n": 2}] * 6,
        by=["g", "threshold"],
    ),
    stored(
        "a threshold for each segment",
        keyed(*PARTS, threshold=[0.25, 0.5]),
        [{"n": 2}, {"n": 3}],
        by="threshold",
    ),
    stored(
        "counts beside a sweep", keyed(*PARTS, threshold=[None, 0.5]), "more than once", by=None
    ),
    stored(
        "the missing rate of counts",
        DAYS | {"missing": [2, 0]},
        {"missing_rate": 0.25},
        metrics=["missing_rate"],
    ),
    stored(
        "the missing rate of weights is known only where it is 0",
        DAYS | {"tp": [0.5, 1.0], "missing": [2, 0]},
        [{"missing_rate": None}, {"missing_rate": 0.0}, {"missing_rate": None}],
        metrics=["missing_rate"],
        by="day",
        total=True,
    ),
]

CASES += [
    stored("missing in capitals", keyed(*PARTS, Missing=[90, 8]), {"missing": 98}, by=None),
    stored("is_total in capitals", keyed(*PARTS, IS_TOTAL=[False, True]), {"n": 2}, by=None),
    stored("threshold in capitals", keyed(*PARTS, Threshold=[0.1, 0.2]), "more than once", by=None),
    stored(
        "by a threshold in capitals",
        keyed(*PARTS, Threshold=[0.1, 0.2]),
        [{"n": 2}, {"n": 3}],
        by="Threshold",
    ),
    stored("a pivot table's total", keyed(*PARTS, ("(All)", 1, 1, 1, 2)), TOTALS, by=None),
]
