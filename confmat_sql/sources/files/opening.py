"""From a file source to its rows. Each reader is imported only when it is needed."""

from typing import TYPE_CHECKING

from confmat_sql.errors import InputError, listed
from confmat_sql.sources.batches import Batches
from confmat_sql.sources.files.columnar import open_arrow, open_delta, open_parquet
from confmat_sql.sources.files.file import File, reading
from confmat_sql.sources.files.parts import Part

if TYPE_CHECKING:
    import duckdb


def open_files(file: File, format_: str, parts: list[Part], expected: str) -> Batches:
    """`expected` names the column of true labels, by which a header is told from a title."""
    if format_ == "csv":
        from confmat_sql.sources.files.delimited import open_csv

        return open_csv(file, parts, expected)
    if format_ == "json":
        from confmat_sql.sources.files.json_rows import open_json

        return open_json(file, parts, expected)
    if format_ == "xlsx":
        from confmat_sql.sources.files.spreadsheet import open_xlsx

        return open_xlsx(file, parts, expected)
    readers = {"parquet": open_parquet, "arrow": open_arrow, "delta": open_delta}
    return readers[format_](file, parts, expected)


def open_database(
    file: File, parts: list[Part]
) -> "tuple[duckdb.DuckDBPyRelation, duckdb.DuckDBPyConnection]":
    """A table of a DuckDB database, and the connection that must live as long as it does."""
    import duckdb

    if len(parts) > 1:
        raise InputError(f'"{file}" is several database files.\nFix: name one.')
    with reading(file, duckdb.Error):
        if parts[0].starts_with(b"SQLite format 3"):  # DuckDB would download an extension for it.
            raise InputError(
                f'"{file}" is a SQLite database.\nFix: read the table with pl.read_database, and '
                "pass the frame."
            )
        connection = duckdb.connect(parts[0].address, read_only=True)
        tables = [name for (name,) in connection.execute("SHOW TABLES").fetchall()]
        if file.table is None and len(tables) != 1:
            raise InputError(
                f'"{file}" has the tables {listed(tables) or "none"}.\n'
                "Fix: name one, as in cm.File(path, table=...) (--table)."
            )
        name = tables[0] if file.table is None else file.table
        if name in tables:
            name = '"' + name.replace('"', '""') + '"'
        return connection.table_function("query_table", [name]), connection
