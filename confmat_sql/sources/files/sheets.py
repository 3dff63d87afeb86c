"""Files that store no types, as one table of text. CSV, JSON and workbooks share this."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

import polars as pl

from confmat_sql.errors import InputError, quoted
from confmat_sql.sources.batches import Batches, joined
from confmat_sql.sources.files.file import File
from confmat_sql.sources.files.header import places_of, require_everywhere
from confmat_sql.sources.files.parts import Part
from confmat_sql.sources.text.numbers import DecimalMark


class Sheet(ABC):
    """One file's rows of text."""

    part: Part
    names: list[str]  # none, if the file is empty

    def find(self, name: str) -> list[int]:
        """The places of the columns that a name means."""
        return places_of(name, self.names)

    @abstractmethod
    def read(self, places: list[int]) -> Iterable[pl.DataFrame]:
        """The columns at those places, each named by its place."""


@dataclass(frozen=True)
class _Names:
    """Every name that some file answers to."""

    sheets: Sequence[Sheet]

    def __contains__(self, name: object) -> bool:
        return isinstance(name, str) and any(_has(sheet, name) for sheet in self.sheets)


def text_table(
    file: File, sheets: Sequence[Sheet], expected: str, decimal: DecimalMark = "likely ."
) -> Batches:
    """The files as one table, by column name. A column that a file lacks is null there."""
    # Spark and others write an empty file for an empty partition.
    sheets = [sheet for sheet in sheets if sheet.names]
    if not sheets:
        raise InputError(f'"{file}" is empty.\nFix: check the job that wrote it.')
    require_everywhere(expected, {sheet.part: _has(sheet, expected) for sheet in sheets})

    names = dict.fromkeys(name for each in sheets for name in (*each.names, *each.part.partitions))
    return Batches(
        list(filter(None, names)),
        lambda columns: joined(rows for sheet in sheets for rows in _read(sheet, columns)),
        other_names=_Names(sheets),
        untyped=_Names(sheets),
        decimal=file.decimal or decimal,
        date_format=file.date_format,
    )


def _has(sheet: Sheet, name: str) -> bool:
    return bool(sheet.find(name) or places_of(name, list(sheet.part.partitions)))


def _read(sheet: Sheet, columns: list[str]) -> Iterator[pl.DataFrame]:
    places = {name: sheet.find(name) for name in columns}
    # With no stored column among those asked for, any one gives the number of rows.
    for rows in sheet.read(sorted({place for each in places.values() for place in each}) or [0]):
        yield pl.DataFrame([_column(sheet, rows, name, places[name]) for name in columns])


def _column(sheet: Sheet, rows: pl.DataFrame, name: str, places: list[int]) -> pl.Series:
    if not places:
        partitions = sheet.part.partitions
        values = [list(partitions.values())[each] for each in places_of(name, list(partitions))]
        return pl.repeat(next(iter(values), None), rows.height, dtype=pl.String, eager=True).alias(
            name
        )
    first, *twins = (rows[str(place)] for place in places)
    if not all(first.equals(twin) for twin in twins):
        raise InputError(
            f'"{sheet.part}" has {len(places)} columns named {quoted(name)}, and their values differ.\n'
            "Fix: rename all but the one to read."
        )
    return first.alias(name)
