"""Excel workbooks. Cells are read as values, so no number is rounded to how it was shown."""

import io
from collections.abc import Iterator
from datetime import date, datetime, time
from typing import Any

import polars as pl
import python_calamine

from confmat_sql.errors import InputError, listed, unknown
from confmat_sql.sources.batches import Batches
from confmat_sql.sources.files.file import File, reading
from confmat_sql.sources.files.header import HEAD_ROWS, find_header, places_of
from confmat_sql.sources.files.parts import Part, open_all
from confmat_sql.sources.files.sheets import Sheet, text_table


def open_xlsx(file: File, parts: list[Part], expected: str) -> Batches:
    sheets = open_all(parts, lambda part: _Worksheet(part, file.sheet, expected))
    return text_table(file, sheets, expected)


class _Worksheet(Sheet):
    def __init__(self, part: Part, wanted: str | None, expected: str) -> None:
        self.part = part
        with reading(part, python_calamine.CalamineError):
            self.names, self.rows = _chosen_sheet(part, wanted, expected)

    def read(self, places: list[int]) -> Iterator[pl.DataFrame]:
        yield pl.DataFrame(
            pl.Series(str(place), _texts([row[place] for row in self.rows]), pl.String)
            for place in places
        )


def _chosen_sheet(
    part: Part, wanted: str | None, expected: str
) -> tuple[list[str], list[list[Any]]]:
    """The names and rows of the sheet asked for, or of the only one with the column `expected`."""
    with part.stream() as stream:
        workbook = python_calamine.load_workbook(io.BytesIO(stream.read()))
    if wanted is not None and wanted not in workbook.sheet_names:
        raise unknown("sheet", wanted, workbook.sheet_names)
    tables = {}
    for title in workbook.sheet_names if wanted is None else [wanted]:
        rows = _rows(workbook.get_sheet_by_name(title, load_merged_cells=True))
        rows = [row for row in rows if any(map(_is_filled, row))]
        place, names = find_header([list(map(_text, row)) for row in rows[:HEAD_ROWS]], expected)
        tables[title] = names, rows[place + 1 :]
    fitting = [title for title, (names, _) in tables.items() if places_of(expected, names)]
    if len(fitting) > 1:
        raise InputError(
            f'The sheets {listed(fitting)} of "{part}" all have a column "{expected}".\n'
            "Fix: name one, as in cm.File(path, sheet=...) (--sheet)."
        )
    return tables[fitting[0]] if fitting else max(tables.values(), key=lambda table: len(table[1]))


def _rows(sheet: python_calamine.CalamineSheet) -> list[list[Any]]:
    rows = sheet.to_python(skip_empty_area=False)
    # A cell merged down a column is stored once, and means each of its rows.
    for (top, left), (bottom, _) in sheet.merged_cell_ranges or ():
        for row in rows[top + 1 : bottom + 1]:
            if left < len(row):
                row[left] = rows[top][left]
    return rows


def _is_filled(cell: object) -> bool:
    return not isinstance(cell, str) or bool(cell.strip())


def _texts(cells: list[Any]) -> list[str | None]:
    """A workbook stores midnight like a date. Among other times it is a time, which a zone moves."""
    texts = list(map(_text, cells))
    if any(isinstance(cell, datetime) and cell.time() != time() for cell in cells):
        return [
            f"{cell:%Y-%m-%d %H:%M:%S}" if isinstance(cell, date) and " " not in str(text) else text
            for cell, text in zip(cells, texts, strict=True)
        ]
    return texts


def _text(cell: object) -> str | None:
    if isinstance(cell, bool):
        return str(cell).lower()
    if isinstance(cell, float):
        return repr(cell).removesuffix(".0")
    if isinstance(cell, datetime) and cell.time() == time():
        return str(cell.date())
    return str(cell) or None
