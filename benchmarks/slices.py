"""The search for slices, against sliceline, and on a table that streams."""

import resource
from pathlib import Path

import numpy as np
import polars as pl
from sliceline import Slicefinder

import confmat_sql as cm
from benchmarks import memory
from benchmarks.timing import Entry, heading, race

_MEMORY_CAP = 16 * 2**30


def _table(rows: int, features: int) -> pl.DataFrame:
    """Features of 2 to 11 values. The model is worse where x0, x1 and x2 are all 1."""
    random = np.random.default_rng(0)
    columns = {f"x{i}": random.integers(0, 2 + i % 10, rows, np.int8) for i in range(features)}
    is_hard = (columns["x0"] == 1) & (columns["x1"] == 1) & (columns["x2"] == 1)
    actual = random.random(rows) < 0.3
    return pl.DataFrame(
        columns | {"y": actual, "p": actual ^ (random.random(rows) < 0.1 + 0.4 * is_hard)}
    )


def _against_sliceline() -> None:
    table = _table(20_000, 10)
    features = table.columns[:10]
    values, errors = table.select(features).to_numpy(), (table["y"] != table["p"]).to_numpy() * 1.0

    def sliceline(rows: int = len(errors)) -> int:
        finder = Slicefinder(alpha=0.95, k=10, max_l=3, min_sup=100, verbose=False)
        return int(finder.fit(values[:rows], errors[:rows]).top_slices_statistics_[0]["slice_size"])

    sliceline(2_000)  # to warm it up
    ours = Entry(lambda: cm.find_slices(table, "y", "p", features=features)["n"][0])
    before = resource.getrlimit(resource.RLIMIT_DATA)
    resource.setrlimit(resource.RLIMIT_DATA, (_MEMORY_CAP, before[1]))
    try:
        race("20,000 rows, 10 features", ours, {"sliceline": Entry(sliceline)}, goal=100)
    finally:
        resource.setrlimit(resource.RLIMIT_DATA, before)


def run(folder: Path) -> None:
    heading("Slices to depth 3")
    _against_sliceline()
    memory.heading("Slices in Parquet files")
    for rows, features, goal in (
        (10_000_000, 10, 1000),
        (20_000, 30, None),
        (10_000_000, 30, None),
    ):
        path = folder / "slices.parquet"
        _table(rows, features).write_parquet(path)
        names = [f"x{place}" for place in range(features)]
        statement = f'cm.find_slices(path, "y", "p", features={names})["slice"][0]'
        memory.measure(
            f"{rows:,} rows, {features} features",
            path,
            statement,
            "x0 = 1 AND x1 = 1 AND x2 = 1",
            goal,
        )
