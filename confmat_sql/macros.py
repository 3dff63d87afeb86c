"""The DuckDB macros, as text and installed on a connection."""

from __future__ import annotations

from typing import TYPE_CHECKING

from confmat_sql.bundled import bundled_path

if TYPE_CHECKING:
    import duckdb

CREATE = "CREATE OR REPLACE MACRO "


def macro_script(*, temporary: bool = False) -> str:
    script = bundled_path("sql/confmat.sql").read_text(encoding="utf-8")
    return script.replace(CREATE, "CREATE OR REPLACE TEMP MACRO ") if temporary else script


def install(connection: duckdb.DuckDBPyConnection, *, persist: bool = False) -> None:
    """Define the `cm_` macros on a DuckDB connection.

    They are temporary, so the database is unchanged and may be read-only; `connection.cursor()`
    does not see them. `persist=True` stores them in the database, for every later connection.
    """
    connection.execute(macro_script(temporary=not persist))
