"""Formats that store their types."""

import re
from collections.abc import Iterator
from typing import Any

import polars as pl

from confmat_sql.errors import missing_extra
from confmat_sql.sources.batches import Batches, stream
from confmat_sql.sources.files.file import File, reading


def open_parquet(file: File, paths: list[str]) -> Batches:
    source, options = _scan_options(file, paths)
    casts = pl.ScanCastOptions(integer_cast="upcast")
    frame = pl.scan_parquet(source, extra_columns="ignore", cast_options=casts, **options)
    return _batches(file, frame, list(options.get("hive_schema") or ()))


def open_arrow(file: File, paths: list[str]) -> Batches:
    if paths[0].endswith(".arrows"):
        return _batches(file, pl.concat(map(pl.read_ipc_stream, paths)).lazy(), [])
    source, options = _scan_options(file, paths)
    return _batches(file, pl.scan_ipc(source, **options), list(options.get("hive_schema") or ()))


def open_delta(file: File, paths: list[str]) -> Batches:
    try:
        from deltalake.exceptions import DeltaError
    except ImportError:
        raise missing_extra("Delta tables", "delta") from None
    with reading(file, DeltaError):
        return _batches(file, pl.scan_delta(paths[0]), [])


def _scan_options(file: File, paths: list[str]) -> tuple[str | list[str], dict[str, Any]]:
    if file.is_url:
        return paths[0], {}
    # Partition values are read as text, or region=007 would become 7.
    partitions = re.findall(r"(?:^|[/\\])([^/\\=]+)=[^/\\]*(?=[/\\])", paths[0])
    schema = dict.fromkeys(partitions, pl.String) or None
    return paths, {"glob": False, "hive_partitioning": bool(partitions), "hive_schema": schema}


def _batches(file: File, frame: pl.LazyFrame, untyped: list[str]) -> Batches:
    def read(columns: list[str]) -> Iterator[pl.DataFrame]:
        with reading(file):
            yield from stream(frame, columns)

    return Batches(frame.collect_schema().names(), read, untyped=frozenset(untyped))
