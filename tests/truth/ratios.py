from math import sqrt

from truth.case import case, cells, counted, rows_of

# Every metric at 12/4/6/28.
WORKED = {
    "accuracy": 4 / 5, "prevalence": 8 / 25, "precision": 2 / 3, "recall": 3 / 4,
    "specificity": 14 / 17, "npv": 7 / 8, "f1": 12 / 17, "f2": 30 / 41, "f05": 15 / 22,
    "balanced_accuracy": 107 / 136, "mcc": 312 / sqrt(313344), "kappa": 156 / 281,
    "error_rate": 1 / 5, "fpr": 3 / 17, "fnr": 1 / 4, "fdr": 1 / 3, "false_omission_rate": 1 / 8,
    "selection_rate": 9 / 25, "informedness": 39 / 68, "markedness": 13 / 24, "jaccard": 6 / 11,
    "gmean": sqrt(21 / 34), "lift": 25 / 12, "lr_positive": 17 / 4, "lr_negative": 17 / 56,
    "odds_ratio": 14.0, "baseline_accuracy": 17 / 25,
}  # fmt: skip
BIG = (90_000, 10_000, 30_000, 70_000)
AGREEMENT = {"mcc": sqrt(6) / 4, "kappa": 0.6}

CASES = [
    case("every metric", rows_of(12, 4, 6, 28), WORKED, metrics=list(WORKED)),
    case("all", rows_of(12, 4, 6, 28), WORKED, metrics="all"),
    case(
        "0/0 is null",
        rows_of(0, 0, 0, 4),
        {"precision": None, "recall": None, "f1": None, "mcc": None, "lift": None, "accuracy": 1.0},
        metrics=["precision", "recall", "f1", "mcc", "lift", "accuracy"],
    ),
    case(
        "F1 from counts",
        {"t": [1, 0, 0, 1, 0], "p": [0] * 5},
        {"precision": None, "recall": 0.0, "f1": 0.0},
        metrics=["precision", "recall", "f1"],
    ),
    case(
        "never infinite",
        rows_of(3, 0, 0, 2),
        {"lr_positive": None, "odds_ratio": None, "lr_negative": 0.0},
        metrics=["lr_positive", "odds_ratio", "lr_negative"],
    ),
    case(
        "always healthy",
        rows_of(0, 10, 0, 990),
        cells(0, 10, 0, 990, accuracy=0.99, recall=0.0, precision=None),
    ),
    case("products of counts", counted(*BIG), AGREEMENT, metrics=list(AGREEMENT)),
    case("larger products", counted(*(n * 10**7 for n in BIG)), AGREEMENT, metrics=list(AGREEMENT)),
    case(
        "aliases",
        rows_of(12, 4, 6, 28),
        {"tpr": 3 / 4, "ppv": 2 / 3},
        metrics=["tpr", "ppv"],
        other="error",
    ),
    case("an unknown metric", rows_of(1, 1, 1, 1), '"recall"', metrics=["recal"], total=True),
    case(
        "formulas",
        rows_of(12, 4, 6, 28),
        {"cost": 8.6, "worse": 2 / 3, "power": -16.0, "root": None, "void": None, "spread": None},
        metrics={
            "cost": "(5*fp + 100*fn) / n",
            "worse": "min(precision, sensitivity)",
            "power": "-fn**2",
            "root": "sqrt(fn - fp)",
            "void": "tp / (fn - 4)",
            "spread": "max(1, log(fn - 4))",
        },
    ),
]
