"""Everything that a two-class report knows about the segments of one grouping."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import polars as pl

from confmat_sql.analyses.cells import Segments
from confmat_sql.analyses.imbalances import explanation_of, imbalance_of
from confmat_sql.analyses.measures import measured
from confmat_sql.catalogue import entries
from confmat_sql.reporting import words
from confmat_sql.reporting.shortfalls import other_rows, shortfalls
from confmat_sql.tally.keys import Key

Row = Mapping[str, Any]

JUDGED = (entries.recall, entries.specificity, entries.precision)
PARTS = ("from_prevalence", "from_recall", "from_specificity")


@dataclass(frozen=True)
class Breakdown:
    """`values` has a row per segment, in key order, with the columns of `imbalance`, and:

    - `<metric>_others`: the metric in all the other rows;
    - `<metric>_shortfall`: how far below that the metric surely is, allowing for the number of
      comparisons. It is positive only where the gap is more than chance;
    - `gap` and its parts, for precision;
    - `concern`: higher for the segments that matter more;
    - `place`: the row's number.
    """

    keys: pl.DataFrame
    values: pl.DataFrame

    @property
    def title(self) -> str:
        return " / ".join(self.keys.columns)

    def rows(self, values: pl.DataFrame) -> Iterator[Row]:
        """Some of the rows, each with its `key`, a `label` for tables and a `phrase` for sentences."""
        keys = self.keys[values["place"]].iter_rows()
        for key, row in zip(keys, values.iter_rows(named=True), strict=True):
            yield row | {
                "key": key,
                "label": words.segment(key),
                "phrase": words.phrase(self.keys.columns, key),
            }

    def foremost(self, most: int) -> list[Row]:
        """Every row in key order, or if there are too many, those that matter most."""
        if self.values.height <= most:
            return list(self.rows(self.values))
        return list(self.rows(self.values.sort("concern", "n", descending=True).head(most)))


def breakdowns_of(
    cells: Segments, groupings: Sequence[Sequence[Key]], confidence: float
) -> tuple[Row, list[Breakdown]]:
    """The whole table's row of `imbalance` with its informedness, and each grouping's segments."""
    total = cells.rolled_up([])
    skill = measured(total.frame, [entries.informedness], confidence).row(0, named=True)
    whole = skill | imbalance_of(total, None, confidence).row(0, named=True)
    whole["unanswered"] = total.frame.row(0, named=True).get("unanswered", 0)
    return whole, [_breakdown(cells.rolled_up(keys), confidence) for keys in groupings]


def _breakdown(cells: Segments, confidence: float) -> Breakdown:
    values = imbalance_of(cells, None, confidence)
    sure = shortfalls(cells.frame, JUDGED, confidence)
    usual = measured(other_rows(cells.frame), [entries.prevalence])
    sure = sure.with_columns(prevalence_others=usual["prevalence"])
    parts = explanation_of(cells, [entries.precision], None).frame.select("gap", *PARTS)
    is_sure = (pl.max_horizontal(f"{metric.name}_shortfall" for metric in JUDGED) > 0).fill_null(
        False
    )
    gaps = (pl.col(f"{m.name}_others") - pl.col(f"{m.name}_high") for m in JUDGED)
    concern = pl.max_horizontal(gaps).fill_null(-1)
    values = values.hstack(sure).hstack(parts).with_row_index("place")
    values = values.with_columns(
        concern=concern + 4 * is_sure - 2 * pl.col("too_few").fill_null(False)
    )
    return Breakdown(cells.named(pl.DataFrame()), values)
