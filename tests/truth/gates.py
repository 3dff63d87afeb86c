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
        [
            {"status": "undefined"},
            {"status": "fail"},
            {"rule": "missing_rate <= 5%", "status": "fail"},
        ],
        "fp <= 5",
        "n > 0",
    ),
]

RECALL, MISSING = "recall >= 0.8", "missing_rate <= 5%"


def answered(**segments):
    """Each segment's positives that were found, and its positives with no prediction."""
    counts = [count for pair in segments.values() for count in pair]
    return {
        "g": [name for name in segments for _ in "12"],
        "t": 1,
        "p": [1, None] * len(segments),
        "f": counts,
    }


def outcomes(*pairs):
    return [{"rule": rule, "status": status} for rule, status in pairs]


CASES += [
    check(
        "a model that answered 20 rows",
        answered(a=(20, 9_980)),
        [{"status": "pass"}, {"rule": MISSING, "status": "fail", "value": 0.998}],
        RECALL,
        by=None,
    ),
    # Wilson's low end is 4.8% for 9 of 100, and 5.5% for 10.
    check("9 of 100 missing could be 5%", answered(a=(91, 9)), {"status": "pass"}, RECALL, by=None),
    check(
        "10 of 100 could not",
        answered(a=(90, 10)),
        [{}, {"low": 0.0552, "certain": True}],
        RECALL,
        by=None,
        tolerance=5e-5,
    ),
    check(
        "a silent segment is not skipped",
        answered(a=(500_000, 0), b=(0, 5_000)),
        outcomes((RECALL, "pass"), (RECALL, "skipped"), (MISSING, "fail")),
        RECALL,
        min_rows=10_000,
    ),
    check(
        "missing rows spread thin",
        answered(**dict.fromkeys("abcdefghij", (9, 1))),
        [{"status": "pass"}] * 10
        + [{"g": None, "rule": f"{MISSING} overall", "status": "fail", "n": 90}],
        RECALL,
    ),
    check(
        "an own rule replaces it",
        answered(a=(20, 80)),
        outcomes((RECALL, "pass"), ("missing_rate <= 90%", "pass")),
        RECALL,
        "missing_rate <= 90%",
    ),
    check(
        "unanswered rows as mistakes",
        answered(a=(85, 15)),
        {"value": 0.85, "status": "pass"},
        RECALL,
        unanswered="wrong",
    ),
    check(
        "mostly unanswered",
        answered(a=(100, 0), b=(0, 3)),
        outcomes((RECALL, "pass"), (RECALL, "skipped"), ("unanswered <= 50%", "fail")),
        RECALL,
        unanswered="wrong",
        min_rows=30,
    ),
    check("four classes", {"t": list("abcd"), "p": list("abcd")}, "per_class, average", RECALL),
    check(
        "one of four classes",
        {"t": list("abcd"), "p": list("abcd")},
        "per_class, average",
        RECALL,
        positive="a",
    ),
    compare(
        "a formula with no direction",
        paired(605, 0, 345, 50, 0, 0, 0, 100),
        {"baseline": 0.005, "candidate": 0.35, "verdict": "higher"},
        metrics={"off": "abs(recall - 0.6)"},
    ),
    compare(
        "a metric with no direction",
        paired(50, 40, 0, 10, 0, 0, 0, 100),
        {"verdict": "lower"},
        metrics=["selection_rate"],
    ),
    compare("no missing rate", paired(*[1] * 8), "missing_rate is about", metrics=["missing_rate"]),
    compare(
        "unanswered rows as mistakes",
        {"t": [1, 1, 0, None], "old": ["a", None, "b", None], "new": [None, None, "b", "a"]},
        {"n": 3, "missing": 1, "baseline": 2 / 3, "candidate": 1 / 3},
        metrics=["accuracy"],
        predicted_positive="a",
        unanswered="wrong",
    ),
]

_FRAUD = ["fraud", "fraud", "ok", "ok"]
CASES += [
    compare(
        f"a model in ids beside one in {kind}",
        {"t": _FRAUD, "old": old, "new": [0, 1, 1, 1]},
        {"baseline": 1.0, "candidate": 0.5},
        metrics=["recall"],
        positive="fraud",
        predicted_positive=0,
    )
    for kind, old in (
        ("Booleans", [True, True, False, False]),
        ("words", _FRAUD),
        ("ids", [0, 0, 1, 1]),
    )
]
CASES += [
    check(
        f"a forgotten percent sign on {name}",
        {"t": [1, 0], "p": [1, 1]},
        "write .* 5%",
        f"{name} <= 5",
    )
    for name in ("missing_rate", "fpr")
]
