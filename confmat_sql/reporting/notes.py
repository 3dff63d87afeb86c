"""How a report ends: what was read, the rows left out, and the methods."""

from confmat_sql.errors import quoted
from confmat_sql.reporting.breakdown import Row
from confmat_sql.reporting.counted import Columns
from confmat_sql.reporting.model import Paragraph, Section
from confmat_sql.reporting.words import percent, plural


def size(rows: int | None) -> str:
    return "Sums of weights" if rows is None else plural(rows, "row")


def sections(
    origin: str,
    columns: Columns,
    rows: int | None,
    missing: Row,
    confidence: float,
    is_multiclass: bool,
) -> list[Section]:
    read = Paragraph(f"{size(rows)} from {origin}. {_columns(columns)} {_left_out(rows, missing)}")
    methods = [
        f"Intervals are at {100 * confidence:g}%: Wilson's for shares, and the delta method for the rest. "
        "They assume independent rows, and are too narrow if one user or patient has several. A gap from "
        'the other rows is "more than chance" when it holds after allowing for the number of segments. '
        "n/a is a ratio with nothing to divide by."
    ]
    if is_multiclass:
        methods.append('In an average, an undefined ratio counts as 0. "Too few" is under 10 rows.')
    else:
        methods.append(
            '"Too few" is under 10 positives or under 10 negatives. The parts of a gap are Shapley '
            "values: they describe it, and claim no cause."
        )
    if rows is None:
        methods.append(
            "Stored sums of weights do not say how many rows stand behind them. So they give no "
            "intervals and no missing rate, and no segment is skipped for having too few rows."
        )
    if columns.baseline is not None:
        methods.append(
            "Models are compared row by row: by McNemar's test for unweighted accuracy, recall and "
            "specificity, and otherwise by the paired delta method, with Benjamini and Hochberg's "
            "correction over segments."
        )
    return [Section("What was read", [read]), Section("Methods", list(map(Paragraph, methods)))]


def _left_out(rows: int | None, counts: Row) -> str:
    missing = (
        counts["no_actual"] + counts["no_predicted"] if "no_actual" in counts else counts["missing"]
    )
    text = "No row was left out"
    if missing:
        text = f"Left out for a missing label, prediction or weight: {plural(missing, 'row')}"
        text += "" if rows is None else f", or {percent(missing / (rows + missing))}"
    if silent := counts.get("no_baseline"):
        text = text if missing else "The model answered every row"
        return f"{text}. The baseline gave no answer in {plural(silent, 'row')}."
    return f"{text}."


def _columns(columns: Columns) -> str:
    if columns.actual is None:
        return "They are stored counts."
    parts = [f"The true label is {quoted(columns.actual)}"]
    if columns.score is None:
        parts.append(f"the prediction is {quoted(columns.predicted)}")
    else:
        parts.append(
            f"a row is flagged when {quoted(columns.score)} is at least {quoted(columns.threshold)}"
        )
    named = {
        "the positive class is": columns.classes.positive,
        "the model calls it": columns.classes.predicted_positive,
        "a row with no prediction is": "wrong" if columns.classes.unanswered == "wrong" else None,
        "other labels count as": columns.classes.other if columns.classes.allows_strays else None,
        "the baseline is": columns.baseline,
        "its threshold is": columns.baseline_threshold,
        "counts are weighted by": columns.weight,
        "rows are repeated by": columns.frequency,
    }
    parts += [f"{what} {quoted(value)}" for what, value in named.items() if value is not None]
    return "; ".join(parts) + "."
