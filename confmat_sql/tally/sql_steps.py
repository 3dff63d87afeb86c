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


def nested(steps: Sequence[Step], source: str) -> str:
    """The steps as one query over `source`."""
    query = ""
    for place, step in enumerate(steps):
        columns = (
            name if value == name else f"{value} AS {name}" for name, value in step.columns.items()
        )
        lines = ["SELECT\n    " + ",\n    ".join(columns), f"FROM {source}"]
        lines += [f"WHERE {step.where}"] if step.where else []
        lines += [f"GROUP BY {', '.join(step.group_by)}"] if step.group_by else []
        lines += [] if step.limit is None else [f"LIMIT {step.limit}"]
        query = "\n".join(lines)
        source = f"(\n{query}\n) AS cm_step{place}"
    return query
