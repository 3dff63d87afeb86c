"""Table cells and captions that several sections share."""

from collections.abc import Iterator, Sequence

import polars as pl

from confmat_sql.analyses.cells import Segments
from confmat_sql.reporting import words
from confmat_sql.reporting.breakdown import Row
from confmat_sql.reporting.model import Cell


def count_cell(value: float | None) -> Cell:
    return Cell(words.count(value), value)


def ratio_cell(row: Row, name: str, *, with_interval: bool = True) -> Cell:
    ends = row.get(f"{name}_low"), row.get(f"{name}_high")
    return Cell(words.percent(row[name]), row[name], words.span(*ends) if with_interval else "")


def left_out(shown: int, every: int, things: str) -> str:
    if shown == every:
        return ""
    return f" These {shown} {things} matter most; {words.count(every - shown)} are left out."


def stacked(parts: Sequence[Segments]) -> pl.DataFrame:
    """Several groupings' results as one table, where `part` and `place` lead back to the keys."""
    return pl.concat(
        part.frame.drop(part.key_columns).with_columns(part=index, place=pl.row_index())
        for index, part in enumerate(parts)
    )


def labelled(parts: Sequence[Segments], rows: pl.DataFrame) -> Iterator[Row]:
    """Rows of `stacked`, each with a `label` such as "region = EU"."""
    for row in rows.iter_rows(named=True):
        part = parts[row["part"]]
        key = part.having(part.frame[row["place"]]).named(pl.DataFrame())
        label = ", ".join(f"{column.name} = {words.key(column[0])}" for column in key)
        yield row | {"label": label or "the whole table"}


def p_value_cell(value: float | None) -> Cell:
    return Cell("< 0.0001" if value is not None and value < 1e-4 else words.number(value, 4), value)
