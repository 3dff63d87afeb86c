"""Column names as people type them, and where a sheet of text starts."""

import re
from collections.abc import Mapping, Sequence
from statistics import median_high

from confmat_sql.errors import InputError, quoted
from confmat_sql.sources.files.parts import Part

HEAD_ROWS = 50


def loose(name: str) -> str:
    return re.sub(r"[\s_-]+", " ", name.strip().casefold())


def places_of(name: str, names: Sequence[str]) -> list[int]:
    """The headers that a name means, whatever their case and padding. An exact match wins."""
    exact = [place for place, each in enumerate(names) if each == name]
    return exact or [place for place, each in enumerate(names) if loose(each) == loose(name)]


def find_header(head: Sequence[Sequence[str | None]], expected: str) -> tuple[int, list[str]]:
    """The place and names of the first row that names the column `expected`, below any title.

    Failing that, the fullest row, so that an error can offer its names.
    """
    rows = [[(cell or "").strip() for cell in row] for row in head]
    if not rows:
        return 0, []
    filled = [sum(map(bool, row)) for row in rows]
    usual = median_high(filled)
    named = [
        place
        for place, row in enumerate(rows)
        if 2 * filled[place] >= usual and places_of(expected, row)
    ]
    # A title such as "Target:,label" may name the column too, but in fewer cells than the header.
    place = max(named[:2], key=lambda each: min(len(rows[each]), usual), default=None)
    place = filled.index(max(filled)) if place is None else place
    names = rows[place]
    while names and not names[-1]:
        names.pop()
    return place, names


def require_everywhere(expected: str, has_column: Mapping[Part, bool]) -> None:
    """A file without the true labels belongs to another table, and its rows must not count."""
    lacking = [part for part, has in has_column.items() if not has]
    if 0 < len(lacking) < len(has_column):
        raise InputError(
            f'"{lacking[0]}" has no column {quoted(expected)}, which the other files have.\n'
            "Fix: leave that file out, with a glob; or give it the same header as the others."
        )
