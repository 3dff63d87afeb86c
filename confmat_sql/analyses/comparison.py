"""Two models on the same rows."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import cast

import polars as pl

from confmat_sql.analyses.cells import Segments, column_name, prediction_field, request_for
from confmat_sql.analyses.measures import measures
from confmat_sql.analyses.relational import analyse, with_row_counts
from confmat_sql.catalogue.formulas import CELLS
from confmat_sql.catalogue.metric import Metric
from confmat_sql.catalogue.selection import Metrics
from confmat_sql.catalogue.to_polars import over_columns
from confmat_sql.errors import InputError
from confmat_sql.tally.keys import By
from confmat_sql.tally.labels import Classes, LabelValue, Unanswered
from confmat_sql.tally.opening import Source, engine_for
from confmat_sql.tally.request import Field

COMPARED = ("accuracy", "recall", "specificity", "precision")


def compare(
    source: Source,
    actual: str,
    baseline: str,
    candidate: str,
    *,
    threshold: float | str | Sequence[float | str] | None = None,
    by: By = None,
    positive: LabelValue | None = None,
    negative: LabelValue | None = None,
    other: str | None = None,
    predicted_positive: LabelValue | None = None,
    unanswered: Unanswered = "missing",
    weight: str | None = None,
    frequency: str | None = None,
    metrics: Metrics = COMPARED,
    confidence: float = 0.95,
) -> pl.DataFrame:
    """Whether a candidate model is better or worse than a baseline, on the rows both answered.

    With `threshold` (one, or a pair) the two columns are scores. `difference` is the candidate's
    value less the baseline's. `q_value` corrects `p_value` for a metric's many segments, and
    `verdict` is "better" or "worse" when it is under `1 - confidence`, and otherwise "unclear".
    """
    chosen = measures(metrics, confidence)
    if not chosen:
        raise InputError("There is nothing to compare. Fix: name at least one metric.")
    is_pair = isinstance(threshold, Iterable) and not isinstance(threshold, str)
    thresholds = list(cast(Iterable[object], threshold)) if is_pair else [threshold] * 2
    if len(thresholds) != 2:
        raise InputError("`threshold` is one value, or a pair: the baseline's and the candidate's.")
    classes = Classes(positive, negative, other, predicted_positive, unanswered)
    fields = {
        "actual": classes.field(column_name("actual", actual)),
        "predicted": model_field(baseline, thresholds[0], classes),
        "candidate": model_field(candidate, thresholds[1], classes),
    }
    request = request_for(fields, by, weight, frequency)
    tally = classes.decode(request, engine_for(source, actual).tally(request))
    found = comparison_of(Segments(request.keys, tally), chosen, confidence)
    return found.named(found.frame.drop(found.key_columns))


def model_field(column: str, threshold: object, classes: Classes) -> Field:
    """A column of labels, or with a threshold, of scores."""
    if threshold is None:
        return prediction_field(column, None, None, classes)
    return prediction_field(None, column, threshold, classes)


def comparison_of(tally: Segments, metrics: Sequence[Metric], confidence: float) -> Segments:
    """From a decoded tally, in which `predicted` is the baseline."""
    names = [metric.name for metric in metrics]
    directed = [_directed(metric) for metric in metrics]
    found = analyse(
        "__cm_compare",
        with_row_counts(tally),
        names,
        confidence,
        order="segment, place",
        metrics=directed,
    )
    return found.having(found.frame.drop("place"))


def _directed(metric: Metric) -> Metric:
    """A formula is better in the direction in which putting either kind of mistake right moves it."""
    if metric.better != "neither":
        return metric
    tables = [(12, 4, 6, 28), (13, 3, 6, 28), (12, 4, 5, 29)]
    cells = pl.DataFrame(tables, CELLS, orient="row")
    start, *moved = cells.select(over_columns(metric.over_cells) + 0 * pl.col("tp")).to_series()
    if start is None or None in moved:
        return metric
    ways = {value > start for value in moved if abs(value - start) > 1e-12 * abs(start)}
    return replace(metric, better="higher" if ways.pop() else "lower") if len(ways) == 1 else metric
