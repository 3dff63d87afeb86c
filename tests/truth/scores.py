import polars as pl

from truth.case import INF, NAN, case, cells


def single(values):
    return pl.Series(values, dtype=pl.Float32)


CASES = [
    case(
        "scores", {"t": [1, 0, 1, 0], "s": [0.8, 0.3, 0.4, 0.1]}, cells(1, 1, 0, 2), threshold=0.5
    ),
    case(
        "NaN scores",
        {"t": [1, 0, 0, 1], "s": [0.9, NAN, 0.2, NAN]},
        cells(1, 0, 0, 1, 2),
        threshold=0.5,
    ),
    case(
        "NaN among high scores", {"t": [1, 0], "s": [0.9, NAN]}, cells(1, 0, 0, 0, 1), threshold=0.5
    ),
    case(
        "NaN among low scores",
        {"t": [1, 0], "s": single([0.1, NAN])},
        cells(0, 1, 0, 0, 1),
        threshold=0.5,
    ),
    case(
        "on the threshold",
        {"t": [1, 0, 1, 0], "s": [0.25, 0.25, 0.75, 0.125]},
        cells(2, 0, 1, 1),
        threshold=0.25,
    ),
    case("32-bit 0.9", {"t": [1, 0], "s": single([0.9, 0.2])}, cells(1, 0, 0, 1), threshold=0.9),
    case(
        "32-bit 0.7", {"t": [1, 0], "s": single([0.7, 0.69999])}, cells(1, 0, 0, 1), threshold=0.7
    ),
    case(
        "one step below",
        {"t": [1, 0], "s": [0.1 + 0.2, 0.3]},
        cells(1, 0, 0, 1),
        threshold=0.1 + 0.2,
    ),
    case("logits", {"t": [1, 0, 1, 0], "s": [0.3, 0.1, 2.0, -1.0]}, cells(2, 0, 1, 1), threshold=0),
    case(
        "infinite scores", {"t": [1, 0, 0], "s": [INF, -INF, INF]}, cells(1, 0, 1, 1), threshold=0
    ),
    case("infinite threshold", {"t": [1, 0], "s": [INF, 1e300]}, cells(1, 0, 0, 1), threshold=INF),
    case("deciles", {"t": [1, 0, 1], "s": [8, 7, 7]}, cells(1, 1, 0, 1), threshold=7.5),
    case(
        "a threshold per row",
        {
            "t": [1, 0, 1, 1, 0],
            "s": single([0.7, 0.7, 0.1, 0.9, 0.9]),
            "cut": [0.7, 0.8, 0.2, None, NAN],
        },
        cells(1, 1, 0, 1, 2),
        threshold="cut",
    ),
    case(
        "scores as text",
        {"t": [1, 0, 1, 1], "s": ["0.9", " 0.1", "NA", ""]},
        cells(1, 0, 0, 1, 2),
        threshold=0.5,
    ),
    case("a word among scores", {"t": [1, 0], "s": ["0.9", "high"]}, "high", threshold=0.5),
    case(
        "higher means positive",
        {"t": [0, 0, 1], "s": [0.9, 0.8, 0.1]},
        cells(2, 0, 0, 1),
        threshold=0.5,
        positive=0,
    ),
    case(
        "a word with scores",
        {"t": ["spam", "ham"], "s": [0.9, 0.8]},
        cells(1, 0, 1, 0),
        threshold=0.5,
        positive="spam",
    ),
    case(
        "a word with scores and no text",
        {"t": [1, 0], "s": [0.9, 0.1]},
        "cannot occur",
        threshold=0.5,
        positive="spam",
    ),
    case("no default threshold", {"t": [1], "s": [0.9]}, "threshold"),
    case("labels and scores", {"t": [1], "p": [1], "s": [0.9]}, "either", threshold=0.5),
    case("no prediction", {"t": [1]}, "either"),
]
