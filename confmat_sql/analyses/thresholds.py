"""The best threshold of each segment."""

from collections.abc import Mapping

import polars as pl

from confmat_sql.analyses.measures import measures, missing_as_cells
from confmat_sql.analyses.scored import Scored, with_threshold
from confmat_sql.catalogue.formulas import CELLS
from confmat_sql.catalogue.metric import Metric
from confmat_sql.catalogue.rules import MISSING_RATE, Rules, parse_rules
from confmat_sql.catalogue.selection import Metrics, formula_metric, select_metrics
from confmat_sql.catalogue.to_polars import over_columns
from confmat_sql.errors import InputError
from confmat_sql.tally.keys import By
from confmat_sql.tally.labels import Classes, LabelValue
from confmat_sql.tally.opening import Source, engine_for


def best_threshold(
    source: Source,
    actual: str,
    score: str,
    *,
    maximize: str | Metric | Mapping[str, str] | None = None,
    minimize: str | Metric | Mapping[str, str] | None = None,
    require: Rules = (),
    by: By = None,
    positive: LabelValue | None = None,
    negative: LabelValue | None = None,
    other: str | None = None,
    weight: str | None = None,
    frequency: str | None = None,
    metrics: Metrics = None,
) -> pl.DataFrame:
    """Each segment's best threshold, exact over all its scores, as one row of `sweep`.

    The aim is a metric or a formula, and `require` holds rules such as "precision >= 0.9". A tie
    goes to the higher threshold. Where none qualifies, the row has nulls. The figures are
    in-sample: expect less on new data.
    """
    chosen, rules = measures(metrics, beside=["threshold"]), parse_rules(require)
    aim = _aim(maximize, minimize)
    engine = engine_for(source, actual, scans_twice=True)
    table = Scored(engine, actual, score, Classes(positive, negative, other), weight, frequency)
    totals, curve = table.curve(by)
    found = curve.best(aim, [rule for rule in rules if rule.metric is not MISSING_RATE])
    best = totals.aligned(found).with_columns(pl.col(CELLS).cast(totals.frame["tp"].dtype))
    missing_rate = missing_as_cells(totals.frame).select(over_columns(MISSING_RATE.over_cells))
    for rule in rules:
        if rule.metric is MISSING_RATE:
            best = best.select(pl.when(rule.holds(missing_rate.to_series())).then(pl.all()))
    best = best.rename({"score": "threshold"}).with_columns(totals.frame["missing"])
    n = totals.frame.select(n=pl.sum_horizontal(CELLS))
    return totals.named(with_threshold(best, chosen).with_columns(n))


def _aim(
    maximize: str | Metric | Mapping[str, str] | None,
    minimize: str | Metric | Mapping[str, str] | None,
) -> str:
    given = [each for each in (maximize, minimize) if each is not None]
    aims = [
        metric
        for each in given
        for metric in (
            [formula_metric("aim", each)] if isinstance(each, str) else select_metrics(each)
        )
    ]
    if len(aims) != 1:
        raise InputError('Pass one aim, as in maximize="f1" or minimize="5*fp + 100*fn".')
    return aims[0].over_cells if minimize is None else f"-({aims[0].over_cells})"
