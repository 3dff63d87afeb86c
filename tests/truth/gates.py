from math import erfc, sqrt

from truth.case import case, counted, rows_of
from truth.imbalance import keyed

MODELS = {"baseline": "old", "candidate": "new"}
Z = 1.959963984540054


def paired(*counts):
    """Positives that both, only the old, only the new and neither flagged; then negatives."""
    return {
        "t": [1] * 4 + [0] * 4,
        "old": [1, 1, 0, 0] * 2,
        "new": [1, 0, 1, 0] * 2,
        "f": list(counts),
    }


def compare(name, columns, expected, **options):
    return case(name, columns, expected, "compare", **MODELS | options)


def check(name, columns, expected, *rules, **options):
    return case(name, columns, expected, "check", require=list(rules), **options)


def in_segments(*tables):
    columns = {name: [value for table in tables for value in table[name]] for name in tables[0]}
    return columns | {"g": [place for place in range(len(tables)) for _ in range(8)]}


SCORED = {"t": [0, 0, 1, 1], "old": [0.9, 0.4, 0.4, None], "new": [0.9, 0.4, 0.1, 0.9]}
CASES = [
    compare(
        "exact McNemar",
        paired(50, 6, 16, 28, 0, 0, 0, 9),
        {"p_value": 0.052479, "difference": 0.1, "verdict": "unclear"},
        metrics=["recall"],
        tolerance=5e-7,
    ),
    compare(
        "chi-square McNemar over both classes",
        paired(50, 5, 15, 30, 10, 15, 5, 70),
        {
            "n": 200,
            "baseline": 0.65,
            "candidate": 0.75,
            "p_value": erfc(sqrt(5)),
            "low": 0.1 - Z * sqrt(38) / 200,
            "verdict": "better",
        },
        metrics=["accuracy"],
        tolerance=1e-7,
    ),
    compare(
        "lower is better",
        paired(0, 0, 0, 9, 5, 0, 8, 87),
        [{"p_value": 2 / 256, "verdict": "worse"}] * 2,
        metrics=["fpr", "specificity"],
    ),
    compare(
        "a cost is better lower",
        paired(50, 0, 40, 10, 5, 0, 0, 95),
        {"difference": -1.0, "verdict": "better"},
        metrics={"cost": "(fp + 5*fn) / n"},
    ),
    compare(
        "the same model twice",
        paired(5, 0, 0, 5, 5, 0, 0, 5),
        [{"difference": 0.0, "p_value": 1.0, "verdict": "unclear"}] * 4,
    ),
    compare(
        "undefined",
        paired(0, 0, 3, 5, 0, 0, 0, 5),
        {"baseline": None, "p_value": None, "q_value": None, "verdict": "unclear"},
        metrics=["precision"],
    ),
    compare(
        "Benjamini and Hochberg",
        in_segments(
            *(paired(1, 0, gained, 0, 0, 0, 0, 1) for gained in (8, 6, 1)),
            paired(0, 0, 0, 0, 0, 0, 0, 1),
        ),
        [
            {"q_value": 3 / 128, "verdict": "better"},
            {"q_value": 3 / 64},
            {"q_value": 1.0},
            {"q_value": None},
        ],
        metrics=["recall"],
    ),
    compare(
        "rows that both answered",
        SCORED,
        {"n": 3, "missing": 1, "baseline": 1 / 3, "candidate": 1 / 3},
        threshold=0.5,
        metrics=["accuracy"],
    ),
    compare(
        "two thresholds, and positive zero",
        SCORED,
        {"baseline": 0.5, "candidate": 1.0},
        threshold=[0.5, 0.4],
        positive=0,
        metrics=["recall"],
    ),
    compare(
        "words",
        {"t": ["spam", "ham"], "old": [False, False], "new": ["SPAM", "ham"]},
        {"difference": 1.0},
        positive="spam",
        metrics=["recall"],
    ),
    compare("a stray in the candidate", {"t": [1], "old": [1], "new": [7]}, "new"),
    check(
        "statuses",
        keyed(a=(90, 10, 0, 5), b=(4, 1, 0, 5), c=(30, 70, 0, 5), d=(1, 1, 0, 50)),
        [
            {"status": "pass", "certain": True},
            {"status": "pass", "certain": False, "value": 0.8},
            {"status": "fail", "certain": True},
            {"status": "skipped", "n": 52},
        ],
        "recall >= 0.8",
        min_rows=3,
    ),
    check(
        "undefined",
        rows_of(0, 0, 1, 1),
        {"rule": "recall >= 0.8", "status": "undefined"},
        "recall >= 0.8",
    ),
    check(
        "cells and sizes",
        rows_of(3, 1, 2, 4),
        [{"status": "pass", "value": 10.0}, {"status": "fail"}, {"status": "pass"}],
        "n >= 10",
        "fp < 2",
        "fn == 1",
        min_rows=50,
    ),
    check(
        "rounding does not decide",
        counted(7, 3, 1, 9),
        {"status": "pass"},
        "balanced_accuracy >= 0.8",
    ),
    check(
        "missing rate counts rows",
        {"t": [1, None, 0, 0], "p": [1, 1, 0, 0], "w": [1, 50, 1, 1]},
        {"value": 0.25, "status": "fail"},
        "missing_rate <= 1%",
    ),
    check(
        "nothing never passes",
        {"t": [None, 1], "p": [1, None]},
        [{"status": "undefined"}, {"status": "fail"}],
        "fp <= 5",
        "n > 0",
    ),
]
