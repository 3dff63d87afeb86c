"""How SQL engines differ. The base class is DuckDB's SQL, kept as plain as it can be."""

import re
from collections.abc import Sequence
from decimal import Decimal
from enum import Enum, auto


class Kind(Enum):
    """As much of a column's type as counting depends on."""

    BOOLEAN = auto()
    INTEGER = auto()
    DECIMAL = auto()
    FLOAT32 = auto()
    FLOAT64 = auto()
    TEXT = auto()
    DATE = auto()
    TIMESTAMP = auto()
    ZONED_TIMESTAMP = auto()
    OTHER = auto()


_KINDS = {
    r"bool": Kind.BOOLEAN,
    r"u?(tiny|small|big|huge)?int(eger|\d+)?$": Kind.INTEGER,
    r"decimal|numeric": Kind.DECIMAL,
    r"(real|float|float4|float32)$": Kind.FLOAT32,
    r"double|float8|float64": Kind.FLOAT64,
    r"(var|bp)?char|text|string": Kind.TEXT,
    r"date(32)?$": Kind.DATE,
    r"timestamp.*(with time zone|tz)$": Kind.ZONED_TIMESTAMP,
    r"timestamp": Kind.TIMESTAMP,
}


class Dialect:
    double = "DOUBLE"
    single = "FLOAT"
    bigint = "BIGINT"
    infinity = "Infinity"
    from_hex = "unhex('{}')"
    may_be_nan: tuple[Kind, ...] = (Kind.FLOAT32, Kind.FLOAT64)

    def kind_of(self, type_name: str) -> Kind:
        name = type_name.lower()
        found = (kind for pattern, kind in _KINDS.items() if re.match(pattern, name))
        return Kind.OTHER if name.endswith("]") else next(found, Kind.OTHER)

    def identifier(self, name: str) -> str:
        return '"' + name.replace('"', '""') + '"'

    def text(self, value: str) -> str:
        return "'" + value.replace("'", "''") + "'"

    def cast(self, value: str, to: str) -> str:
        return f"CAST({value} AS {to})"

    def number(self, value: float) -> str:
        # As text, because a bare 0.7 is a decimal, which each engine converts in its own way.
        return self.cast(self.text(repr(value).replace("inf", self.infinity)), self.double)

    def parsed(self, text: str) -> str:
        """Text as a number. Other text must give NULL, or fail the query."""
        return self.cast(text, self.double)

    def literal(self, value: object) -> str:
        """A label, as it came back from the engine."""
        if isinstance(value, bool):
            return "TRUE" if value else "FALSE"
        if isinstance(value, bytes):
            return self.from_hex.format(value.hex())
        if isinstance(value, float):
            return self.number(value)
        return str(value) if isinstance(value, int | Decimal) else self.text(str(value))

    def search(self, value: str, edges: Sequence[float], met: int = 0) -> str:
        """A binary search, for how many of the ascending edges a value meets."""
        if not edges:
            return str(met)
        middle = len(edges) // 2
        below = Dialect.search(self, value, edges[:middle], met)
        above = Dialect.search(self, value, edges[middle + 1 :], met + middle + 1)
        return f"CASE WHEN {value} >= {self.number(edges[middle])} THEN {above} ELSE {below} END"

    def is_nan(self, value: str) -> str:
        # Parquet statistics fold isnan() to false.
        return f"(NOT isfinite({value}) AND NOT isinf({value}))"

    def local_time(self, value: str, kind: Kind, zone: str) -> str:
        """A timestamp as the clock shows it in a time zone."""
        instant = value if kind is Kind.ZONED_TIMESTAMP else f"({value} AT TIME ZONE 'UTC')"
        return f"({instant} AT TIME ZONE {self.text(zone)})"

    def period_start(self, value: str, unit: str) -> str:
        return self.cast(f"date_trunc('{unit}', {value})", "DATE")
