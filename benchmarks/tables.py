"""Seeded prediction tables."""

import numpy as np
import polars as pl

LABELS = ("Boolean", "Int8", "Int64", "text")
CELLS = ["tp", "fn", "fp", "tn"]


def predictions(rows: int, segments: int = 50, labels: str = "Boolean") -> pl.DataFrame:
    """A text key `g`, labels `y` (10% positive), scores `s`, and `p`, which is `s >= 0.5`."""
    random = np.random.default_rng(0)
    actual = random.random(rows) < 0.1
    score = 1 / (1 + np.exp(-(random.normal(size=rows) + 2.5 * actual - 1.5)))
    names = pl.Series([f"seg_{index:06}" for index in range(segments)])
    keys = names.gather(random.integers(0, segments, rows))
    table = pl.DataFrame({"g": keys, "y": actual, "p": score >= 0.5, "s": score})
    if labels in ("Int8", "Int64"):
        table = table.with_columns(pl.col("y", "p").cast(getattr(pl, labels)))
    if labels == "text":
        words = pl.Series(["ham", "spam"])
        table = table.with_columns(words.gather(table[c].cast(int)).alias(c) for c in "yp")
    return table.rechunk()


def flag(column: str, labels: str) -> pl.Expr:
    """How a user turns the labels into Booleans."""
    if labels == "Boolean":
        return pl.col(column)
    return pl.col(column) == ("spam" if labels == "text" else 1)


def positive(labels: str) -> str | None:
    return "spam" if labels == "text" else None


def cells(result: pl.DataFrame) -> np.ndarray:
    return (result.sort("g") if "g" in result.columns else result).select(CELLS).to_numpy()
