"""JSON Lines, and JSON lists of row objects. DuckDB reads them, since it allows NaN.

Values are read as text. A type guessed from the first rows would turn a later 0.5 into 0.
"""

import codecs
import glob
import json
import shutil
from collections.abc import Iterator

import duckdb
import polars as pl
import pyarrow as pa

from confmat_sql.errors import InputError, quoted
from confmat_sql.scratch import ScratchFolder
from confmat_sql.sources.batches import Batches
from confmat_sql.sources.files.file import File, reading
from confmat_sql.sources.files.parts import Part
from confmat_sql.sources.files.sheets import Sheet, text_table
from confmat_sql.sources.frames import from_record_batches

_NAMING_ROWS = 100_000
_CHUNK_BYTES = 2**20
_AS_ROWS = 'write one object per row, as with to_json(orient="records", lines=True) in pandas'


def open_json(file: File, parts: list[Part], expected: str) -> Batches:
    database = duckdb.connect()
    return text_table(file, [_Json(file, part, expected, database) for part in parts], expected)


class _Json(Sheet):
    def __init__(
        self, file: File, part: Part, expected: str, database: duckdb.DuckDBPyConnection
    ) -> None:
        self.part, self.database, self.names = part, database, []
        self.paths: list[list[str]] = []  # for each place, a key and any keys within it
        with reading(part, duckdb.Error, pa.ArrowException):
            self.path = self._local_path(file)
            if not self._has_rows():
                return
            # Stored counts may gain a column such as is_total at any row, and it must not be missed.
            rows = -1 if expected == "tp" else _NAMING_ROWS
            options = f"maximum_depth = 1, sample_size = {rows}, map_inference_threshold = -1"
            try:
                self.names = self._query(self.database, "*", options).columns
            except duckdb.Error as error:
                cause = str(error).strip().splitlines()[0]
                fix = f"check that the file is whole; or {_AS_ROWS}"
                raise InputError(f'"{part}" could not be read: {cause}\nFix: {fix}.') from None
        self.paths = [[name] for name in self.names]

    def find(self, name: str) -> list[int]:
        """A name such as judgment.decision may mean a field of a nested object."""
        root, *keys = name.split(".")
        if (places := super().find(name)) or not keys or not (roots := super().find(root)):
            return places
        if (path := [self.names[roots[0]], *keys]) not in self.paths:
            self.paths.append(path)
        return [self.paths.index(path)]

    def read(self, places: list[int]) -> Iterator[pl.DataFrame]:
        paths = {str(place): self.paths[place] for place in places}
        roots = list(dict.fromkeys(root for root, *_ in paths.values()))
        types = ", ".join(f"{_literal(root)}: 'VARCHAR'" for root in roots)
        columns = ", ".join(f'{_value(path, roots)} AS "{name}"' for name, path in paths.items())
        unseen = {name for name, path in paths.items() if len(path) > 1}
        with reading(self.part, duckdb.Error, pa.ArrowException), self.database.cursor() as cursor:
            reader = pa.RecordBatchReader.from_stream(
                self._query(cursor, columns, f"columns = {{{types}}}")
            )
            for rows in from_record_batches(reader, reader.schema):
                for column in rows:
                    self._refuse_nested(column)
                unseen = {name for name in unseen if not rows[name].count()}
                yield rows
        for name in unseen:
            raise InputError(
                f'No row of "{self.part}" has a value at {quoted(".".join(paths[name]))}.\n'
                "Fix: check the spelling and letter case of the nested keys."
            )

    def _query(
        self, connection: duckdb.DuckDBPyConnection, columns: str, options: str
    ) -> duckdb.DuckDBPyRelation:
        path = _literal(glob.escape(self.path))
        options += ", records = true, hive_partitioning = false"
        return connection.sql(f"SELECT {columns} FROM read_json({path}, {options})")

    def _local_path(self, file: File) -> str:
        """DuckDB reads only local UTF-8 by itself, so any other file is copied."""
        encoding = file.encoding or (
            "utf-8-sig" if self.part.starts_with(codecs.BOM_UTF8) else None
        )
        if self.part.is_local and encoding is None and self.part.compression != "bz2":
            return self.part.address
        self.scratch = ScratchFolder()
        with (
            self.part.stream(encoding) as stream,
            (self.scratch.path / "rows").open("wb") as copy,
        ):
            shutil.copyfileobj(stream, copy, _CHUNK_BYTES)
        return copy.name

    def _has_rows(self) -> bool:
        """DuckDB takes a list that was cut off between two rows for a whole one, so this looks."""
        with Part(self.path).stream() as stream:
            start = end = stream.read(_CHUNK_BYTES).removeprefix(codecs.BOM_UTF8).strip()
            codecs.getincrementaldecoder("utf-8")().decode(start)  # Names a wrong encoding.
            while start.startswith(b"[") and (chunk := stream.read(_CHUNK_BYTES)):
                end = chunk.rstrip() or end
        if start.startswith(b"[") and not end.endswith(b"]"):
            raise InputError(
                f'The list in "{self.part}" is cut off, so rows may be lost.\n'
                "Fix: write or copy the file again."
            )
        return bool(start.strip(b"[] \t\r\n"))

    def _refuse_nested(self, column: pl.Series) -> None:
        """A whole column in one value, as pandas writes by default, would count as one row."""
        first = column.first(ignore_nulls=True)
        if isinstance(first, str) and _is_nested(first):
            name = ".".join(self.paths[int(column.name)])
            raise InputError(
                f'In "{self.part}", {quoted(name)} holds {quoted(first)}, and not one plain value per '
                f"row.\nFix: {_AS_ROWS}; if each row has its own, name a part of it, as in "
                f'"{name}.field", or "{name}.0" for the first of a list.'
            )


def _is_nested(text: str) -> bool:
    try:
        return isinstance(json.loads(text), dict | list)
    except ValueError:
        return False


def _literal(text: str) -> str:
    return "'" + text.replace("'", "''") + "'"


def _value(path: list[str], roots: list[str]) -> str:
    root, *keys = path
    column = f"#{roots.index(root) + 1}"
    pointer = "".join("/" + key.replace("~", "~0").replace("/", "~1") for key in keys)
    # In some rows, the value may be plain text in place of an object.
    return f"TRY_CAST({column} AS JSON) ->> {_literal(pointer)}" if keys else column
