"""How a report ends: what was read, the rows left out, and the methods."""

from confmat_sql.errors import quoted
from confmat_sql.reporting.counted import Columns
from confmat_sql.reporting.model import Paragraph, Section
from confmat_sql.reporting.words import percent, plural


def sections(
    origin: str, columns: Columns, rows: float, missing: int, confidence: float, is_multiclass: bool
) -> list[Section]:
    left_out = "No row was left out."
    if missing:
        left_out = (
            f"Left out for a missing label, prediction or weight: {plural(missing, 'row')}, "
            f"or {percent(missing / (rows + missing))}."
        )
    read = Paragraph(f"{plural(rows, 'row')} from {origin}. {_columns(columns)} {left_out}")
    methods = [
        f"Intervals are at {100 * confidence:g}%: Wilson's for shares, and the delta method for the rest. "
        "They assume independent rows, and are too narrow if one user or patient has several. A gap is "
        '"more than chance" when it holds after allowing for the number of segments. n/a is a ratio with '
        "nothing to divide by."
    ]
    if is_multiclass:
        methods.append('In an average, an undefined ratio counts as 0. "Too few" is under 10 rows.')
    else:
        methods.append(
            '"Too few" is under 10 positives or under 10 negatives. The parts of a gap are Shapley '
            "values: they describe it, and claim no cause."
        )
    if columns.actual is None:
        methods.append(
            "Stored sums of weights give no intervals, so no gap in them is called real."
        )
    if columns.baseline is not None:
        methods.append(
            "Models are compared row by row: by McNemar's test for unweighted accuracy, recall and "
            "specificity, and otherwise by the paired delta method, with Benjamini and Hochberg's "
            "correction over segments."
        )
    return [Section("What was read", [read]), Section("Methods", list(map(Paragraph, methods)))]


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
