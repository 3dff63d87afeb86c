"""CSV and TSV. DuckDB detects the separator, and Polars reads the rows in flat memory.

Every column is read as text, since both would guess types wrongly: 007 as 7, or yes as true.
"""

import glob
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass

import duckdb
import polars as pl

from confmat_sql.errors import InputError, unknown
from confmat_sql.sources.batches import Batches, find_loosely, stream
from confmat_sql.sources.files.file import File, reading
from confmat_sql.sources.files.header import HEAD_ROWS, find_header

_SAMPLE_LINES = 2_000
_BEYOND = "beyond the last column"


@dataclass(frozen=True)
class _Table:
    path: str
    names: list[str]
    rows: pl.LazyFrame  # columns "0", "1", ..., and one more than the header has
    separator: str

    def select(self, columns: list[str]) -> pl.LazyFrame:
        chosen = {_BEYOND: pl.col(str(len(self.names)))}
        for name in columns:
            if (stored := find_loosely(name, self.names)) is None:
                raise unknown(f'column in "{self.path}" named', name, self.names)
            chosen[name] = pl.col(str(self.names.index(stored)))
        return self.rows.select(value.alias(name) for name, value in chosen.items())


def open_csv(file: File, paths: list[str], expected: str) -> Batches:
    with reading(file, duckdb.Error), duckdb.connect(config={"threads": 1}) as sniffer:
        tables = [_open(file, path, expected, sniffer) for path in paths]

    def read(columns: list[str]) -> Iterator[pl.DataFrame]:
        with reading(file):
            yield from _read(file, tables, columns)

    names = tables[0].names
    # Semicolons are there to make room for decimal commas, so they leave 1.234 in doubt.
    decimal = file.decimal or ("either" if tables[0].separator == ";" else "likely .")
    return Batches(names, read, untyped=frozenset(names), is_loose=True, decimal=decimal)


def _open(file: File, path: str, expected: str, sniffer: duckdb.DuckDBPyConnection) -> _Table:
    with tempfile.NamedTemporaryFile("w", encoding="utf-8") as sample:
        if file.is_url:
            # Polars fetches the rows, so it fetches the sample too, with the same credentials.
            sample.write("\n".join(pl.scan_lines(path).head(_SAMPLE_LINES).collect().to_series()))
            sample.flush()
        separator, line_end, width = _sniff(file, sample.name if file.is_url else path, sniffer)

    def scan(columns: int, skip_rows: int) -> pl.LazyFrame:
        return pl.scan_csv(
            path,
            glob=False,
            has_header=False,
            separator=separator,
            eol_char="\r" if line_end == "\\r" else "\n",
            skip_rows=skip_rows,
            schema=dict.fromkeys(map(str, range(columns)), pl.String),
            missing_columns="insert",
            extra_columns="ignore",
            truncate_ragged_lines=True,
        )

    head = scan(width, 0).head(HEAD_ROWS).collect().rows()
    place, names = find_header(head, expected)
    if not names:
        raise InputError(f'"{path}" is empty.\nFix: check the job that wrote it.')
    return _Table(path, names, scan(len(names) + 1, place + 1), separator)


def _sniff(file: File, path: str, sniffer: duckdb.DuckDBPyConnection) -> tuple[str, str, int]:
    separator = "\t" if file.separator in ("\\t", "tab") else file.separator
    if separator is not None and len(separator.encode()) != 1:
        raise InputError('The separator is one character, such as ";", or "tab".')
    ((found, line_end, width),) = sniffer.execute(
        "SELECT Delimiter, NewLineDelimiter, len(Columns) FROM sniff_csv(?, all_varchar = true, "
        f"null_padding = true, strict_mode = false{', delim = ?' if separator else ''})",
        [glob.escape(path), *filter(None, [separator])],
    ).fetchall()
    return found, line_end, width


def _read(file: File, tables: list[_Table], columns: list[str]) -> Iterator[pl.DataFrame]:
    blank_here = 0
    for batch in stream(pl.concat(table.select(columns) for table in tables), [_BEYOND, *columns]):
        beyond = batch[_BEYOND].drop_nulls().str.strip_chars()
        if (beyond != "").any():
            raise InputError(
                f'A row of "{file}" has more fields than the header, so its columns cannot be told '
                "apart.\nFix: quote the fields that hold the separator, or name the separator "
                "(--separator)."
            )
        kept = _without_blank_rows(batch.drop(_BEYOND))
        blank_here += batch.height - kept.height
        yield kept
    if blank_here:
        # An empty row is no row, but one with a value in any other column is a missing prediction.
        is_empty = pl.all_horizontal(_is_blank(pl.all())).cast(pl.UInt8).sum()
        empty = sum(table.rows.select(is_empty).collect().item() for table in tables)
        yield kept.clear(blank_here - empty)


def _is_blank(text: pl.Expr) -> pl.Expr:
    return text.str.strip_chars().fill_null("") == ""


def _without_blank_rows(batch: pl.DataFrame) -> pl.DataFrame:
    # A line of nothing, or of spaces, leaves all but its first column null. Most files have none.
    if batch.width > 1 and not any(column.has_nulls() for column in batch):
        return batch
    return batch.filter(~pl.all_horizontal(_is_blank(pl.all())))
