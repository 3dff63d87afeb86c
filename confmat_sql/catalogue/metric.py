"""One metric: a formula over the four cells, and what it means."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import polars as pl

from confmat_sql.catalogue import to_polars
from confmat_sql.catalogue.aggregates import Column, Rows, aggregate
from confmat_sql.catalogue.formulas import substitute
from confmat_sql.catalogue.shapes import share_of

Direction = Literal["higher", "lower", "neither"]

# The formula over cells of every name that a formula may use.
DEFINITIONS = {"n": "tp + fn + fp + tn"}


@dataclass(frozen=True)
class Metric:
    """A metric. Call it to get a Polars expression: `cm.recall("label", "pred")`."""

    name: str
    formula: str
    better: Direction
    meaning: str
    aliases: tuple[str, ...] = ()

    @cached_property
    def over_cells(self) -> str:
        """The formula with `n` and other metrics written out."""
        return substitute(self.formula, DEFINITIONS)

    @property
    def is_missing_rate(self) -> bool:
        return self.formula == MISSING_RATE.formula

    @property
    def is_share(self) -> bool:
        return self.is_missing_rate or share_of(self.over_cells) is not None

    def __call__(
        self, actual: Column, predicted: Column, *, weight: Column | None = None
    ) -> pl.Expr:
        """This metric as a Polars aggregate over Boolean or 0/1 columns; null when undefined."""

        def ratio(rows: Rows) -> pl.Expr:
            return rows.checked(to_polars.over(self.over_cells, rows.cell))

        return aggregate(actual, predicted, weight, ratio).alias(self.name)


CATALOGUE: dict[str, Metric] = {}


def define(name: str, formula: str, better: Direction, meaning: str, *aliases: str) -> Metric:
    """Add a metric to the catalogue. Its formula may use the metrics defined before it."""
    metric = CATALOGUE[name] = Metric(name, formula, better, meaning, aliases)
    DEFINITIONS.update(dict.fromkeys((name, *aliases), metric.over_cells))
    return metric


# Not in the catalogue, since it reads no cell: rows count here, whatever they weigh. Stored sums of
# weights have no `complete_rows`, and then the rate is known only where it is 0.
MISSING_RATE = Metric(
    "missing_rate",
    "coalesce(missing / (missing + complete_rows), if_positive(missing, 0 / 0, 0 / n))",
    "lower",
    "Share of all rows that are left out for a missing value.",
)
