"""The formula language: arithmetic, parsed with `ast` and never executed."""

import ast
import math
from collections.abc import Callable, Collection, Mapping, Sequence
from functools import partial
from typing import Protocol, TypeVar

from confmat_sql.errors import InputError, quoted, unknown

CELLS = ("tp", "fn", "fp", "tn")
MAX_LENGTH = 500

OPERATORS: dict[type[ast.AST], str] = {
    ast.Add: "+",
    ast.Sub: "-",
    ast.Mult: "*",
    ast.Div: "/",
    ast.Pow: "**",
}
# To give null where they are undefined, these operations mention an operand more than once.
_REPEATING = ("/", "**", "sqrt", "log", "min", "max")
_FREE_NESTING = 3
ARGUMENT_COUNTS = {"abs": 1, "sqrt": 1, "log": 1, "min": 2, "max": 2}

Term = TypeVar("Term")


class Language(Protocol[Term]):
    """How one engine spells the pieces of a formula."""

    def number(self, value: float) -> Term: ...

    def name(self, name: str) -> Term: ...

    def apply(self, operation: str, *terms: Term) -> Term: ...


def tree_of(text: str) -> ast.expr:
    """Parse a formula of our own, which needs no checking."""
    return ast.parse(text.strip(), mode="eval").body


def parse(text: str, names: Collection[str]) -> ast.expr:
    """Parse a user's formula, refusing everything but arithmetic over `names`."""
    if not isinstance(text, str) or len(text) > MAX_LENGTH:
        raise InputError(
            f"A formula is text of at most {MAX_LENGTH} characters, such as "
            f'"(5*fp + 100*fn) / n". Got {quoted(text)}.'
        )
    try:
        tree = tree_of(text)
        _check(tree, names)
    except InputError:
        raise
    except (SyntaxError, ValueError, OverflowError, RecursionError):
        raise InputError(
            f"The formula {quoted(text)} is not arithmetic.\n"
            "Fix: use cells, metrics, numbers, + - * / **, "
            "abs(x), sqrt(x), log(x), min(x, y) and max(x, y)."
        ) from None
    return tree


def _check(tree: ast.expr, names: Collection[str]) -> None:
    match tree:
        case ast.Name(id=name):
            if name not in names:
                raise unknown("metric or cell", name, names)
        case ast.Constant(value=int() | float() as value) if math.isfinite(value):
            pass
        case ast.UnaryOp(op=ast.USub() | ast.UAdd(), operand=operand):
            _check(operand, names)
        case ast.BinOp(left=left, op=operator, right=right) if type(operator) in OPERATORS:
            _check(left, names)
            _check(right, names)
        case ast.Call(func=ast.Name(id=function), args=arguments, keywords=[]) if len(
            arguments
        ) == ARGUMENT_COUNTS.get(function):
            for argument in arguments:
                _check(argument, names)
        case _:
            raise SyntaxError


# Works out some terms once, and applies a function to references to them.
Share = Callable[[Sequence[Term], Callable[..., Term]], Term]


def emit(tree: ast.expr, language: Language[Term], share: Share[Term] | None = None) -> Term:
    """Spell a formula in a language. Null spreads, and a zero denominator gives null.

    Without `share`, the result can double in size with each level of nesting.
    """

    def apply(operation: str, *operands: ast.expr) -> tuple[Term, int]:
        terms, depths = zip(*map(spell, operands), strict=True)
        depth = max(depths) + (operation in _REPEATING)
        if share is not None and operation in _REPEATING and depth > _FREE_NESTING:
            return share(terms, partial(language.apply, operation)), depth
        return language.apply(operation, *terms), depth

    def spell(node: ast.expr) -> tuple[Term, int]:
        """A term, and how deeply the repeating operations nest in it."""
        match node:
            case ast.Name(id=name):
                return language.name(name), 0
            case ast.Constant(value=int() | float() as value):
                return language.number(value), 0
            case ast.UnaryOp(op=ast.USub(), operand=operand):
                return apply("-", ast.Constant(0), operand)
            case ast.UnaryOp(operand=operand):
                return spell(operand)
            case ast.BinOp(left=left, op=operator, right=right):
                return apply(OPERATORS[type(operator)], left, right)
            case ast.Call(func=ast.Name(id=function), args=arguments):
                return apply(function, *arguments)
        raise TypeError(f"not a formula: {ast.unparse(node)}")

    return spell(tree)[0]


class _Substitution:
    def __init__(self, replace: Callable[[str], str | None]) -> None:
        self.replace = replace

    def number(self, value: float) -> str:
        return repr(value)

    def name(self, name: str) -> str:
        replacement = self.replace(name)
        return name if replacement is None else f"({replacement})"

    def apply(self, operation: str, *terms: str) -> str:
        if operation in OPERATORS.values():
            return f"({terms[0]} {operation} {terms[1]})"
        return f"{operation}({', '.join(terms)})"


def substitute(formula: str, replacements: Mapping[str, str]) -> str:
    """The formula with each name in `replacements` replaced by that formula."""
    return ast.unparse(tree_of(emit(tree_of(formula), _Substitution(replacements.get))))


def names_in(formula: str) -> set[str]:
    """Every name in a formula, functions' too."""
    return {node.id for node in ast.walk(tree_of(formula)) if isinstance(node, ast.Name)}
