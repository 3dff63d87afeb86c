"""A query as a chain of SELECTs, which a warehouse nests and a DuckDB relation applies in turn."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Step:
    """One SELECT over the step before it.

    No step reuses a name that it reads for another value: in ClickHouse, the alias would win.
    """

    columns: Mapping[str, str]
    where: str | None = None
    group_by: Sequence[str] | None = None
    limit: int | None = None


def unchanged(names: Sequence[str]) -> dict[str, str]:
    return {name: name for name in names}
