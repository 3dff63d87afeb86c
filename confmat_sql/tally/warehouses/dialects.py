"""Each warehouse states only how it differs from `Dialect`."""

import re
from typing import Any, ClassVar

from sqlglot import exp

from confmat_sql.tally.dialects import Dialect, Kind


class Quoting(Dialect):
    """sqlglot knows each engine's quotes and escapes."""

    name: str  # sqlglot's, and the user's for `dialect=`
    drivers: tuple[str, ...] = ()  # top-level modules of its DB-API drivers
    schemes: tuple[str, ...] = ()  # of its URLs, with SQLAlchemy's own first
    type_codes: ClassVar[dict[object, str]] = {}  # where a cursor gives numbers for types

    def identifier(self, name: str) -> str:
        return exp.to_identifier(name, quoted=True).sql(self.name)

    def text(self, value: str) -> str:
        return exp.Literal.string(value).sql(self.name)

    def table(self, name: str) -> str:
        """Dots part a name, except within double quotes."""
        parts = re.findall(r'"((?:[^"]|"")+)"(?=\.|$)|([^.]+)', name)
        return ".".join(
            self.identifier(quoted.replace('""', '"') or self.bare(bare)) for quoted, bare in parts
        )

    def bare(self, name: str) -> str:
        return name

    def describe(self, source: str) -> str:
        """A query that reads no row, for `columns`."""
        return f"SELECT * FROM {source} LIMIT 0"

    def columns(self, description: Any, rows: list[Any]) -> dict[str, Kind]:
        return {
            name: self.kind_of(self.type_codes.get(code, str(code)))
            for name, code, *_ in (tuple(each) for each in description)
        }


class DuckDb(Quoting):
    name, drivers, schemes = "duckdb", ("duckdb", "_duckdb", "duckdb_engine"), ("duckdb",)


class Postgres(Quoting):
    name = "postgres"
    drivers: tuple[str, ...] = ("psycopg", "psycopg2", "pg8000")
    schemes: tuple[str, ...] = ("postgresql+psycopg", "postgresql", "postgres")
    double, single = "DOUBLE PRECISION", "REAL"
    from_hex = "decode('{}', 'hex')"
    may_be_nan = (*Dialect.may_be_nan, Kind.DECIMAL)
    type_codes: ClassVar = {
        16: "boolean", 20: "bigint", 21: "smallint", 23: "integer", 25: "text", 700: "real", 701: "double",
        1042: "char", 1043: "varchar", 1082: "date", 1114: "timestamp", 1184: "timestamptz", 1700: "numeric",
    }  # fmt: skip

    def is_nan(self, value: str) -> str:
        return f"({value} = 'NaN')"

    def period_start(self, value: str, unit: str) -> str:
        # A date alone would be truncated in the session's time zone.
        return super().period_start(self.cast(value, "TIMESTAMP"), unit)


class Redshift(Postgres):
    name, drivers, schemes = (
        "redshift",
        ("redshift_connector",),
        ("redshift+redshift_connector", "redshift"),
    )
    may_be_nan = Dialect.may_be_nan
    from_hex = "from_hex('{}')"


class Trino(Quoting):
    name, drivers, schemes = "trino", ("trino",), ("trino",)
    single = "REAL"
    from_hex = "from_hex('{}')"

    def is_nan(self, value: str) -> str:
        return f"is_nan({value})"

    def local_time(self, value: str, kind: Kind, zone: str) -> str:
        instant = value if kind is Kind.ZONED_TIMESTAMP else f"with_timezone({value}, 'UTC')"
        return f"at_timezone({instant}, {self.text(zone)})"


