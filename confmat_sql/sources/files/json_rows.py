"""JSON Lines, and JSON lists of row objects. DuckDB reads them, since it allows a BOM and NaN.

Values are read as text. A type guessed from the first rows would turn a later 0.5 into 0.
"""

import glob
import os
from collections.abc import Iterator

import duckdb
import polars as pl

from confmat_sql.errors import InputError
from confmat_sql.sources.batches import Batches, of_arrow
from confmat_sql.sources.files.file import File, reading
from confmat_sql.tally.dialects import Dialect

_SQL = Dialect()


def open_json(file: File, paths: list[str]) -> Batches:
    quoted = (_SQL.text(path if file.is_url else glob.escape(path)) for path in paths)
    reader = f"FROM read_json([{', '.join(quoted)}], records = true, "
    if not file.is_url and not any(map(os.path.getsize, paths)):
        raise InputError(f'"{file}" is empty.\nFix: check the job that wrote it.')
    with reading(file, duckdb.Error), duckdb.connect() as connection:
        options = "maximum_depth = 1, sample_size = 100000, map_inference_threshold = -1"
        names = connection.sql(f"{reader}{options})").columns

    def read(columns: list[str]) -> Iterator[pl.DataFrame]:
        types = ", ".join(f"{_SQL.text(name)}: 'VARCHAR'" for name in columns)
        with reading(file, duckdb.Error), duckdb.connect() as connection:
            rows = connection.sql(f"{reader}columns = {{{types}}})")
            yield from of_arrow(rows, scans_twice=False).read(columns)

    decimal = file.decimal or "likely ."
    return Batches(names, read, untyped=frozenset(names), is_loose=True, decimal=decimal)
