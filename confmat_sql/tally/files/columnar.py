"""Formats that store their types."""

import re
from collections.abc import Iterator

import polars as pl

from confmat_sql.tally.batches import Batches, stream
from confmat_sql.tally.files.file import File, reading


def open_parquet(file: File, paths: list[str]) -> Batches:
    # Partition values are read as text, or region=007 would become 7.
    partitions = re.findall(r"(?:^|[/\\])([^/\\=]+)=[^/\\]*(?=[/\\])", paths[0])
    frame = pl.scan_parquet(
        paths,
        glob=False,
        hive_partitioning=bool(partitions),
        hive_schema=dict.fromkeys(partitions, pl.String) or None,
        extra_columns="ignore",
        cast_options=pl.ScanCastOptions(integer_cast="upcast"),
    )
    return _batches(file, frame, partitions)


def _batches(file: File, frame: pl.LazyFrame, untyped: list[str]) -> Batches:
    def read(columns: list[str]) -> Iterator[pl.DataFrame]:
        with reading(file):
            yield from stream(frame, columns)

    return Batches(frame.collect_schema().names(), read, untyped=frozenset(untyped))