class ClickHouse(Quoting):
    name, drivers = "clickhouse", ("chdb", "clickhouse_connect", "clickhouse_driver")
    schemes = ("clickhousedb", "clickhouse")
    double, single, bigint = "Nullable(Float64)", "Nullable(Float32)", "Nullable(Int64)"

    def describe(self, source: str) -> str:
        return f"DESCRIBE (SELECT * FROM {source})"

    def columns(self, description: Any, rows: list[Any]) -> dict[str, Kind]:
        bare = {
            name: re.sub(r"^(Nullable\(|LowCardinality\()+|\)+$", "", type_)
            for name, type_, *_ in rows
        }
        return {
            name: self.kind_of(re.sub(r"^DateTime.*", "timestamptz", type_))
            for name, type_ in bare.items()
        }

    def is_nan(self, value: str) -> str:
        return f"isNaN({value})"

    def number(self, value: float) -> str:
        # Older servers read text as a float inexactly.
        return f"toFloat64({value!r})"

    def parsed(self, text: str) -> str:
        # From a nullable string, a cast would turn a word into NULL and not fail.
        number = f"toFloat64(COALESCE({text}, 'nan'))"
        return f"CASE WHEN NOT isNaN({number}) THEN {number} END"

    def period_start(self, value: str, unit: str) -> str:
        return f"toDate(date_trunc('{unit}', {value}))"

    def local_time(self, value: str, kind: Kind, zone: str) -> str:
        return f"toDate({value}, {self.text(zone)})"


class Spark(Quoting):
    name = "spark"

    def kind_of(self, type_name: str) -> Kind:
        return super().kind_of("timestamptz" if type_name == "timestamp" else type_name)

    def is_nan(self, value: str) -> str:
        return f"isnan({value})"

    def local_time(self, value: str, kind: Kind, zone: str) -> str:
        if kind is Kind.ZONED_TIMESTAMP:
            # Through the epoch, because a cast would use the session's time zone.
            minutes = f"CAST(FLOOR(unix_seconds({value}) / 60) AS INT)"
            value = f"timestampadd(MINUTE, {minutes}, TIMESTAMP_NTZ '1970-01-01 00:00:00')"
        return f"convert_timezone('UTC', {self.text(zone)}, {value})"

    def period_start(self, value: str, unit: str) -> str:
        day = self.cast(value, "DATE")
        return day if unit == "day" else f"trunc({day}, '{unit}')"


class BigQuery(Quoting):
    name, drivers, schemes = "bigquery", ("google",), ("bigquery",)
    double, bigint = "FLOAT64", "INT64"
    from_hex = "FROM_HEX('{}')"
    type_codes: ClassVar = {
        "FLOAT": "double",
        "BIGNUMERIC": "numeric",
        "DATETIME": "timestamp",
        "TIMESTAMP": "timestamptz",
    }

    def is_nan(self, value: str) -> str:
        return f"IS_NAN({value})"

    def local_time(self, value: str, kind: Kind, zone: str) -> str:
        instant = value if kind is Kind.ZONED_TIMESTAMP else f"TIMESTAMP({value}, 'UTC')"
        return f"DATE({instant}, {self.text(zone)})"

    def period_start(self, value: str, unit: str) -> str:
        return f"DATE_TRUNC({self.cast(value, 'DATE')}, {'ISOWEEK' if unit == 'week' else unit.upper()})"


class Snowflake(Quoting):
    name, drivers, schemes = "snowflake", ("snowflake",), ("snowflake",)
    infinity = "inf"
    from_hex = "TO_BINARY('{}', 'HEX')"
    type_codes: ClassVar = {
        0: "numeric", 1: "double", 2: "text", 3: "date", 4: "timestamp", 6: "timestamptz", 7: "timestamptz",
        8: "timestamp", 13: "boolean",
    }  # fmt: skip

    def bare(self, name: str) -> str:
        return name.upper() if re.fullmatch(r"[A-Za-z_][\w$]*", name) else name

    def is_nan(self, value: str) -> str:
        return f"({value} = 'NaN')"

    def local_time(self, value: str, kind: Kind, zone: str) -> str:
        from_zone = "" if kind is Kind.ZONED_TIMESTAMP else "'UTC', "
        return f"CONVERT_TIMEZONE({from_zone}{self.text(zone)}, {value})"

    def period_start(self, value: str, unit: str) -> str:
        day = self.cast(value, "DATE")
        # DATE_TRUNC would follow the session's WEEK_START.
        return (
            f"DATEADD(day, 1 - DAYOFWEEKISO({day}), {day})"
            if unit == "week"
            else super().period_start(day, unit)
        )


DIALECTS = {
    each.name: each()
    for each in (Postgres, ClickHouse, Trino, DuckDb, BigQuery, Snowflake, Redshift)
}
