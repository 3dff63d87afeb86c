"""Running one query on a user's connection, engine or URL, and leaving it as it was found."""

from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from typing import Any
from urllib.parse import unquote

from confmat_sql.errors import InputError, missing_extra, unknown
from confmat_sql.tally.warehouses.dialects import DIALECTS, Quoting
from confmat_sql.turns import turn_on

_IDLE, _IN_TRANSACTION = 0, 2  # libpq's
# These drivers turn %% into % even when a query has no parameters.
_UNESCAPING_DRIVERS = ("clickhouse_connect", "google")


def dialect_of(connection: Any, name: str | None) -> Quoting:
    if name is None and isinstance(connection, str):
        name = connection.partition("://")[0].partition("+")[0] if "://" in connection else "?"
    elif name is None and _driver(connection) == "sqlalchemy":
        name = connection.dialect.name
    for dialect in DIALECTS.values():
        if (
            _driver(connection) in dialect.drivers
            if name is None
            else name.lower() in (dialect.name, *dialect.schemes)
        ):
            return dialect
    if name is None or name == "?":
        raise InputError(
            f"A {type(connection).__name__} does not tell which warehouse it is.\nFix: pass a URL such as "
            f"postgresql://host/database, or a connection with dialect=, one of {', '.join(DIALECTS)}."
        )
    raise unknown("dialect", name, DIALECTS)


def run_query(connection: Any, dialect: Quoting, query: str) -> tuple[Any, list[Any]]:
    """The cursor's description, and its rows."""
    try:
        with (
            _connected(connection, dialect) as raw,
            turn_on(raw),
            _undisturbed(raw),
            closing(raw.cursor()) as cursor,
        ):
            cursor.execute(
                query.replace("%", "%%") if _driver(raw) in _UNESCAPING_DRIVERS else query
            )
            rows = [
                tuple(row.values() if isinstance(row, Mapping) else row)
                for row in cursor.fetchall()
            ]
            return cursor.description, rows
    except InputError:
        raise
    except Exception as error:  # Each driver has errors of its own.
        cause = _without_password(str(getattr(error, "orig", error)).strip(), connection)
    # Raised out here, so that no traceback holds the driver's error, which may quote the password.
    raise InputError(
        f"The warehouse gave no counts: {cause[:1000]}\n"
        "Fix: correct what it names, in the address, login, query or data, and run it again."
    )


def _driver(connection: Any) -> str:
    known = {"sqlalchemy", *(driver for dialect in DIALECTS.values() for driver in dialect.drivers)}
    modules = (each.__module__.partition(".")[0] for each in type(connection).__mro__)
    return next((module for module in modules if module in known), "")


@contextmanager
def _connected(connection: Any, dialect: Quoting) -> Iterator[Any]:
    if isinstance(connection, str):
        connection = _engine_at(connection, dialect)
    if _driver(connection) != "sqlalchemy":
        yield connection
    elif hasattr(connection, "raw_connection"):
        with closing(connection.raw_connection()) as pooled:
            yield pooled.driver_connection
    else:
        yield connection.connection.driver_connection


def _engine_at(url: str, dialect: Quoting) -> Any:
    scheme, _, rest = url.partition("://")
    absent = missing_extra(f"URLs for {dialect.name}", dialect.name)
    try:
        import sqlalchemy
    except ImportError:
        raise absent from None
    try:
        whole = f"{scheme if '+' in scheme else dialect.schemes[0]}://{rest}"
        return sqlalchemy.create_engine(whole, poolclass=sqlalchemy.NullPool)
    except (ImportError, sqlalchemy.exc.NoSuchModuleError):
        raise absent from None


@contextmanager
def _undisturbed(raw: Any) -> Iterator[None]:
    """In PostgreSQL a query opens a transaction, and a failed one would spoil the user's."""
    status = getattr(getattr(raw, "info", None), "transaction_status", None)
    if status not in (_IDLE, _IN_TRANSACTION):
        yield
        return

    def execute(statement: str) -> None:
        with closing(raw.cursor()) as cursor:
            cursor.execute(statement)

    if status == _IN_TRANSACTION:
        execute("SAVEPOINT confmat")
    elif raw.autocommit:
        execute("BEGIN")
    try:
        execute("SET TRANSACTION READ ONLY")
        yield
    finally:
        with suppress(Exception):  # A lost connection has nothing to restore.
            if status == _IN_TRANSACTION:
                execute("ROLLBACK TO SAVEPOINT confmat; RELEASE SAVEPOINT confmat")
            elif raw.autocommit:
                execute("ROLLBACK")
            else:
                raw.rollback()


def _without_password(text: str, connection: Any) -> str:
    if isinstance(connection, str):
        password = connection.partition("://")[2].rpartition("@")[0].partition(":")[2]
    else:
        password = getattr(getattr(connection, "url", None), "password", None) or ""
    # A password with a bare @ is cut there by the URL's parser, and its tail is quoted as a host.
    for secret in filter(None, (password, unquote(password), password.partition("@")[2])):
        text = text.replace(secret, "***")
    return text
