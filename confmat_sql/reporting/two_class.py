"""The sections that every two-class report has."""

from collections.abc import Iterator, Sequence
from datetime import date, datetime

import polars as pl

from confmat_sql.analyses.cells import Segments
from confmat_sql.analyses.measures import measured
from confmat_sql.catalogue import entries
from confmat_sql.catalogue.selection import DEFAULTS
from confmat_sql.reporting import words
from confmat_sql.reporting.breakdown import PARTS, Breakdown, Row, breakdowns_of
from confmat_sql.reporting.cells import count_cell, left_out, ratio_cell
from confmat_sql.reporting.findings import findings
from confmat_sql.reporting.missing_rows import MissingRows
from confmat_sql.reporting.model import (
    Bars,
    Cell,
    Chart,
    Dots,
    Finding,
    Lines,
    Matrix,
    Section,
    Table,
)
from confmat_sql.tally.keys import Key

_CHART_ROWS = 16
_TREND_POINTS = 400
_TRENDED = (entries.recall, entries.precision, entries.prevalence)


class Overview:
    def __init__(
        self,
        cells: Segments,
        groupings: Sequence[Sequence[Key]],
        missing: MissingRows,
        confidence: float,
    ) -> None:
        self.cells, self.missing, self.confidence = cells, missing, confidence
        self.whole, self.breakdowns = breakdowns_of(cells, groupings, confidence)

    def findings(self) -> list[Finding]:
        return findings(self.whole, self.breakdowns)

    def sections(self, most: int) -> list[Section]:
        by_segment = (
            Section(f"By {each.title}", [self._segments(place, most), *_charts(each, self.whole)])
            for place, each in enumerate(self.breakdowns)
        )
        overall = (
            Section("Confusion matrix", [_matrix(self.whole)]),
            Section("Ratios", [self._ratios()]),
        )
        return [*overall, *by_segment, *self._trends()]

    def _ratios(self) -> Table:
        rows = [
            [Cell(words.title(m.name)), ratio_cell(self.whole, m.name), Cell(m.meaning)]
            for m in DEFAULTS
        ]
        return Table(
            ["Ratio", "Value", "Meaning"], rows, [False, True, False], self._about_intervals
        )

    @property
    def _about_intervals(self) -> str:
        return f"Ranges are {100 * self.confidence:g}% intervals."

    def _segments(self, grouping: int, most: int) -> Table:
        breakdown, shows_missing = self.breakdowns[grouping], self.missing.is_serious
        shown = breakdown.foremost(most)
        names = [
            "accuracy",
            "baseline_accuracy",
            "prevalence",
            "precision",
            "recall",
            "specificity",
            "npv",
        ]
        rows = [
            [
                Cell(row["label"], row["place"], "too few" if row["too_few"] else ""),
                count_cell(row["n"]),
                *([self.missing.cell(grouping, row["place"])] if shows_missing else []),
                *(_judged_cell(row, name) for name in names),
            ]
            for row in shown
        ]
        caption = "Baseline is the accuracy of always answering the segment's larger class."
        if any(cell.tone for row in rows for cell in row):
            caption += f" {_BELOW} marks a ratio below the other rows' by more than chance."
        caption += left_out(len(shown), breakdown.values.height, "segments")
        headings = [
            breakdown.title,
            "n",
            *["Missing"] * shows_missing,
            *(words.title(n.removesuffix("_accuracy")) for n in names),
        ]
        return Table(headings, rows, [False] + [True] * (len(headings) - 1), caption)

    def _trends(self) -> Iterator[Section]:
        for key, column in zip(self.cells.keys, self.cells.key_columns, strict=True):
            if self.cells.frame[column].dtype in (pl.Date, pl.Datetime):
                every = self.cells.rolled_up([key]).frame.drop_nulls("key0")
                if every.height > 1:
                    yield Section(f"Trend over {key.name}", [self._trend(every)])

    def _trend(self, every: pl.DataFrame) -> Lines:
        shown = every.tail(_TREND_POINTS)
        x = shown["key0"].dt.epoch("ms").cast(float).alias("x")
        values = measured(shown, _TRENDED, self.confidence).with_columns(x)
        places = sorted({round(step * (shown.height - 1) / 3) for step in range(4)})
        caption = f"Shaded bands are {100 * self.confidence:g}% intervals."
        if every.height > shown.height:
            caption += f" These are the last {shown.height} of {words.count(every.height)} dates."
        return Lines(
            "Recall, precision and prevalence",
            caption,
            [words.title(metric.name) for metric in _TRENDED],
            [values.select("x", metric.name).drop_nulls().rows() for metric in _TRENDED],
            "",
            [(x[place], _day(shown["key0"][place])) for place in places],
            [
                values.select("x", f"{m.name}_low", f"{m.name}_high").drop_nulls().rows()
                for m in _TRENDED
            ],
        )


_BELOW = "\N{BLACK DOWN-POINTING TRIANGLE}"


def _day(moment: date) -> str:
    return f"{moment:%m-%d %H:%M}" if isinstance(moment, datetime) else str(moment)


def _judged_cell(row: Row, name: str) -> Cell:
    cell = ratio_cell(row, name, with_interval=f"{name}_shortfall" in row)
    if (row.get(f"{name}_shortfall") or 0) > 0:
        return Cell(f"{_BELOW} {cell.text}", cell.value, cell.detail, "bad")
    return cell


def _matrix(whole: Row) -> Matrix:
    rows = []
    for name, cells in (("positive", ("tp", "fn")), ("negative", ("fp", "tn"))):
        size = sum(whole[cell] for cell in cells)
        shares = {cell: whole[cell] / size if size else None for cell in cells}
        shown = [
            Cell(words.count(whole[cell]), share, f"{cell.upper()}, {words.percent(share)}")
            for cell, share in shares.items()
        ]
        rows.append([Cell(f"Actual {name}"), *shown])
    headings = ["", "Predicted positive", "Predicted negative"]
    return Matrix(headings, rows, [False, True, True], "Percentages are of the actual class.")


def _charts(breakdown: Breakdown, whole: Row) -> Iterator[Chart]:
    shown = [row for row in breakdown.foremost(_CHART_ROWS) if row["n"]]
    some = left_out(min(_CHART_ROWS, breakdown.values.height), breakdown.values.height, "segments")

    def pairs(first: str, second: str) -> list[tuple[str, float, float]]:
        rows = ((_marked(row), row[first], row[second]) for row in shown)
        return [row for row in rows if None not in row]

    if len(shown) < 2:
        return
    yield Dots(
        "Accuracy against its baseline",
        "Where the two marks meet, the model adds nothing to always answering the larger class."
        + some,
        ["Baseline", "Accuracy"],
        pairs("baseline_accuracy", "accuracy"),
    )
    if adjusted := pairs("precision_adjusted", "precision"):
        yield Dots(
            "Precision, raw and adjusted",
            f"Adjusted is what precision would be at the overall prevalence of "
            f"{words.percent(whole['prevalence'])}.",
            ["Adjusted", "Raw"],
            adjusted,
        )
    if parts := [
        (_marked(r), [r[part] for part in PARTS]) for r in shown if r[PARTS[0]] is not None
    ]:
        yield Bars(
            "Why precision differs",
            "The gap from the overall precision, in points, and its parts. Prevalence is the data; "
            "recall and specificity are the model.",
            ["Prevalence", "Recall", "Specificity"],
            parts,
        )


def _marked(row: Row) -> str:
    return f"{row['label']} (too few)" if row["too_few"] else str(row["label"])
