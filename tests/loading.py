"""A Polars table, loaded into each warehouse as a source."""

import re
from itertools import count

import polars as pl

import confmat_sql as cm
from interfaces import as_parquet, macro_database

_TYPES = {
    pl.Boolean: "BOOLEAN", pl.Int8: "SMALLINT", pl.Int32: "INTEGER", pl.Int64: "BIGINT", pl.Float32: "REAL",
    pl.Float64: "DOUBLE PRECISION", pl.Decimal: "DECIMAL(10, 2)", pl.Date: "DATE", pl.Datetime: "TIMESTAMP",
    pl.Binary: "BYTEA",
}  # fmt: skip
_numbers = count()


def _name(name):
    return '"' + name.replace('"', '""') + '"'


def _type(dtype):
    zone = " WITH TIME ZONE" if getattr(dtype, "time_zone", None) else ""
    return _TYPES.get(dtype.base_type(), "VARCHAR") + zone


def _value(value, dtype):
    if value is None:
        return f"CAST(NULL AS {_type(dtype)})"
    if isinstance(value, bytes):
        return f"decode('{value.hex()}', 'hex')"
    text = str(value).replace("'", "''")
    if dtype.is_float():
        text = text.replace("inf", "Infinity").replace("nan", "NaN")
    return f"CAST('{text}' AS {_type(dtype)})"


def by_insert(connection):
    """For PostgreSQL and Trino."""

    def load(table, _folder):
        name, cursor = f"Table {next(_numbers)} 100%", connection.cursor()
        columns = ", ".join(
            f"{_name(column)} {_type(dtype)}" for column, dtype in table.schema.items()
        )
        statements = [f"CREATE TABLE {_name(name)} ({columns})"]
        rows = [f"({', '.join(map(_value, row, table.dtypes))})" for row in table.rows()]
        statements += [f"INSERT INTO {_name(name)} VALUES {', '.join(rows)}"] if rows else []
        for statement in statements:
            if "trino" in type(connection).__module__:
                statement = re.sub(r"decode\(('\w*'), 'hex'\)", r"from_hex(\1)", statement)
                statement = statement.replace(" BYTEA", " VARBINARY")
            cursor.execute(statement)
            if cursor.description:
                cursor.fetchall()
        return cm.Warehouse(connection, name)

    return load


def _plain(table):
    return table.with_columns(
        pl.col(pl.Categorical, pl.Enum).cast(pl.String), pl.col(pl.Null).cast(pl.Int64)
    )


def into_clickhouse(connection):
    def load(table, folder):
        name = f"Table {next(_numbers)} 100%"
        path = as_parquet(_plain(table), folder)
        connection.cursor().execute(
            f"CREATE TABLE {_name(name)} ENGINE = Memory AS SELECT * FROM file('{path}')"
        )
        return cm.Warehouse(connection, name)

    return load


def into_spark(session):
    def load(table, folder):
        return session.read.parquet(str(as_parquet(_plain(table), folder)))

    return load


def into_duckdb(table, folder):
    return cm.Warehouse(macro_database(), query=f"FROM '{as_parquet(table, folder)}' -- the rows")
