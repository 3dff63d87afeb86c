"""Rules that each segment must meet."""

import ast
from collections.abc import Sequence
from dataclasses import replace

import polars as pl

from confmat_sql.analyses.cells import Segments, count_cells
from confmat_sql.analyses.measures import measured, missing_as_cells, row_counts
from confmat_sql.catalogue.formulas import CELLS, names_in, tree_of
from confmat_sql.catalogue.intervals import normal_quantile
from confmat_sql.catalogue.rules import MISSING_RATE, Rule, Rules, parse_rules
from confmat_sql.errors import InputError
from confmat_sql.tally.keys import By
from confmat_sql.tally.labels import Classes, LabelValue, Unanswered
from confmat_sql.tally.opening import Source


def check(
    source: Source,
    actual: str,
    predicted: str | None = None,
    *,
    require: Rules,
    score: str | None = None,
    threshold: float | str | None = None,
    by: By = None,
    positive: LabelValue | None = None,
    negative: LabelValue | None = None,
    other: str | None = None,
    predicted_positive: LabelValue | None = None,
    unanswered: Unanswered = "missing",
    weight: str | None = None,
    frequency: str | None = None,
    min_rows: int = 0,
    confidence: float = 0.95,
) -> pl.DataFrame:
    """Whether each segment meets each rule, such as "recall >= 0.8".

    Rules are over metrics, cells, `n` and `missing_rate`. `status` is "skipped" with under
    `min_rows` rows in the metric's denominator, else "undefined", else "pass" or "fail" by the
    value. `certain` says that the whole interval lies on that side of the limit.
    """
    rules = parse_rules(require)
    if not rules:
        raise InputError(
            'There is no rule to check. Fix: pass require=["recall >= 0.8"] (--require).'
        )
    normal_quantile(confidence)
    classes = Classes(positive, negative, other, predicted_positive, unanswered)
    cells = count_cells(source, actual, predicted, score, threshold, by, classes, weight, frequency)
    found = checks_of(cells, rules, min_rows, confidence)
    return found.named(found.frame.drop(found.key_columns))


def checks_of(cells: Segments, rules: Sequence[Rule], min_rows: int, confidence: float) -> Segments:
    keys = cells.frame.with_row_index("place").select("place", *cells.key_columns)
    parts = [keys.hstack(_judged(cells.frame, rule, min_rows, confidence)) for rule in rules]
    return cells.having(pl.concat(parts).sort("place", maintain_order=True).drop("place"))


def passed(checks: pl.DataFrame) -> bool:
    """No rule failed or was undefined, and each was judged somewhere: nothing is not a pass."""
    passing = checks.filter(status="pass")["rule"].n_unique()
    is_broken = checks["status"].is_in(["fail", "undefined"]).any()
    return not is_broken and 0 < passing == checks["rule"].n_unique()


def _judged(cells: pl.DataFrame, rule: Rule, min_rows: int, confidence: float) -> pl.DataFrame:
    own = missing_as_cells(cells) if rule.metric is MISSING_RATE else cells
    found = measured(own, [replace(rule.metric, name="value")], confidence)
    found = found.with_columns(cells.select(n=pl.sum_horizontal(CELLS)))
    denominator = [row_counts(own)[cell] for cell in denominator_cells(rule.metric.over_cells)]
    is_thin = (
        own.select(pl.sum_horizontal(denominator) < min_rows).to_series() if denominator else False
    )
    value, low, high = pl.col("value"), pl.col("value_low"), pl.col("value_high")
    status = (
        pl.when(is_thin)
        .then(pl.lit("skipped"))
        .when(~rule.holds(value))
        .then(pl.lit("fail"))
        # A rule such as "fp <= 10" holds on no rows at all, which proves nothing.
        .when(value.is_null() | (pl.col("n") == 0))
        .then(pl.lit("undefined"))
        .otherwise(pl.lit("pass"))
    )
    certain = rule.holds(low) == rule.holds(high)
    if rule.comparison == "=":
        certain = (low == high) | (low > rule.limit) | (high < rule.limit)
    return found.with_columns(rule=pl.lit(rule.text)).select(
        "rule", "n", "value", low=low, high=high, status=status, certain=certain
    )


def denominator_cells(formula: str) -> list[str]:
    """The cells that a formula divides by. A count has none."""
    divisions = (node for node in ast.walk(tree_of(formula)) if isinstance(node, ast.BinOp))
    divisors = [ast.unparse(node.right) for node in divisions if isinstance(node.op, ast.Div)]
    return [cell for cell in CELLS if any(cell in names_in(divisor) for divisor in divisors)]
