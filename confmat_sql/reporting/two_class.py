"""The sections of a two-class report."""

from collections.abc import Sequence

from confmat_sql.analyses.cells import Segments
from confmat_sql.analyses.imbalances import imbalance_of
from confmat_sql.catalogue import entries
from confmat_sql.catalogue.selection import DEFAULTS
from confmat_sql.reporting import words
from confmat_sql.reporting.breakdown import Breakdown, Row, breakdown_of
from confmat_sql.reporting.cells import count_cell, left_out, ratio_cell
from confmat_sql.reporting.findings import findings
from confmat_sql.reporting.model import Cell, Document, Matrix, Section, Table
from confmat_sql.tally.keys import Key


def document(cells: Segments, groupings: Sequence[Sequence[Key]], subtitle: str) -> Document:
    whole = imbalance_of(cells.rolled_up([]), None, 0.95).row(0, named=True)
    breakdowns = [breakdown_of(cells.rolled_up(keys), whole, 0.95) for keys in groupings]
    sections = [
        Section("Findings", findings(whole, breakdowns)),
        Section("Confusion matrix", [_matrix(whole)]),
        Section("Ratios", [_ratios(whole)]),
        *(Section(f"By {each.title}", [_segments(each, 40)]) for each in breakdowns),
    ]
    return Document("Classifier report", subtitle, sections)


def _matrix(whole: Row) -> Matrix:
    rows = []
    for name, cells in (("positive", ("tp", "fn")), ("negative", ("fp", "tn"))):
        size = sum(whole[cell] for cell in cells)
        shown = [
            Cell(words.count(whole[c]), whole[c] / size if size else 0, c.upper()) for c in cells
        ]
        rows.append([Cell(f"Actual {name}"), *shown])
    return Matrix(["", "Predicted positive", "Predicted negative"], rows, [False, True, True])


def _ratios(whole: Row) -> Table:
    rows = [
        [Cell(words.title(m.name)), ratio_cell(whole, m.name), Cell(m.meaning)] for m in DEFAULTS
    ]
    caption = "Beside a ratio is its 95% interval, which assumes independent rows."
    return Table(["Ratio", "Value", "Meaning"], rows, [False, True, False], caption)


def _segments(breakdown: Breakdown, most: int) -> Table:
    shown = breakdown.foremost(most)
    columns = {
        "Accuracy": (entries.accuracy, False),
        "Baseline": (entries.baseline_accuracy, False),
        "Prevalence": (entries.prevalence, False),
        "Precision": (entries.precision, True),
        "Recall": (entries.recall, True),
        "Specificity": (entries.specificity, False),
        "NPV": (entries.npv, False),
    }
    rows = [
        [
            Cell(row["label"], detail="too few" if row["too_few"] else ""),
            count_cell(row["n"]),
            *(
                ratio_cell(row, metric.name, with_interval=wide)
                for metric, wide in columns.values()
            ),
        ]
        for row in shown
    ]
    caption = "Baseline is the accuracy of always answering the segment's larger class."
    caption += left_out(len(shown), breakdown.values.height, "segments")
    return Table([breakdown.title, "n", *columns], rows, [False] + [True] * 8, caption)
