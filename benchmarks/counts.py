"""Cells and six ratios on tables in memory, against libraries and hand-written Polars."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl
import polars_ds
import rapidstats.metrics
from fairlearn.metrics import MetricFrame
from sklearn import metrics as sk

import confmat_sql as cm
from benchmarks.tables import LABELS, cells, flag, positive, predictions
from benchmarks.timing import Entry, heading, race

ROWS = 10_000_000


def _scikit_learn(part: pl.DataFrame) -> list[float]:
    # Its fastest input is 0/1 integers, with the labels left in their natural order.
    y, p = (part[column].cast(pl.Int8).to_numpy() for column in "yp")
    return list(sk.confusion_matrix(y, p, labels=np.array([0, 1], np.int8)).ravel()[::-1])


def _rapidstats(part: pl.DataFrame) -> list[float]:
    matrix = rapidstats.metrics.confusion_matrix(part["y"], part["p"])
    return [matrix.tp, matrix.fn, matrix.fp, matrix.tn]


def _polars_ds(part: pl.DataFrame) -> list[float]:
    query = polars_ds.query_confusion_matrix(pl.col("y").cast(pl.UInt32), pl.col("p").cast(float))
    matrix = part.select(query).item()
    return [matrix[cell] for cell in ("tp", "fn", "fp", "tn")]


LIBRARIES = {"scikit-learn": _scikit_learn, "rapidstats": _rapidstats, "polars-ds": _polars_ds}


def by_hand(labels: str) -> list[pl.Expr]:
    y, p = flag("y", labels), flag("p", labels)
    cells = {"tp": y & p, "fn": y & ~p, "fp": ~y & p, "tn": ~y & ~p}
    return [cell.sum().alias(name) for name, cell in cells.items()]


def six_ratios() -> dict[str, pl.Expr]:
    tp, fn, fp, tn = map(pl.col, ("tp", "fn", "fp", "tn"))
    n = tp + fn + fp + tn
    return {
        "accuracy": (tp + tn) / n,
        "prevalence": (tp + fn) / n,
        "precision": tp / (tp + fp),
        "recall": tp / (tp + fn),
        "specificity": tn / (tn + fp),
        "npv": tn / (tn + fn),
    }


def hand_written(table: pl.DataFrame, labels: str) -> Entry:
    query = table.lazy().group_by("g").agg(by_hand(labels)).with_columns(**six_ratios())
    return Entry(query.sort("g").collect, cells)


def evaluation(table: pl.DataFrame, labels: str, by: str | None) -> Entry:
    return Entry(lambda: cm.evaluate(table, "y", "p", by=by, positive=positive(labels)), cells)


def _flags(table: pl.DataFrame, labels: str) -> pl.DataFrame:
    # The libraries take no text, so comparing it is part of their time.
    return table.with_columns(flag(c, labels) for c in "yp") if labels == "text" else table


def _ungrouped(labels: str) -> None:
    table = predictions(ROWS, labels=labels)
    peers = {
        name: Entry(
            lambda library=library: [library(_flags(table, labels))],
            is_slow=library is _scikit_learn,
        )
        for name, library in LIBRARIES.items()
    }
    if labels != "text":
        y, p = table["y"].to_numpy(), table["p"].to_numpy()
        peers["NumPy"] = Entry(lambda: [np.bincount(2 * y + p, minlength=4)[::-1]])
    race(f"Ungrouped, {labels}", evaluation(table, labels, None), peers, goal=8)


def _per_partition(table: pl.DataFrame, labels: str, library: Callable[..., Any]) -> list[Any]:
    parts = _flags(table, labels).partition_by("g", as_dict=True, include_key=False)
    return [library(parts[key]) for key in sorted(parts)]


def _fairlearn(table: pl.DataFrame) -> Entry:
    frame = table.to_pandas()

    def matrix(actual: Any, predicted: Any) -> Any:
        return tuple(sk.confusion_matrix(actual, predicted, labels=[True, False]).ravel())

    def run() -> Any:
        columns = {"y_true": frame.y, "y_pred": frame.p, "sensitive_features": frame.g}
        return MetricFrame(metrics=matrix, **columns).by_group.tolist()

    return Entry(run, is_slow=True)


def _grouped(labels: str, segments: int, goal: float, by_hand_goal: float) -> None:
    table = predictions(ROWS, segments, labels).drop("s")
    ours = evaluation(table, labels, "g")
    share = min(1, 1_000 / segments)
    some = table.filter(pl.col("g") < f"seg_{round(share * segments):06}")
    peers = {
        name: Entry(
            lambda library=library: _per_partition(some, labels, library),
            share=share,
            is_slow=library is _scikit_learn,
        )
        for name, library in LIBRARIES.items()
    }
    if labels == "Boolean" and share == 1:
        peers["fairlearn"] = _fairlearn(table)
    race(f"{segments:,} segments, {labels}", ours, peers, goal=goal)
    race("The same", ours, {"Polars by hand": hand_written(table, labels)}, goal=by_hand_goal)


def _expressions(labels: str) -> None:
    table = predictions(ROWS, labels=labels)
    columns = [flag(c, labels) if labels == "text" else c for c in "yp"]
    query = table.lazy().group_by("g").agg(cm.metrics(*columns)).unnest("metrics")
    peers = {"Polars by hand": hand_written(table, labels)}
    race(f"`cm.metrics`, lazy, {labels}", Entry(query.collect, cells), peers, goal=0.91)
    if labels == "Boolean":
        eager = Entry(
            lambda: table.group_by("g").agg(cm.metrics(*columns)).unnest("metrics"), cells
        )
        tp, fn, fp, tn = by_hand(labels)
        inside = [tp, fn, fp, tn, (tp / (tp + fn)).alias("recall"), (tn / (tn + fp)).alias("tnr")]
        peers["two ratios inside `agg`"] = Entry(lambda: table.group_by("g").agg(inside), cells)
        race("`cm.metrics`, eager, Boolean", eager, peers, goal=0.91)


def _small() -> None:
    table = predictions(1_000)
    y, p = table["y"].to_numpy(), table["p"].to_numpy()

    def six_ratios() -> list[Any]:
        sk.accuracy_score(y, p), sk.precision_recall_fscore_support(y, p), y.mean()
        return [sk.confusion_matrix(y, p).ravel()[::-1]]

    peers = {"scikit-learn": Entry(six_ratios)}
    race("1,000 rows", evaluation(table, "Boolean", None), peers, goal=1)


def run(_folder: Path) -> None:
    heading("Cells and six ratios, 10M rows in memory")
    for labels in LABELS:
        _ungrouped(labels)
    for labels in LABELS:
        _grouped(labels, 50, goal=5, by_hand_goal=1.3)
    for labels in ("Boolean", "Int64", "text"):
        _grouped(labels, 100_000, goal=100, by_hand_goal=1)
    for labels in LABELS:
        _expressions(labels)
    _small()
