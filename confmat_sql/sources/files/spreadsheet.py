"""Excel workbooks. Cells are read as values, so no number is rounded to how it was shown."""

from collections.abc import Iterator
from datetime import datetime, time
from typing import Any

import polars as pl
import python_calamine

from confmat_sql.errors import InputError, listed, unknown
from confmat_sql.sources.batches import Batches, find_loosely, loose
from confmat_sql.sources.files.file import File, reading
from confmat_sql.sources.files.header import HEAD_ROWS, find_header


def open_xlsx(file: File, paths: list[str], expected: str) -> Batches:
    with reading(file, python_calamine.CalamineError):
        sheets = [_sheet(path, file.sheet, expected) for path in paths]

    def read(columns: list[str]) -> Iterator[pl.DataFrame]:
        for path, (names, rows) in zip(paths, sheets, strict=True):
            found = {}
            for name in columns:
                if (stored := find_loosely(name, names)) is None:
                    raise unknown(f'column in "{path}" named', name, names)
                place = names.index(stored)
                found[name] = pl.Series([_text(row[place]) for row in rows], dtype=pl.String)
            yield pl.DataFrame(found)

    names = sheets[0][0]
    decimal = file.decimal or "likely ."
    return Batches(names, read, untyped=frozenset(names), is_loose=True, decimal=decimal)


def _sheet(path: str, wanted: str | None, expected: str) -> tuple[list[str], list[list[Any]]]:
    """The names and rows of the sheet asked for, or of the only one with the column `expected`."""
    with open(path, "rb") as stream:
        workbook = python_calamine.load_workbook(stream)
    if wanted is not None and wanted not in workbook.sheet_names:
        raise unknown("sheet", wanted, workbook.sheet_names)
    tables = {}
    for title in workbook.sheet_names if wanted is None else [wanted]:
        rows = _rows(workbook.get_sheet_by_name(title, load_merged_cells=True))
        place, names = find_header([list(map(_text, row)) for row in rows[:HEAD_ROWS]], expected)
        tables[title] = names, [row for row in rows[place + 1 :] if any(map(_is_filled, row))]
    fitting = [
        title for title, (names, _) in tables.items() if loose(expected) in map(loose, names)
    ]
    if len(fitting) > 1:
        raise InputError(
            f'The sheets {listed(fitting)} of "{path}" all have a column "{expected}".\n'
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


def _text(cell: object) -> str | None:
    if isinstance(cell, bool):
        return str(cell).lower()
    if isinstance(cell, float):
        return repr(cell).removesuffix(".0")
    if isinstance(cell, datetime) and cell.time() == time():
        return str(cell.date())
    return str(cell) or None
