"""From anything that holds predictions to the engine that counts it."""

import os
from typing import Any

import polars as pl

from confmat_sql.errors import InputError
from confmat_sql.tally import batches
from confmat_sql.tally.files.file import File
from confmat_sql.tally.files.opening import open_file
from confmat_sql.tally.polars_engine import PolarsEngine
from confmat_sql.tally.request import Engine

# Polars, Arrow, pandas, DuckDB and paths. Naming their types would mean importing them all.
Source = Any


def engine_for(source: Source, expected: str, *, scans_twice: bool = False) -> Engine:
    """`expected` names a column, by which a text file's header is told from a title above it."""
    if isinstance(source, Engine):
        return source
    if isinstance(source, pl.DataFrame):
        return PolarsEngine(batches.of_frame(source))
    if isinstance(source, pl.LazyFrame):
        return PolarsEngine(batches.of_lazy(source))
    if isinstance(source, str | os.PathLike):
        return open_file(File(source), expected)
    if isinstance(source, File):
        return open_file(source, expected)
    types = {(each.__module__.split(".")[0], each.__name__) for each in type(source).__mro__}
    if ("_duckdb", "DuckDBPyRelation") in types:
        from confmat_sql.tally.duckdb_engine import RelationEngine

        return RelationEngine(source)
    if ("pandas", "DataFrame") in types:
        return PolarsEngine(batches.of_pandas(source))
    is_column = any(name in ("Series", "ChunkedArray") for _, name in types)
    if ("pyarrow", "Dataset") in types or (hasattr(source, "__arrow_c_stream__") and not is_column):
        return PolarsEngine(batches.of_arrow(source, scans_twice=scans_twice))
    raise InputError(
        f"A {type(source).__name__} is not a table of predictions.\n"
        "Fix: pass a Polars, Arrow or pandas table, a DuckDB relation or a path."
    )
