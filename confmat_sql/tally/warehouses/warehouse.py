"""A table in a warehouse, as a source."""

import re
from dataclasses import KW_ONLY, dataclass, field
from typing import Any

from confmat_sql.errors import InputError

_FILE_SCHEMES = "s3 s3a gs gcs az azure abfs abfss adl http https hf file".split()


@dataclass(frozen=True)
class Warehouse:
    """A table or query that is counted where it lives. It only reads.

    Args:
        connection: A DB-API connection, a SQLAlchemy engine or a URL.
        table: A name such as "predictions" or "analytics.predictions", in its stored case.
        query: A SELECT, in place of `table`.
        dialect: Needed only where the connection does not tell, as for Redshift through psycopg.
        max_rows: More rows of counts than this are refused, as a mistaken key or label.
    """

    connection: Any = field(repr=False)
    table: str | None = None
    _: KW_ONLY
    query: str | None = None
    dialect: str | None = None
    max_rows: int = 1_000_000

    def __post_init__(self) -> None:
        if bool(self.table) == bool(self.query):
            raise InputError("A warehouse needs either table= (--table) or query= (--query).")


def is_warehouse_url(text: str) -> bool:
    scheme = re.match(r"([\w+]+)://", text)
    return scheme is not None and scheme[1].lower() not in _FILE_SCHEMES
