"""Paths, folders and globs as streams of batches."""

import glob
import os
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import polars as pl

from confmat_sql.errors import InputError, quoted
from confmat_sql.tally.batches import Batches, stream


@dataclass(frozen=True)
class TextBatches(Batches):
    """A file without types. Every column is read as text, so that 007 stays 007."""

    def typed(self, key: pl.Series) -> pl.Series:
        if key.dtype == pl.String and key.null_count() < key.len():
            for dtype in (pl.Int64, pl.Float64):
                converted = key.cast(dtype, strict=False)
                if converted.cast(pl.String).equals(key):
                    return converted
        return key


def open_files(source: str | os.PathLike[str]) -> Batches:
    path = os.path.expanduser(source)
    if os.path.isdir(path):
        paths = sorted(str(each) for each in Path(path).rglob("*.*") if each.is_file())
    else:
        paths = [path] if os.path.exists(path) else sorted(glob.glob(path, recursive=True))
    if not paths:
        raise InputError(f"There is no file {quoted(path)}.")
    is_text = paths[0].endswith(".csv")
    if is_text:
        frame = pl.scan_csv(paths, infer_schema=False, glob=False)
    else:
        frame = pl.scan_parquet(paths, hive_partitioning=True, glob=False)

    def read(columns: list[str]) -> Iterator[pl.DataFrame]:
        return stream(frame, columns)

    return (TextBatches if is_text else Batches)(frame.collect_schema().names(), read)
