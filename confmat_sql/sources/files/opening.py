"""From a file source to the engine that counts it. Each reader is imported only when needed."""

import codecs
import gzip
import os
import shutil
import tempfile
import weakref
from pathlib import Path
from typing import Any

from confmat_sql.errors import InputError, listed, unknown
from confmat_sql.sources.batches import Batches
from confmat_sql.sources.files.columnar import open_arrow, open_delta, open_parquet
from confmat_sql.sources.files.file import File, reading
from confmat_sql.tally.polars_engine import PolarsEngine
from confmat_sql.tally.request import Engine


def open_file(file: File, expected: str) -> Engine:
    with reading(file):
        format_, paths = file.locate()
        engine = _engine(file, format_, paths, expected)
    engine.origin = str(file) if file.is_url else os.path.basename(os.path.normpath(str(file)))
    engine.origin += "".join(f", {part}" for part in (file.table, file.sheet) if part)
    engine.paths = [] if file.is_url else [os.path.expanduser(file.path), *paths]
    return engine


def _engine(file: File, format_: str, paths: list[str], expected: str) -> Engine:
    if format_ == "duckdb":
        return _open_database(file, paths)
    if file.encoding is None or format_ not in ("csv", "json") or file.is_url:
        return PolarsEngine(_batches(file, format_, paths, expected))
    folder = tempfile.mkdtemp(prefix="confmat-")
    try:
        copies = [
            _as_utf8(path, file.encoding, Path(folder, str(place)))
            for place, path in enumerate(paths)
        ]
        batches = _batches(file, format_, copies, expected)
    except BaseException:
        shutil.rmtree(folder)
        raise
    weakref.finalize(batches.read, shutil.rmtree, folder)
    return PolarsEngine(batches)


def _batches(file: File, format_: str, paths: list[str], expected: str) -> Batches:
    if format_ == "csv":
        from confmat_sql.sources.files.delimited import open_csv

        return open_csv(file, paths, expected)
    if format_ == "json":
        from confmat_sql.sources.files.json_rows import open_json

        return open_json(file, paths)
    if format_ == "xlsx":
        from confmat_sql.sources.files.spreadsheet import open_xlsx

        return open_xlsx(file, paths, expected)
    return {"parquet": open_parquet, "arrow": open_arrow, "delta": open_delta}[format_](file, paths)


def _as_utf8(path: str, encoding: str, copy: Path) -> str:
    try:
        codecs.lookup(encoding)
    except LookupError:
        raise unknown("encoding", encoding, ["utf-8", "utf-16", "cp1252", "latin-1"]) from None
    opener: Any = gzip.open if path.lower().endswith(".gz") else open
    with (
        opener(path, "rt", encoding=encoding, newline="") as original,
        copy.open("w", encoding="utf-8", newline="") as written,
    ):
        shutil.copyfileobj(original, written)
    return str(copy)


def _open_database(file: File, paths: list[str]) -> Engine:
    import duckdb

    from confmat_sql.tally.duckdb_engine import RelationEngine

    if len(paths) > 1:
        raise InputError(f'"{file}" is several database files.\nFix: name one.')
    with reading(file, duckdb.Error):
        connection = duckdb.connect(paths[0], read_only=True)
        tables = [name for (name,) in connection.execute("SHOW TABLES").fetchall()]
        if file.table is None and len(tables) != 1:
            raise InputError(
                f'"{file}" has the tables {listed(tables) or "none"}.\n'
                "Fix: name one, as in cm.File(path, table=...) (--table)."
            )
        name = tables[0] if file.table is None else file.table
        if name in tables:
            name = RelationEngine.dialect.identifier(name)
        relation = connection.sql(f"FROM query_table({RelationEngine.dialect.text(name)})")
        return RelationEngine(relation, connection)
