"""How far below the whole table's a segment's share surely is."""

from collections.abc import Mapping, Sequence

import polars as pl

from confmat_sql.analyses.measures import measured
from confmat_sql.catalogue.intervals import normal_quantile
from confmat_sql.catalogue.metric import Metric


def shortfalls(
    cells: pl.DataFrame,
    metrics: Sequence[Metric],
    overall: Mapping[str, float | None],
    confidence: float,
) -> pl.DataFrame:
    """`<metric>_shortfall`, which is above 0 only where the gap is more than chance."""
    strict = 1 - (1 - confidence) / (len(metrics) * max(cells.height, 1))
    z = normal_quantile(strict)

    def shortfall(name: str) -> pl.Expr:
        value, high, whole = pl.col(name), pl.col(f"{name}_high"), pl.lit(overall[name], pl.Float64)
        # Wilson's interval is too sure in the far tail: among 100,000 small segments it finds
        # dozens of gaps in pure noise. So a likelihood-ratio test must agree, on the effective
        # number of rows that the interval implies, with half a row in the segment's favour.
        rows = z * z * high * (1 - high) / (high - value) ** 2
        share = pl.min_horizontal(value + 0.5 / rows, whole)
        divergence = share * (share / whole).log() + (1 - share) * ((1 - share) / (1 - whole)).log()
        is_sure = (2 * rows * divergence).fill_nan(0) > z * z
        return (
            pl.when(is_sure | (whole <= high)).then(whole - high).when(high.is_not_null()).then(0)
        )

    found = measured(cells, metrics, strict)
    return found.select(
        shortfall(metric.name).alias(f"{metric.name}_shortfall") for metric in metrics
    )
