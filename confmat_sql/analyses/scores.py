"""Every threshold at once: sweeps, the best threshold, and the areas under the curves."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from numbers import Integral

import polars as pl

from confmat_sql.analyses.cells import Segments, cells_of, column_name, request_for
from confmat_sql.analyses.measures import measured, measures, missing_as_cells
from confmat_sql.analyses.relational import analyse
from confmat_sql.catalogue import ranking
from confmat_sql.catalogue.formulas import CELLS, substitute
from confmat_sql.catalogue.intervals import normal_quantile
from confmat_sql.catalogue.metric import Metric
from confmat_sql.catalogue.rules import MISSING_RATE, Rules, parse_rules
from confmat_sql.catalogue.selection import Metrics, formula_metric, select_metrics
from confmat_sql.catalogue.to_polars import over_columns
from confmat_sql.errors import InputError, require_choice
from confmat_sql.tally.curves import Curve
from confmat_sql.tally.keys import By
from confmat_sql.tally.labels import Classes, LabelValue
from confmat_sql.tally.request import Bin, Engine, Field, Prediction, Request, Score
from confmat_sql.tally.sources import Source, engine_for

MAX_THRESHOLDS = 100_000
MAX_SWEEP_ROWS = 100_000_000


@dataclass(frozen=True)
class _Scored:
    """A table of labels and scores, with the options that say how to read it."""

    engine: Engine
    actual: str
    score: str
    classes: Classes
    weight: str | None
    frequency: str | None

    def request(self, by: By, role: str, field: Field) -> Request:
        column_name("score", self.score)
        fields = {"actual": self.classes.field(column_name("actual", self.actual)), role: field}
        return request_for(fields, by, self.weight, self.frequency)

    def tally(self, by: By, field: Field) -> Segments:
        request = self.request(by, "score", field)
        return Segments(request.keys, self.classes.decode(request, self.engine.tally(request)))

    def curve(self, by: By) -> tuple[Segments, Curve]:
        """A first scan checks the labels, and gives each segment's cells with every row flagged."""
        request = self.request(by, "predicted", Prediction(self.score, -math.inf))
        tally = self.engine.tally(request)
        meanings = self.classes.meanings(request, tally)["actual"]
        totals = cells_of(Segments(request.keys, self.classes.decode(request, tally)))
        keys, height = totals.frame.select(totals.key_columns), int(tally["rows"].sum())
        scored = self.request(by, "score", Score(self.score))
        return totals, self.engine.curve(scored, meanings, keys, height)


def sweep(
    source: Source,
    actual: str,
    score: str,
    *,
    thresholds: int | str | Iterable[float] = 101,
    spacing: str = "even",
    by: By = None,
    positive: LabelValue | None = None,
    negative: LabelValue | None = None,
    other: str | None = None,
    weight: str | None = None,
    frequency: str | None = None,
    metrics: Metrics = None,
) -> pl.DataFrame:
    """What `evaluate` gives at each of many thresholds: the data of ROC and precision-recall curves.

    `thresholds` is a list; "all", for every distinct score of the segment; or a count. A count is
    one grid for all segments: even over [0, 1], or over the finite scores' range if they leave it,
    or with `spacing="quantile"` at the scores' quantiles, which suits rare events.
    """
    chosen = measures(metrics, beside=["threshold"])
    require_choice("spacing", spacing, ("even", "quantile"))
    engine = engine_for(source, actual, scans_twice=isinstance(thresholds, Integral))
    table = _Scored(engine, actual, score, Classes(positive, negative, other), weight, frequency)
    if isinstance(thresholds, str):
        require_choice("choice of thresholds", thresholds, ["all"])
        cells = swept(table.tally(by, Score(score)), None)
    elif isinstance(thresholds, Iterable):
        edges = _listed_edges(thresholds)
        cells = swept(table.tally(by, Bin(score, edges)), edges)
    else:
        cells = _swept_on_grid(table, by, thresholds, spacing)
    return cells.named(_with_threshold(cells.frame, chosen))


def even_grid(low: float, high: float, steps: int) -> tuple[float, ...]:
    inner = ((low * (steps - step) + high * step) / steps for step in range(1, steps))
    return tuple(sorted({low, high, *(edge for edge in inner if low < edge < high)}))


