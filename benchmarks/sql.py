"""The DuckDB macros on Parquet, against the queries that a user would write by hand."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import duckdb
import polars as pl

import confmat_sql as cm
from benchmarks.tables import CELLS, LABELS, cells, predictions
from benchmarks.timing import Entry, heading, race

ROWS = 20_000_000
SPELLINGS = {
    "`FILTER`": "count(*) FILTER (WHERE {})",
    "`sum(CASE)`": "sum(CASE WHEN {} THEN 1 ELSE 0 END)",
    "`count_if`": "count_if({})",
}
RATIOS = """(tp + tn) / (tp + fn + fp + tn), (tp + fn) / (tp + fn + fp + tn),
    tp / (tp + fp), tp / (tp + fn), tn / (tn + fp), tn / (tn + fn)"""


def connect() -> duckdb.DuckDBPyConnection:
    connection = duckdb.connect()
    connection.execute("SET enable_progress_bar = false")
    cm.install(connection)
    return connection


def fetch(connection: duckdb.DuckDBPyConnection, query: str) -> pl.DataFrame:
    # Not through a relation, which plans a query twice.
    rows = connection.execute(query).fetchall()
    return pl.DataFrame(rows, [column[0] for column in connection.description], orient="row")


def run(folder: Path) -> None:
    heading("SQL on 20M Parquet rows, 50 segments")
    connection, path = connect(), folder / "predictions.parquet"

    def entry(query: str, answer: Callable[[Any], Any] | None = cells) -> Entry:
        return Entry(lambda: fetch(connection, query), answer)

    for labels in LABELS:
        predictions(ROWS, labels=labels).write_parquet(path)
        test = {"Boolean": "{}", "text": "({} = 'spam')"}.get(labels, "({} = 1)")
        y, p = test.format("y"), test.format("p")
        places = (f"{y} AND {p}", f"{y} AND NOT {p}", f"NOT {y} AND {p}", f"NOT {y} AND NOT {p}")
        peers = {}
        for name, spelling in SPELLINGS.items():
            sums = ", ".join(
                f"{spelling.format(a)} AS {b}" for a, b in zip(places, CELLS, strict=True)
            )
            peers[name] = entry(f"SELECT g, {sums}, {RATIOS} FROM '{path}' GROUP BY g")
        bare = {"bare scan": entry(f"SELECT g, count(y), count(p) FROM '{path}' GROUP BY g", None)}
        positive = ", positive := 'spam'" if labels == "text" else ""
        table_macro = entry(f"FROM cm_evaluate('{path}', y, p, by := ['g']{positive})")
        race(f"`cm_evaluate`, {labels}", table_macro, peers, goal=1.3)
        race("The same", table_macro, bare, goal=0.67)
        arguments = f"{y}, {p}" if labels == "text" else "y, p"
        aggregate = entry(f"SELECT g, unnest(cm_metrics({arguments})) FROM '{path}' GROUP BY g")
        race(f"`cm_metrics`, {labels}", aggregate, peers, goal=0.83)
