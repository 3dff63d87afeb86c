"""Formulas as Polars expressions."""

import operator
from collections.abc import Callable, Sequence
from functools import lru_cache

import polars as pl

from confmat_sql.catalogue.formulas import emit, tree_of


def _finite(value: pl.Expr) -> pl.Expr:
    return pl.when(value.is_finite()).then(value)


_OPERATIONS: dict[str, Callable[..., pl.Expr]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": lambda top, bottom: top / pl.when(bottom != 0).then(bottom),
    "**": lambda base, power: _finite(base**power),
    "abs": pl.Expr.abs,
    "sqrt": lambda x: pl.when(x >= 0).then(x).sqrt(),
    "log": lambda x: pl.when(x > 0).then(x).log(),
    "min": lambda a, b: pl.when(a <= b).then(a).when(a > b).then(b),
    "max": lambda a, b: pl.when(a >= b).then(a).when(a < b).then(b),
    # Beyond what users' formulas may call, for intervals and curves:
    "square": lambda x: x * x,
    "floor": pl.Expr.floor,
    "coalesce": pl.coalesce,
    "least": pl.min_horizontal,
    "greatest": pl.max_horizontal,
    "if_positive": lambda x, then, otherwise: pl.when(x > 0).then(then).otherwise(otherwise),
}


class _Polars:
    def __init__(self, column: Callable[[str], pl.Expr]) -> None:
        self.column = column

    def number(self, value: float) -> pl.Expr:
        return pl.lit(float(value), pl.Float64)

    def name(self, name: str) -> pl.Expr:
        return self.column(name).cast(pl.Float64)

    def apply(self, operation: str, *terms: pl.Expr) -> pl.Expr:
        return _OPERATIONS[operation](*terms)


def over(formula: str, column: Callable[[str], pl.Expr]) -> pl.Expr:
    """The formula in Float64, reading each name through `column`."""
    return emit(tree_of(formula), _Polars(column), _share)


def _share(terms: Sequence[pl.Expr], apply: Callable[..., pl.Expr]) -> pl.Expr:
    names = [f"term{place}" for place in range(len(terms))]
    held = pl.struct(term.alias(name) for name, term in zip(names, terms, strict=True))
    return held.struct.with_fields(value=apply(*map(pl.field, names))).struct.field("value")


@lru_cache(maxsize=4096)
def over_columns(formula: str) -> pl.Expr:
    """The formula in Float64, reading each name from the column of that name."""
    return over(formula, pl.col)
