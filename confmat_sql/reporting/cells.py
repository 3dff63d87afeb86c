"""Table cells and captions that several sections share."""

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
