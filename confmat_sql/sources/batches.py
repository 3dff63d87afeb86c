"""Tables that this process reads itself, as a stream of Polars frames of bounded size."""

from __future__ import annotations

import re
import tempfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

import polars as pl

from confmat_sql.errors import InputError, listed, quoted, unknown

BATCH_ROWS = 2**20


@dataclass(frozen=True)
class Batches:
    """Column names, and a way to read some of the columns from the first row to the last."""

    names: Sequence[str]
    read: Callable[[list[str]], Iterable[pl.DataFrame]]  # yields at least one frame
    untyped: frozenset[str] = frozenset()  # columns that are text only for want of stored types
    is_in_memory: bool = False
    is_loose: bool = False  # whether names match in any case
    decimal: str = "only ."  # see `columns.numbers`

    def find(self, name: str) -> str | None:
        if self.is_loose:
            return find_loosely(name, self.names)
        return name if name in self.names else None

    def scan(self, columns: Sequence[str]) -> Iterator[pl.DataFrame]:
        """The columns, under the names that they were asked for by."""
        found = {}
        for name in columns:
            if not (stored := self.find(name)):
                raise unknown("column", name, self.names)
            found[name] = stored
        for batch in self.read(list(dict.fromkeys(found.values()))):
            yield pl.DataFrame([batch[stored].alias(name) for name, stored in found.items()])


def loose(name: str) -> str:
    return re.sub(r"[\s_-]+", " ", name.strip().casefold())


def find_loosely(name: str, names: Sequence[str]) -> str | None:
    """The header that a name means, whatever its case and padding. An exact match wins."""
    matches = [each for each in names if each == name] or [
        each for each in names if loose(each) == loose(name)
    ]
    if len(matches) > 1:
        raise InputError(
            f"{quoted(name)} could be any of the columns {listed(matches)}.\nFix: rename one."
        )
    return matches[0] if matches else None


def of_frame(frame: pl.DataFrame) -> Batches:
    # Slices of a frame are free, and fewer of them count faster.
    return Batches(
        frame.columns, lambda columns: slices(frame[:, columns], 16 * BATCH_ROWS), is_in_memory=True
    )


def of_lazy(frame: pl.LazyFrame) -> Batches:
    def read(columns: list[str]) -> Iterator[pl.DataFrame]:
        with _running_query():
            yield from stream(frame, columns)

    with _running_query():
        return Batches(frame.collect_schema().names(), read)


@contextmanager
def _running_query() -> Iterator[None]:
    try:
        yield
    except (pl.exceptions.PolarsError, OSError) as error:
        raise InputError(f"The LazyFrame's own query failed: {error}") from error


def stream(frame: pl.LazyFrame, columns: list[str]) -> Iterator[pl.DataFrame]:
    chosen = frame.select(pl.selectors.by_name(columns))
    is_empty = True
    for batch in chosen.collect_batches(chunk_size=BATCH_ROWS):
        is_empty = False
        yield batch
    if is_empty:
        yield pl.DataFrame(schema=chosen.collect_schema())


def of_pandas(frame: Any) -> Batches:
    levels = [name for name in frame.index.names if name is not None]
    originals = {str(name): name for name in (*levels, *frame.columns)}

    def read(columns: list[str]) -> Iterator[pl.DataFrame]:
        for start in range(0, max(len(frame), 1), BATCH_ROWS):
            rows = frame.iloc[start : start + BATCH_ROWS]
            yield pl.DataFrame([_pandas_column(rows, originals[name]) for name in columns])

    return Batches(list(originals), read)


def _pandas_column(rows: Any, name: object) -> pl.Series:
    import pandas as pd
    import pyarrow as pa

    column = rows[name] if name in rows.columns else rows.index.get_level_values(name)
    try:
        if isinstance(column.dtype, pd.PeriodDtype):
            column = pd.PeriodIndex(column).start_time
        elif isinstance(column.dtype, pd.CategoricalDtype) and column.dtype.ordered:
            categories = column.dtype.categories
            if categories.dtype.kind == "O":  # Text, or the intervals of pd.cut.
                names = pl.Series(
                    str(name), list(map(str, categories)), pl.Enum(map(str, categories))
                )
                return names.gather(
                    pl.Series(pd.Categorical(column).codes).cast(pl.UInt32, strict=False)
                )
        values = pl.Series(str(name), pa.array(column, from_pandas=True))
    except (pa.ArrowException, ValueError) as error:
        raise InputError(
            f'Column "{name}" mixes types, or stands twice: {error}\n'
            'Fix: give it one type, as with .astype("string").'
        ) from None
    return values


def of_arrow(source: Any, *, scans_twice: bool) -> Batches:
    """An Arrow table, record batch, dataset or stream."""
    import pyarrow as pa
    import pyarrow.dataset

    if not isinstance(source, pa.Table | pa.RecordBatch | pyarrow.dataset.Dataset):
        source = pa.RecordBatchReader.from_stream(source)
    schema = source.schema
    is_stream = isinstance(source, pa.RecordBatchReader)
    reopen = _spooled(source) if is_stream and scans_twice else None

    def pieces(columns: list[str]) -> Any:
        if is_stream:
            return (each.select(columns) for each in (reopen() if reopen else source))
        if isinstance(source, pyarrow.dataset.Dataset):
            return source.to_batches(columns=columns)
        return pa.table(source.select(columns)).to_batches(max_chunksize=BATCH_ROWS)

    def read(columns: list[str]) -> Iterator[pl.DataFrame]:
        chosen = pa.schema([schema.field(name) for name in columns])
        held, rows = [], 0
        for piece in pieces(columns):
            held.append(piece)
            rows += piece.num_rows
            if rows >= BATCH_ROWS:
                yield pl.DataFrame(pa.Table.from_batches(held, chosen))
                held, rows = [], 0
        yield pl.DataFrame(pa.Table.from_batches(held, chosen))

    return Batches(schema.names, read)


def _spooled(reader: Any) -> Callable[[], Any]:
    """A stream can be read only once, so it is copied to a temporary file."""
    import pyarrow as pa

    spool = tempfile.NamedTemporaryFile(prefix="confmat-")  # noqa: SIM115
    with pa.ipc.new_stream(spool.name, reader.schema) as writer:
        for batch in reader:
            writer.write_batch(batch)
    return lambda: pa.ipc.open_stream(pa.OSFile(spool.name))


def slices(frame: pl.DataFrame, rows: int) -> Iterable[pl.DataFrame]:
    return frame.iter_slices(rows) if frame.height > rows else [frame]
