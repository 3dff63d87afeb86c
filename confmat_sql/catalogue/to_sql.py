"""Formulas as SQL that every engine reads alike."""

from collections.abc import Callable

from confmat_sql.catalogue.formulas import emit, tree_of

_OPERATIONS = {
    "+": "({0} + {1})",
    "-": "({0} - {1})",
    "*": "({0} * {1})",
    "/": "({0} / NULLIF({1}, 0))",
    "**": "CASE WHEN {0} > 0 OR {0} = 0 AND {1} >= 0 OR {0} < 0 AND {1} = FLOOR({1}) "
    "THEN POWER({0}, {1}) END",
    "abs": "ABS({0})",
    "sqrt": "CASE WHEN {0} >= 0 THEN SQRT({0}) END",
    "log": "CASE WHEN {0} > 0 THEN LN({0}) END",
    # LEAST and GREATEST skip nulls in some engines, which would hide an undefined ratio.
    "min": "CASE WHEN {0} <= {1} THEN {0} WHEN {0} > {1} THEN {1} END",
    "max": "CASE WHEN {0} >= {1} THEN {0} WHEN {0} < {1} THEN {1} END",
}


class _Sql:
    def __init__(self, column: Callable[[str], str], double: str) -> None:
        self.column = column
        self.double = double

    def number(self, value: float) -> str:
        return f"CAST('{value!r}' AS {self.double})"

    def name(self, name: str) -> str:
        return f"CAST({self.column(name)} AS {self.double})"

    def apply(self, operation: str, *terms: str) -> str:
        return _OPERATIONS[operation].format(*terms)


def over(formula: str, column: Callable[[str], str] = str, double: str = "DOUBLE") -> str:
    """The formula in the 64-bit float type `double`, reading each name through `column`."""
    return emit(tree_of(formula), _Sql(column, double))
