"""Everything that a two-class report knows about the segments of one grouping."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import polars as pl

from confmat_sql.analyses.cells import Segments
from confmat_sql.analyses.imbalances import explanation_of, imbalance_of
from confmat_sql.catalogue import entries
from confmat_sql.reporting import words
from confmat_sql.reporting.shortfalls import shortfalls
from confmat_sql.tally.keys import Key

Row = Mapping[str, Any]

JUDGED = (entries.recall, entries.specificity, entries.precision)
PARTS = ("from_prevalence", "from_recall", "from_specificity")


@dataclass(frozen=True)
class Breakdown:
    """`values` has a row per segment, in key order, with the columns of `imbalance`, and:

    - `<metric>_shortfall`: how far below the whole table's the metric surely is, allowing for the
      number of comparisons. It is positive only where the gap is more than chance;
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
    """The whole table's row of `imbalance`, and each grouping's segments."""
    whole = imbalance_of(cells.rolled_up([]), None, confidence).row(0, named=True)
    return whole, [_breakdown(cells.rolled_up(keys), whole, confidence) for keys in groupings]


def _breakdown(cells: Segments, whole: Row, confidence: float) -> Breakdown:
    values = imbalance_of(cells, None, confidence)
    sure = shortfalls(cells.frame, JUDGED, whole, confidence)
    parts = explanation_of(cells, [entries.precision], None).frame.select("gap", *PARTS)
    is_sure = (pl.max_horizontal(sure.columns) > 0).fill_null(False)
    gaps = (pl.lit(whole[m.name], pl.Float64) - pl.col(f"{m.name}_high") for m in JUDGED)
    concern = pl.max_horizontal(gaps).fill_null(-1)
    values = values.hstack(sure).hstack(parts).with_row_index("place")
    values = values.with_columns(
        concern=concern + 4 * is_sure - 2 * pl.col("too_few").fill_null(False)
    )
    return Breakdown(cells.named(pl.DataFrame()), values)
