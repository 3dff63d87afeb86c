"""A report's comparison with a baseline model."""

from collections.abc import Iterator, Sequence

import polars as pl

from confmat_sql.analyses.cells import Segments
from confmat_sql.analyses.comparison import COMPARED, comparison_of
from confmat_sql.catalogue.selection import select_metrics
from confmat_sql.reporting import words
from confmat_sql.reporting.breakdown import Row
from confmat_sql.reporting.cells import labelled, left_out, p_value_cell, ratio_cell, stacked
from confmat_sql.reporting.model import Cell, Finding, Section, Table
from confmat_sql.tally.keys import Key

_TONES = {"better": "good", "worse": "bad", "unclear": ""}


class Comparison:
    def __init__(
        self, tally: Segments, groupings: Sequence[Sequence[Key]], confidence: float
    ) -> None:
        metrics = select_metrics(COMPARED)
        self.parts = [
            comparison_of(tally.narrowed(keys), metrics, confidence) for keys in ([], *groupings)
        ]
        # Each metric in each section is a chance of a false alarm, and any one would fail the run.
        self.limit = (1 - confidence) / (len(metrics) * len(self.parts))
        is_sure = pl.col("q_value") < self.limit
        verdict = pl.when(is_sure).then("verdict").otherwise(pl.lit("unclear"))
        self.rows = stacked(self.parts).with_columns(verdict=verdict)
        self.passed = self.rows["n"][0] > 0 and "worse" not in self.rows["verdict"]

    def findings(self) -> Iterator[Finding]:
        if not self.rows["n"][0]:
            yield Finding("No row was answered by both models, so they cannot be compared.", "bad")
            return
        for verdict, ranked in (("worse", pl.col("high")), ("better", -pl.col("low"))):
            found = self.rows.filter(verdict=verdict).sort(ranked)
            for row in labelled(self.parts, found.head(1)):
                more = (
                    f", and in {found.height - 1:,} more of the comparisons"
                    if found.height > 1
                    else ""
                )
                yield Finding(
                    f"The model is {verdict} than the baseline in {row['label']}, where {row['metric']} goes "
                    f"from {words.percent(row['baseline'])} to {words.percent(row['candidate'])}{more}.",
                    _TONES[verdict],
                )
        if self.passed:
            yield Finding(
                "No segment is worse than under the baseline by more than chance.", "good"
            )

    def section(self, most: int) -> Section:
        rank = pl.col("verdict").replace_strict({"worse": 0, "better": 1, "unclear": 2})
        shown = self.rows.sort(pl.col("part") > 0, rank, "q_value", nulls_last=True).head(most)
        rows = [_row(row) for row in labelled(self.parts, shown)]
        caption = (
            "On the rows that both models answered. The change is in points. A verdict needs a q-value "
            f"under {self.limit:.2g}, which allows for all the comparisons made."
        ) + left_out(shown.height, self.rows.height, "comparisons")
        headings = ["Segment", "Metric", "Baseline", "Model", "Change", "q-value", "Verdict"]
        numeric = [False, False, True, True, True, True, False]
        return Section("Against the baseline", [Table(headings, rows, numeric, caption)])


def _row(row: Row) -> list[Cell]:
    ends = (
        "" if row["low"] is None else f"{words.points(row['low'])} to {words.points(row['high'])}"
    )
    return [
        Cell(row["label"]),
        Cell(words.title(row["metric"])),
        ratio_cell(row, "baseline"),
        ratio_cell(row, "candidate"),
        Cell(words.points(row["difference"]), row["difference"], ends),
        p_value_cell(row["q_value"]),
        Cell(row["verdict"], tone=_TONES[row["verdict"]]),
    ]