def swept(tally: Segments, edges: Sequence[float] | None) -> Segments:
    """Cells at each `threshold`. `score` in the tally counts the edges met, or is the score itself."""
    amount = "weight" if "weight" in tally.frame.columns else "rows"
    actual, score = pl.col("actual"), pl.col("score")
    is_complete = actual.is_not_null() & score.is_not_null()
    rows = tally.frame.group_by(
        *tally.key_columns, pl.when(is_complete).then(score.cast(float))
    ).agg(
        positives=pl.when(is_complete & actual).then(amount).sum(),
        negatives=pl.when(is_complete & ~actual).then(amount).sum(),
        missing=pl.when(~is_complete).then("rows").sum(),
    )
    if edges is None:
        rows = rows.with_columns(threshold=score)
    else:
        marks = pl.DataFrame({"threshold": edges}, {"threshold": pl.Float64})
        marks = marks.with_columns(score=pl.row_index().cast(float) + 1)
        if tally.keys:
            segments = rows.select(tally.key_columns).unique()
            if segments.height * len(edges) > MAX_SWEEP_ROWS:
                raise InputError(
                    f"{segments.height:,} segments at {len(edges):,} thresholds is more than "
                    f"{MAX_SWEEP_ROWS:,} rows.\nFix: ask for fewer of either."
                )
            marks = segments.join(marks, how="cross")
        rows = pl.concat([rows, marks], how="diagonal")
    return analyse("__cm_sweep", tally.having(rows), order="segment, threshold")


def _swept_on_grid(table: _Scored, by: By, count: object, spacing: str) -> Segments:
    if not isinstance(count, Integral) or not 2 <= int(count) <= MAX_THRESHOLDS:
        raise _bad_thresholds()
    steps = int(count) - 1
    if spacing == "quantile":
        at_quantile = substitute(ranking.AT_QUANTILE, {"steps": str(steps)})
        edges = tuple(table.curve(None)[1].scores_where(at_quantile).sort())
        return swept(table.tally(by, Bin(table.score, edges or (0.0,))), edges)
    edges = even_grid(0.0, 1.0, steps)
    tally = table.tally(by, Bin(table.score, edges, with_range=True))
    low, high = tally.frame.select(pl.min("lowest"), pl.max("highest")).row(0)
    if low is not None and (low < 0 or high > 1):
        edges = even_grid(low, high, steps)
        tally = table.tally(by, Bin(table.score, edges))
    return swept(tally, edges)


def _listed_edges(thresholds: Iterable[float]) -> tuple[float, ...]:
    try:
        edges = tuple(sorted(set(map(float, thresholds))))
    except (TypeError, ValueError):
        raise _bad_thresholds() from None
    if not 0 < len(edges) <= MAX_THRESHOLDS or any(map(math.isnan, edges)):
        raise _bad_thresholds()
    return edges


def _bad_thresholds() -> InputError:
    return InputError(
        f'`thresholds` is a count from 2 to {MAX_THRESHOLDS:,}, a list of up to that many numbers, or "all".'
    )


def _with_threshold(cells: pl.DataFrame, metrics: Sequence[Metric]) -> pl.DataFrame:
    return measured(cells, metrics).insert_column(0, cells["threshold"])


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
    table = _Scored(engine, actual, score, Classes(positive, negative, other), weight, frequency)
    totals, curve = table.curve(by)
    found = curve.best(aim, [rule for rule in rules if rule.metric is not MISSING_RATE])
    best = totals.aligned(found).with_columns(pl.col(CELLS).cast(totals.frame["tp"].dtype))
    missing_rate = missing_as_cells(totals.frame).select(over_columns(MISSING_RATE.over_cells))
    for rule in rules:
        if rule.metric is MISSING_RATE:
            best = best.select(pl.when(rule.holds(missing_rate.to_series())).then(pl.all()))
    best = best.rename({"score": "threshold"}).with_columns(totals.frame["missing"])
    n = totals.frame.select(n=pl.sum_horizontal(CELLS))
    return totals.named(_with_threshold(best, chosen).with_columns(n))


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


def auc(
    source: Source,
    actual: str,
    score: str,
    *,
    by: By = None,
    positive: LabelValue | None = None,
    negative: LabelValue | None = None,
    other: str | None = None,
    weight: str | None = None,
    frequency: str | None = None,
    confidence: float | None = None,
) -> pl.DataFrame:
    """Exact ROC AUC and average precision for each segment; null where a class is absent.

    `confidence` adds DeLong's interval, `roc_auc_low` and `roc_auc_high`.
    """
    sums, results, z = ranking.AUC_SUMS, ranking.AUC_RESULTS, None
    if confidence is not None:
        z = normal_quantile(confidence)
        sums, results = sums | ranking.DELONG_SUMS, results | ranking.DELONG_RESULTS
    engine = engine_for(source, actual, scans_twice=True)
    table = _Scored(engine, actual, score, Classes(positive, negative, other), weight, frequency)
    totals, curve = table.curve(by)
    found = totals.aligned(curve.sums(sums)).with_columns(z=z)
    areas = found.select(over_columns(formula).alias(name) for name, formula in results.items())
    return totals.named(measured(totals.frame, []).select("n", "missing").hstack(areas))
