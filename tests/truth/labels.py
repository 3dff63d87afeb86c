import polars as pl

from truth.case import NAN, case, cells

LOPSIDED = {"t": [1, 1, 1, 0, 0, 0, 0, 0], "p": [1, 0, 0, 0, 0, 0, 0, 1]}
ONE_AND_TWO = {"t": [2, 2, 2, 1, 1], "p": [2, 2, 1, 1, 2]}
SIGNS = {"t": [1, 1, 1, -1, -1], "p": [1, 1, -1, -1, 1]}
MAIL = ["spam", "spam", "spam", "ham", "ham"]
FLAGS = [True, False, False, True, False]
STRAY = {"t": MAIL, "p": ["spam", "ham", "I cannot answer", "spam", "I cannot answer"]}
MANY_SCORES = {"t": [1, 0] * 15, "p": [i / 31 for i in range(1, 31)]}

CASES = [
    case("zero and one", LOPSIDED, cells(1, 2, 1, 4)),
    case("positive zero flips both", LOPSIDED, cells(4, 1, 2, 1), positive=0),
    case("booleans", {"t": FLAGS, "p": [True, True, False, False, False]}, cells(1, 1, 1, 2)),
    case("positive false", {"t": FLAGS, "p": [False] * 5}, cells(3, 0, 2, 0), positive=False),
    case("floats", {"t": [1.0, 0.0, NAN, -0.0], "p": [1.0, 1.0, 1.0, None]}, cells(1, 0, 1, 0, 2)),
    case("only ones and NaN", {"t": [1.0, NAN, 1.0], "p": [1, 1, 0]}, cells(1, 1, 0, 0, 1)),
    case("small integers", {"t": pl.Series([1, 0], dtype=pl.Int8), "p": [1, 1]}, cells(1, 0, 1, 0)),
    case(
        "decimals", {"t": pl.Series([1, 0]).cast(pl.Decimal(5, 2)), "p": [1, 1]}, cells(1, 0, 1, 0)
    ),
    case("text beside numbers", {"t": ["1", "0", "1"], "p": [1, 0, 0]}, cells(1, 1, 0, 1)),
    case(
        "words for flags",
        {"t": ["TRUE", " yes ", "Y", "t\t", "1.0", "False", "no"], "p": list("1T0nfyN")},
        cells(2, 3, 1, 1),
    ),
    case("long padding", {"t": ["   yes     ", "\u00a0no"], "p": [1, 1]}, cells(1, 0, 1, 0)),
    case(
        "words for missing",
        {"t": ["NA", "n/a", "null", "", " ", None, "NaN", "yes"], "p": ["yes"] * 8},
        cells(1, 0, 0, 0, 7),
    ),
    case(
        "null on either side",
        {"id": [1, 2, 3, 4], "t": [0, None, 1, None], "p": [None, 0, None, None]},
        cells(0, 0, 0, 0, 4),
    ),
    case("one and two need positive", ONE_AND_TWO, '(?s)"?t"? .*Fix'),
    case("signs need positive", SIGNS, "Fix"),
    case("words need positive", {"t": MAIL, "p": MAIL}, "(?s)(spam|ham).*positive"),
    case("a bad label beside a null", {"t": [1, 2], "p": [1, None]}, "Fix"),
    case("a label that wraps in a byte", {"t": [1, 0], "p": [257, 256]}, "Fix"),
    case(
        "scores as labels", {"t": [1, 0, 1, 0], "p": [0.8, 0.3, 0.4, 0.1]}, "(?s)score.*threshold"
    ),
    case(
        "scores against the rest", MANY_SCORES, "(?s)score.*threshold", positive=1, other="negative"
    ),
    case("positive two", ONE_AND_TWO, cells(2, 1, 1, 1), positive=2),
    case("positive as text", ONE_AND_TWO, cells(2, 1, 1, 1), positive="2.0"),
    case("positive true is one", SIGNS, cells(2, 1, 1, 1), positive=True),
    case("positive minus one", SIGNS, cells(1, 1, 1, 2), positive=-1),
    case(
        "case and padding",
        {"t": MAIL, "p": [" Spam", "SPAM ", "ham", "HAM", "spam"]},
        cells(2, 1, 1, 1),
        positive="Spam ",
    ),
    case(
        "categories by value",
        {
            "t": pl.Series(MAIL, dtype=pl.Enum(["spam", "ham", "unused"])),
            "p": pl.Series(MAIL[::-1], dtype=pl.Categorical),
        },
        cells(1, 2, 2, 0),
        positive="spam",
    ),
    case("a word beside flags", {"t": MAIL, "p": FLAGS}, cells(1, 2, 1, 1), positive="spam"),
    case(
        "a word beside 0/1", {"t": MAIL, "p": [1, 0, 0, 1, 0]}, cells(1, 2, 1, 1), positive="spam"
    ),
    case("flags beside a word", {"t": FLAGS, "p": MAIL}, cells(1, 1, 2, 1), positive="spam"),
    case(
        "a number beside flags", {"t": ONE_AND_TWO["t"], "p": FLAGS}, cells(1, 2, 1, 1), positive=2
    ),
    case("zero flips flags", {"t": [1, 1, 1, 0, 0], "p": FLAGS}, cells(1, 1, 2, 1), positive=0),
    case("a word with no text", LOPSIDED, "cannot occur", positive="spam"),
    case("a word with only flags", {"t": FLAGS, "p": FLAGS}, "cannot occur", positive="spam"),
    case("two with only flags", {"t": [True], "p": [True]}, "cannot occur", positive=2),
    case(
        "a word beside other numbers",
        {"t": MAIL, "p": [1, 2, 2, 1, 1]},
        "cannot occur",
        positive="spam",
    ),
    case(
        "a day without positives", {"t": ["ham"], "p": ["ham"]}, cells(0, 0, 0, 1), positive="spam"
    ),
    case("a typo in positive", {"t": MAIL, "p": MAIL}, '"ham", "spam"', positive="spma"),
    case("a third label", STRAY, "(?i)cannot answer", positive="spam"),
    case(
        "two names for negative",
        {"t": ["spam", "ham"], "p": ["spam", "legit"]},
        "legit",
        positive="spam",
    ),
    case("a wrong negative", {"t": MAIL, "p": MAIL}, '"ham"', positive="spam", negative="legit"),
    case("one against the rest", STRAY, cells(1, 2, 1, 1), positive="spam", other="negative"),
    case(
        "strays missing",
        STRAY,
        cells(1, 1, 1, 0, 2),
        positive="spam",
        negative="ham",
        other="missing",
    ),
    case(
        "strays missing beside flags",
        {"t": ["spam", "?", "ham", "ham"], "p": [True, True, False, None]},
        cells(1, 0, 0, 1, 2),
        positive="spam",
        negative="ham",
        other="missing",
    ),
    case("strays need a negative", STRAY, "needs negative", positive="spam", other="missing"),
    case("strays need a positive", STRAY, "positive", other="negative"),
    case(
        "positive cannot mean missing",
        {"t": ["NA", "EU"], "p": ["NA", "NA"]},
        "missing",
        positive="NA",
    ),
]
CASES += [
    case("ids as flags", {"t": ["yes", "user 123456"], "p": [1, 0]}, "user 123456"),
    case("a 2 in text", {"t": ["1", "2"], "p": [1, 0]}, "2"),
]
