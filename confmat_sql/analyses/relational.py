"""Runs the analyses that are written in SQL, on a tally, in a private in-process DuckDB.

They are the macros of `sql/confmat.sql` whose first parameter is `cells`. The table macros call the
same ones, so both interfaces run the same text.
"""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Sequence
from functools import cache
from typing import TYPE_CHECKING

import polars as pl

from confmat_sql.analyses.cells import Segments
from confmat_sql.catalogue import to_sql
from confmat_sql.catalogue.metric import Metric
from confmat_sql.errors import InputError
from confmat_sql.macros import CREATE, macro_script
from confmat_sql.tally.dialects import Dialect

if TYPE_CHECKING:
    import duckdb

Argument = str | float | Sequence[str] | Sequence[float] | None

_SQL = Dialect()


def value_macro(metrics: Iterable[Metric]) -> str:
    """`__cm_value`, by which an analysis computes a metric that it knows only by name."""
    cases = "".join(
        f"    WHEN {_SQL.text(metric.name)} THEN {to_sql.over(metric.over_cells)}\n"
        for metric in metrics
    )
    return f"__cm_value(metric, tp, fn, fp, tn) AS CASE metric\n{cases}END"


def analyse(
    macro: str,
    cells: Segments,
    *arguments: Argument,
    order: str = "segment",
    metrics: Sequence[Metric] = (),
) -> Segments:
    """Run a macro over `cells`, in which it finds each row's keys as one number, `segment`."""
    import duckdb

    frame, keys = cells.frame, cells.key_columns
    if keys:
        frame = frame.sort(keys, nulls_last=True)
        frame = frame.with_columns(segment=pl.struct(keys).rle_id())
    else:
        frame = frame.with_columns(segment=pl.lit(0, pl.UInt32))
    call = f"{macro}({', '.join(map(_literal, ['tally', *arguments]))})"
    with _database(os.getpid()).cursor() as connection:
        if metrics:
            # Temporary, so that it hides the catalogue's from this call alone.
            connection.execute(f"CREATE TEMP MACRO {value_macro(metrics)}")
        connection.register("tally", frame.drop(keys).to_arrow())
        try:
            # Through a table, because a relation would plan the analysis twice.
            connection.execute(f"CREATE TEMP TABLE result AS FROM {call} ORDER BY {order}")
        except duckdb.InvalidInputException as error:
            raise InputError(str(error).removeprefix("Invalid Input Error: ")) from None
        result: pl.DataFrame = connection.table("result").pl()
    segments = frame.filter(pl.col("segment").is_first_distinct())
    found = [segments[key].gather(result["segment"]) for key in keys]
    return cells.having(result.drop("segment").with_columns(found))


def _literal(value: Argument) -> str:
    if value is None:
        return "NULL"
    if isinstance(value, str):
        return _SQL.text(value)
    if isinstance(value, Sequence):
        return f"[{', '.join(map(_literal, value))}]" if value else "[]::VARCHAR[]"
    if isinstance(value, int):
        return str(value)
    return _SQL.number(float(value))


@cache
def _database(_process: int) -> duckdb.DuckDBPyConnection:
    """One per process, since a forked child cannot use its parent's threads."""
    import duckdb

    script = re.sub(r"(?m)^ *--.*$", "", macro_script())
    definitions = {text[: text.index("(")]: text for text in script.split(CREATE)[1:]}
    needed = {name for name, text in definitions.items() if re.match(r"\w+\(\s*cells\b", text)}
    # A macro stands after those that it calls.
    for name in reversed(definitions):
        if name in needed:
            needed.update(re.findall(r"\w+(?=\()", definitions[name]))
    database = duckdb.connect()
    database.execute("".join(CREATE + text for name, text in definitions.items() if name in needed))
    return database
