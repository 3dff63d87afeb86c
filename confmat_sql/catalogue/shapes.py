"""What a formula's shape says about it, so that no metric has to declare it."""

import ast
from collections import Counter
from dataclasses import dataclass
from functools import lru_cache

from confmat_sql.catalogue.formulas import CELLS, OPERATORS, tree_of


@dataclass(frozen=True)
class Share:
    """`odds * hits / (odds * hits + misses)`, each a sum of cells. F1 is one, with odds of 2."""

    hits: tuple[str, ...]
    misses: tuple[str, ...]
    odds: float


@lru_cache(maxsize=1024)
def share_of(formula: str) -> Share | None:
    match tree_of(formula):
        case ast.BinOp(left=left, op=ast.Div(), right=right):
            top, bottom = _coefficients(left), _coefficients(right)
        case _:
            return None
    if not top or not bottom or any(bottom[cell] != top[cell] for cell in top):
        return None
    hits = tuple(cell for cell in CELLS if cell in top)
    misses = tuple(cell for cell in CELLS if cell in bottom and cell not in top)
    factors = {bottom[cell] for cell in hits}, {bottom[cell] for cell in misses}
    if any(len(each) != 1 for each in factors):
        return None
    return Share(hits, misses, factors[0].pop() / factors[1].pop())


def _coefficients(tree: ast.expr) -> Counter[str] | None:
    """For a sum of cells times positive whole numbers, those numbers."""
    match tree:
        case ast.Name(id=cell):
            return Counter([cell])
        case ast.BinOp(
            left=ast.Constant(value=int() as factor), op=ast.Mult(), right=ast.Name(id=cell)
        ):
            return Counter({cell: factor}) if factor > 0 else None
        case ast.BinOp(left=left, op=ast.Add(), right=right):
            first, second = _coefficients(left), _coefficients(right)
            return first + second if first and second else None
    return None


@lru_cache(maxsize=1024)
def ignores_size(formula: str) -> bool:
    """Whether multiplying all four cells by one number is sure to leave the value as it is."""
    return _degree(tree_of(formula)) == 0


def _degree(tree: ast.expr) -> float:
    """The power of the table's size in a formula. NaN if it has no single one."""
    match tree:
        case ast.Name():
            return 1
        case ast.Constant():
            return 0
        case ast.UnaryOp(operand=operand):
            return _degree(operand)
        case ast.BinOp(left=left, op=ast.Pow(), right=ast.Constant(value=int() | float() as power)):
            return _degree(left) * power
        case ast.BinOp(left=left, op=operator, right=right):
            operation, operands = OPERATORS[type(operator)], [left, right]
        case ast.Call(func=ast.Name(id=operation), args=operands):
            pass
    # Zero has every degree, which is how -x and max(x, 0) keep that of x.
    degrees = [_degree(each) for each in operands if getattr(each, "value", None) != 0] or [0]
    if operation in ("*", "/"):
        return degrees[0] + sum(degrees[1:]) * (1 if operation == "*" else -1)
    if operation == "sqrt":
        return degrees[0] / 2
    required = 0 if operation in ("log", "**") else degrees[0]
    return required if all(degree == required for degree in degrees) else float("nan")
