"""What a report holds, in no particular format. All text here is plain, and renderers escape it."""

from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Cell:
    text: str
    value: float | None = None  # for sorting and shading
    detail: str = ""  # an interval, or a cell's name


@dataclass(frozen=True)
class Table:
    headings: Sequence[str]
    rows: Sequence[Sequence[Cell]]
    numeric: Sequence[bool]  # for each column
    caption: str = ""


@dataclass(frozen=True)
class Matrix(Table):
    """Actual classes in rows. A cell's value is its share of the row."""


@dataclass(frozen=True)
class Paragraph:
    text: str


@dataclass(frozen=True)
class Finding:
    text: str
    tone: str  # "bad", "note" or "good"
    topic: str = ""  # the grouping that it speaks of


Block = Table | Paragraph | Finding


@dataclass(frozen=True)
class Section:
    title: str
    blocks: Sequence[Block]


@dataclass(frozen=True)
class Document:
    title: str
    subtitle: str
    sections: Sequence[Section]
