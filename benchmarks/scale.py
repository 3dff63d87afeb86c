"""A billion rows, counts past 32 bits, ten times the usual, and mistaken columns."""

from functools import partial
from pathlib import Path

import numpy as np
import polars as pl

import confmat_sql as cm
from benchmarks import memory
from benchmarks.tables import predictions
from benchmarks.timing import Entry, heading, race

ROWS = 10_000_000
_IN_SQL = '(c := duckdb.connect(), cm.install(c), c.sql(f"{}").fetchall())[2][0][0]'
_FILES = "'{path}/*.parquet'"


def _rows(folder: Path) -> None:
    memory.heading("Many rows of Parquet")
    table, path = predictions(ROWS, labels="Int64"), folder / "rows.parquet"
    table.write_parquet(path)
    hits = table.filter(y=1, p=1).height
    python = 'cm.evaluate(path, "y", "p", by="g")["tp"].sum()'
    sql = _IN_SQL.format(f"SELECT sum(tp) FROM cm_evaluate({_FILES}, y, p, by := ['g'])")
    for copies in (10, 100):
        for name, statement in (("`evaluate`", python), ("`cm_evaluate`", sql)):
            job = f"{name}, {copies * ROWS:,} rows"
            memory.measure(job, memory.linked(path, copies), statement, copies * hits, goal=500)
    path = folder / "ones.parquet"
    pl.select(y=pl.repeat(True, ROWS), p=True).write_parquet(path)
    past_32_bits = {
        "`evaluate`": 'cm.evaluate(path, "y", "p")["tp"].item()',
        "`cm.tp`": 'pl.scan_parquet(path).select(cm.tp("y", "p")).collect().item()',
        "`cm_tp`": _IN_SQL.format(f"SELECT cm_tp(y, p) FROM {_FILES}"),
    }
    for name, statement in past_32_bits.items():
        memory.measure(
            f"{name}, 4.4 billion in one cell", memory.linked(path, 440), statement, 440 * ROWS
        )


def _mistakes(folder: Path) -> None:
    memory.heading("Refusing a mistaken label column, whose first 10M of 100M rows look fine")
    good = predictions(ROWS, labels="Int64").drop("s")
    row = pl.row_index()
    kinds = {
        "scores": (good.with_columns(pl.col("p").cast(float)), row.hash(0) / 2**64, ""),
        "integer ids": (good, row.hash(0).reinterpret(signed=True), ""),
        "text ids": (good.with_columns(pl.col("p").cast(str)), row.hash(0).cast(str), ""),
        "text ids, with `positive`": (
            good.with_columns(pl.col("p").cast(str)),
            row.hash(0).cast(str),
            "1",
        ),
    }
    for place, (kind, (first, wrong, positive)) in enumerate(kinds.items()):
        first.with_columns(p=wrong).write_parquet(folder / f"wrong{place}.parquet")
        files = memory.linked(folder / f"wrong{place}.parquet", 9)
        first.write_parquet(files / "0.parquet")
        options = f'"y", "p", by="g", positive={positive or None}'
        statements = {
            "`evaluate`": f"cm.evaluate(path, {options})",
            "a relation": f'cm.evaluate(duckdb.read_parquet(path + "/*"), {options})',
            "`cm_evaluate`": _IN_SQL.format(
                f"FROM cm_evaluate({_FILES}, y, p, by := ['g'], positive := {positive or 'NULL'})"
            ),
        }
        for name, statement in statements.items():
            memory.measure(f"{name}, {kind}", files, statement, "refused", goal=500)


def _tenfold() -> None:
    heading("Ten times the usual, 10M rows")

    def classes(count: int) -> pl.DataFrame:
        random = np.random.default_rng(0)
        actual, guess = random.integers(0, count, (2, ROWS))
        return pl.DataFrame({"a": actual, "c": np.where(random.random(ROWS) < 0.8, actual, guess)})

    table = predictions(ROWS)
    jobs = {
        "1,000,000 segments": [
            partial(cm.evaluate, predictions(ROWS, n), "y", "p", by="g") for n in (10**6, 10**5)
        ],
        "10,000 classes": [partial(cm.average, classes(n), "a", "c") for n in (10_000, 1_000)],
        "10,001 thresholds": [
            partial(cm.sweep, table, "y", "s", by="g", thresholds=n) for n in (10_001, 1_001)
        ],
    }
    for job, (more, usual) in jobs.items():
        race(job, Entry(more, None), {"a tenth as many": Entry(usual, None)}, goal=0.1)


def run(folder: Path) -> None:
    _rows(folder)
    _mistakes(folder)
    _tenfold()
