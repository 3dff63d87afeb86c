"""Sweeps, AUC and many classes: against libraries, and in SQL against queries written by hand."""

from pathlib import Path

import numpy as np
import polars as pl
import polars_ds
import rapidstats.metrics
from sklearn import metrics as sk

import confmat_sql as cm
from benchmarks import memory
from benchmarks.sql import connect, fetch
from benchmarks.tables import predictions
from benchmarks.timing import Entry, heading, race

ROWS = 10_000_000
GRID = [step / 100 for step in range(101)]

SWEEP_BY_HAND = """
    SELECT t, count_if(y AND s >= t) AS tp, count_if(NOT y AND s >= t) AS fp
    FROM predictions, (SELECT range / 100 AS t FROM range(101)) GROUP BY t ORDER BY t"""
AUC_BY_HAND = """
    SELECT {key} sum(neg * (tp - pos / 2)) / sum(pos) / sum(neg) AS roc_auc FROM (
        SELECT *, sum(pos) OVER ({partition} ORDER BY s DESC) AS tp FROM (
            SELECT {key} s, count_if(y) AS pos, count_if(NOT y) AS neg FROM predictions GROUP BY ALL))
    GROUP BY ALL ORDER BY ALL"""


def _tp(result: pl.DataFrame) -> pl.Series:
    return result["tp"].cast(pl.Int64)


def _area(result: pl.DataFrame) -> pl.Series:
    return (result.sort("g") if "g" in result.columns else result)["roc_auc"]


def _classes() -> pl.DataFrame:
    random = np.random.default_rng(0)
    actual, guess = random.integers(0, 20, (2, ROWS))
    return pl.DataFrame({"a": actual, "c": np.where(random.random(ROWS) < 0.8, actual, guess)})


def _libraries(table: pl.DataFrame, classes: pl.DataFrame) -> None:
    y, s = table["y"], table["s"]
    theirs = Entry(
        lambda: rapidstats.metrics.confusion_matrix_at_thresholds(y, s, GRID),
        lambda result: result.filter(metric="tp").sort("threshold")["value"].fill_null(0)[:100],
    )
    ours = Entry(lambda: cm.sweep(table, "y", "s"), lambda result: _tp(result)[:100])
    race("101 thresholds", ours, {"rapidstats": theirs}, goal=20)
    area = polars_ds.query_roc_auc(pl.col("y").cast(pl.UInt32), "s").alias("roc_auc")
    peers = {
        "scikit-learn": Entry(lambda: [sk.roc_auc_score(y.to_numpy(), s.to_numpy())], is_slow=True),
        "rapidstats": Entry(lambda: [rapidstats.metrics.roc_auc(y, s)]),
        "polars-ds": Entry(lambda: table.select(area), _area),
    }
    race("AUC", Entry(lambda: cm.auc(table, "y", "s"), _area), peers, goal=4)

    def per_partition() -> list[float]:
        parts = table.select("g", "y", "s").partition_by("g", as_dict=True)
        return [
            rapidstats.metrics.roc_auc(parts[key]["y"], parts[key]["s"]) for key in sorted(parts)
        ]

    peers = {
        "rapidstats": Entry(per_partition),
        "polars-ds": Entry(lambda: table.group_by("g").agg(area), _area),
    }
    race("AUC, 50 segments", Entry(lambda: cm.auc(table, "y", "s", by="g"), _area), peers, goal=2)
    actual, predicted = classes["a"].to_numpy(), classes["c"].to_numpy()
    peers = {"scikit-learn": Entry(lambda: sk.confusion_matrix(actual, predicted).ravel())}
    race("20 classes", Entry(lambda: cm.matrix(classes, "a", "c"), lambda r: r["n"]), peers, goal=8)


def _sql(path: Path) -> None:
    connection = connect()
    connection.execute(f"CREATE VIEW predictions AS FROM '{path}'")
    jobs = {
        "`cm_sweep`, 101 thresholds": ("FROM cm_sweep('predictions', y, s)", SWEEP_BY_HAND, _tp),
        "`cm_auc`": (
            "FROM cm_auc('predictions', y, s)",
            AUC_BY_HAND.format(key="", partition=""),
            _area,
        ),
        "`cm_auc`, 50 segments": (
            "FROM cm_auc('predictions', y, s, by := ['g'])",
            AUC_BY_HAND.format(key="g,", partition="PARTITION BY g"),
            _area,
        ),
        "`cm_matrix`, 20 classes": (
            "FROM cm_matrix('predictions', a, c)",
            "SELECT a, c, count(*) AS n FROM predictions GROUP BY ALL ORDER BY ALL",
            lambda result: result["n"],
        ),
    }
    for job, (*queries, answer) in jobs.items():
        ours, theirs = (Entry(lambda q=query: fetch(connection, q), answer) for query in queries)
        race(job, ours, {"SQL by hand": theirs})


def run(folder: Path) -> None:
    heading("Scores and classes, 10M rows")
    table, classes, path = predictions(ROWS), _classes(), folder / "scores.parquet"
    _libraries(table, classes)
    table.hstack(classes).write_parquet(path)
    _sql(path)
    memory.heading("Exact AUC past memory")
    # Copies of a table have its AUC.
    expected = rapidstats.metrics.roc_auc(table["y"], table["s"])
    statement = 'cm.auc(path, "y", "s")["roc_auc"].item()'
    memory.measure("200M Parquet rows", memory.linked(path, 20), statement, expected, goal=1000)
