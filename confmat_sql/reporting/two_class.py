"""The sections of a two-class report."""

from collections.abc import Sequence

from confmat_sql.analyses.cells import Segments
from confmat_sql.analyses.evaluation import measured
from confmat_sql.catalogue import entries
from confmat_sql.catalogue.selection import DEFAULTS
from confmat_sql.reporting import words
from confmat_sql.reporting.model import Cell, Document, Matrix, Section, Table
from confmat_sql.tally.keys import Key

_SHOWN = (entries.accuracy, entries.baseline_accuracy, *DEFAULTS[1:])


def document(cells: Segments, groupings: Sequence[Sequence[Key]], subtitle: str) -> Document:
    whole = measured(cells.rolled_up([]).frame, DEFAULTS).row(0, named=True)
    matrix = Matrix(
        ["", "Predicted positive", "Predicted negative"],
        [
            [Cell(f"Actual {name}"), *(Cell(words.count(whole[c]), detail=c.upper()) for c in row)]
            for name, row in (("positive", ("tp", "fn")), ("negative", ("fp", "tn")))
        ],
        [False, True, True],
        f"{words.count(whole['missing'])} rows were left out for a missing value.",
    )
    ratios = Table(
        ["Ratio", "Value", "Meaning"],
        [
            [Cell(words.title(m.name)), Cell(words.percent(whole[m.name])), Cell(m.meaning)]
            for m in DEFAULTS
        ],
        [False, True, False],
    )
    sections = [Section("Confusion matrix", [matrix]), Section("Ratios", [ratios])]
    sections += [_by(cells.rolled_up(keys)) for keys in groupings]
    return Document("Classifier report", subtitle, sections)


def _by(cells: Segments) -> Section:
    names = [key.name for key in cells.keys]
    rows = [
        [
            Cell(words.segment(row[name] for name in names)),
            Cell(words.count(row["n"])),
            *(Cell(words.percent(row[metric.name])) for metric in _SHOWN),
        ]
        for row in cells.named(measured(cells.frame, _SHOWN)).iter_rows(named=True)
    ]
    headings = [" / ".join(names), "n", *(words.title(metric.name) for metric in _SHOWN)]
    caption = "Baseline accuracy is what always answering the segment's larger class scores."
    table = Table(headings, rows, [False] + [True] * (len(headings) - 1), caption)
    return Section(f"By {' and '.join(names)}", [table])
