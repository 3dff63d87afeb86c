from truth.case import case, counted, rows_of

ADJUSTABLE = counted(8, 2, 9, 81)


def keyed(**segments):
    parts = [counted(*cells) | {"g": [name] * 4} for name, cells in segments.items()]
    return {column: [value for part in parts for value in part[column]] for column in parts[0]}


def wilson(hits, size, low, high):
    expected = {"recall_low": low, "recall_high": high}
    return case(
        f"Newcombe {hits}/{size}",
        counted(hits, size - hits, 3, 4),
        expected,
        tolerance=5e-5,
        confidence=0.95,
    )


def flags(name, cells, beats, misleads, too_few):
    expected = {"beats_baseline": beats, "accuracy_misleads": misleads, "too_few": too_few}
    return case(name, counted(*cells), expected, "imbalance")


def parts(prevalence, recall, specificity, **more):
    return {
        "from_prevalence": prevalence,
        "from_recall": recall,
        "from_specificity": specificity,
        **more,
    }


# Recall 0.8 and specificity 0.9 in both, at prevalences of 1/2 and 1/10.
RARER = keyed(a=(40, 10, 5, 45), b=(8, 2, 9, 81))
CASES = [
    wilson(81, 263, 0.2553, 0.3662),
    wilson(15, 148, 0.0624, 0.1605),
    wilson(0, 20, 0.0, 0.1611),
    wilson(1, 29, 0.0061, 0.1718),
    case(
        "F1 through Jaccard's 81/263",
        counted(81, 100, 82, 7),
        {"f1_low": 2 * 0.2553 / 1.2553, "f1_high": 2 * 0.3662 / 1.3662},
        tolerance=1e-4,
        metrics=["f1"],
        confidence=0.95,
    ),
    case(
        "Kish within the class: 40^2 / 100 is 16 rows",
        {"t": [1, 1, 0], "p": [1, 1, 0], "w": [1.0, 3.0, 500.0], "f": [10, 10, 7]},
        {"recall_low": 16 / (16 + 1.959963984540054**2), "recall_high": 1.0},
        confidence=0.95,
    ),
    case(
        "no interval for an undefined ratio",
        rows_of(0, 0, 0, 4),
        {"recall_low": None, "recall_high": None, "mcc_low": None, "mcc_high": None},
        metrics=["recall", "mcc"],
        confidence=0.95,
    ),
    case("a confidence in percent", ADJUSTABLE, "between 0 and 1", confidence=95),
    case(
        "intervals from counts",
        {"tp": [40, 41], "fn": [100, 82], "fp": [0, 0], "tn": [0, 0]},
        {"recall_low": 0.2553, "recall_high": 0.3662},
        "from_counts",
        tolerance=5e-5,
        confidence=0.95,
    ),
    case(
        "no intervals from weights",
        {"tp": [0.5], "fn": [1], "fp": [0], "tn": [0]},
        "weights",
        "from_counts",
        confidence=0.95,
    ),
    case(
        "at one half",
        ADJUSTABLE,
        {
            "precision_adjusted": 8 / 9,
            "npv_adjusted": 9 / 11,
            "accuracy_adjusted": 0.85,
            "f1_adjusted": 16 / 19,
        },
        "imbalance",
        prevalence=0.5,
    ),
    case(
        "at one in a hundred",
        ADJUSTABLE,
        {"precision_adjusted": 8 / 107, "npv_adjusted": 891 / 893},
        "imbalance",
        prevalence=0.01,
    ),
    case(
        "Altman and Bland",
        counted(231, 27, 32, 54),
        {"precision_adjusted": 0.44509, "npv_adjusted": 0.94737},
        "imbalance",
        tolerance=1e-5,
        prevalence=0.25,
    ),
    case("a prevalence in percent", ADJUSTABLE, "between 0 and 1", "imbalance", prevalence=25.0),
    case(
        "the same model at the table's prevalence of 0.3",
        RARER,
        [
            {"precision": 8 / 9, "precision_adjusted": 24 / 31},
            {"precision": 8 / 17, "precision_adjusted": 24 / 31},
        ],
        "imbalance",
    ),
    case(
        "baseline's interval",
        counted(40, 41, 0, 182),
        {"baseline_accuracy_low": 1 - 0.3662, "baseline_accuracy_high": 1 - 0.2553},
        "imbalance",
        tolerance=5e-5,
        confidence=0.95,
    ),
    flags("always answering healthy", (0, 10, 0, 990), False, True, False),
    flags("a good model", (45, 5, 5, 45), True, False, False),
    flags("a gap of exactly 0.1", (10, 10, 5, 75), True, True, False),
    flags("0.9 without beating the baseline", (9, 0, 10, 81), False, True, True),
    flags("one class", (0, 0, 1, 99), None, None, True),
    case(
        "too few counts rows",
        {"t": [1, 0], "p": [1, 0], "w": [500.0, 0.01], "f": [9, 10]},
        {"too_few": True},
        "imbalance",
    ),
    case(
        "the whole gap is prevalence",
        RARER,
        [
            parts(0.0, 0.0, 0.0, gap=0.0),
            parts(
                8 / 17 - 8 / 9, 0.0, 0.0, metric="precision", n=100, value=8 / 17, reference=8 / 9
            ),
        ],
        "explain",
        metrics=["precision"],
        reference="a",
    ),
    case(
        # Accuracy is p*r + (1-p)*s, so each part is the change times the mean of its factor.
        "all three differ",
        keyed(a=(40, 10, 5, 45), b=(4, 6, 0, 90)),
        [
            parts(0.0, 0.0, 0.0),
            parts(-0.4 * (0.6 - 0.95), -0.4 * 0.3, 0.1 * 0.7, gap=0.09, too_few=False),
        ],
        "explain",
        metrics=["accuracy"],
        reference="a",
    ),
    case(
        "an undefined rate, and an undefined step",
        keyed(a=(40, 10, 5, 45), b=(0, 0, 0, 100)),
        [
            {"metric": "accuracy"},
            {"metric": "precision"},
            parts(0.075, 0.0, 0.075, too_few=True),
            parts(None, None, None, gap=None),
        ],
        "explain",
        metrics=["accuracy", "precision"],
        reference="a",
    ),
    case(
        "against the whole table",
        RARER,
        [{"reference": 24 / 31}] * 2,
        "explain",
        metrics=["precision"],
    ),
    case("an unknown reference", RARER, "No segment", "explain", reference="c"),
    case("a size cannot be explained", RARER, "size", "explain", metrics={"cost": "5*fp + fn"}),
    case(
        "a formula can",
        RARER,
        [parts(0.0, 0.0, 0.0), parts(0.12, 0.0, 0.0)],
        "explain",
        metrics={"cost": "(5*fp + fn) / n"},
        reference="a",
    ),
]
