"""Formulas as SQL that every engine reads alike."""

from collections.abc import Callable, Sequence

from confmat_sql.catalogue.formulas import Share, emit, tree_of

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
    "square": "POWER({0}, 2)",
    "if_positive": "CASE WHEN {0} > 0 THEN {1} ELSE {2} END",
}


class _Sql:
    def __init__(self, column: Callable[[str], str], double: str | None) -> None:
        self.column = column
        self.double = double

    def number(self, value: float) -> str:
        return f"CAST('{value!r}' AS {self.double})" if self.double else repr(value)

    def name(self, name: str) -> str:
        return f"CAST({self.column(name)} AS {self.double})" if self.double else self.column(name)

    def apply(self, operation: str, *terms: str) -> str:
        if operation in _OPERATIONS:
            return _OPERATIONS[operation].format(*terms)
        return f"{operation}({', '.join(terms)})"


def over(
    formula: str,
    column: Callable[[str], str] = str,
    double: str | None = "DOUBLE",
    share: Share[str] | None = None,
) -> str:
    """The formula, reading each name through `column`, and cast to the 64-bit float `double`."""
    return emit(tree_of(formula), _Sql(column, double), share)


def share_by_lambda(terms: Sequence[str], apply: Callable[..., str]) -> str:
    """DuckDB's way to name values within one expression."""
    value = apply(*(f"__cm_terms[{place + 1}]" for place in range(len(terms))))
    return f"list_transform([[{', '.join(terms)}]], lambda __cm_terms: {value})[1]"
