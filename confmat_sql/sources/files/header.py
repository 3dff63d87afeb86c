"""Where a sheet of text starts."""

from collections.abc import Sequence

from confmat_sql.sources.batches import loose

HEAD_ROWS = 50


def find_header(head: Sequence[Sequence[str | None]], expected: str) -> tuple[int, list[str]]:
    """The place and names of the first row that names the column `expected`, below any title.

    Failing that, the fullest row, so that an error can offer its names.
    """
    rows = [[(cell or "").strip() for cell in row] for row in head]
    if not rows:
        return 0, []
    filled = [sum(map(bool, row)) for row in rows]
    named = (
        place
        for place, row in enumerate(rows)
        if loose(expected) in map(loose, row) and 2 * filled[place] >= max(filled)
    )
    place = next(named, filled.index(max(filled)))
    names = rows[place]
    while names and not names[-1]:
        names.pop()
    return place, names
