"""Which values of a two-class column mean positive. Decided on the tally, so it is nearly free.

`sql/src/labels.sql` states the same rules in SQL, and one truth table tests both.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass

import polars as pl

from confmat_sql.errors import InputError, listed, quoted, require_choice
from confmat_sql.tally.checks import SCORE_ADVICE, too_many_values
from confmat_sql.tally.request import Label, Request
from confmat_sql.vocabulary import MISSING_WORDS

MAX_SPELLINGS = 1_000
MAX_STRAYS = 1_000_000
MAX_FRACTIONS = 20

_FLAGS = dict.fromkeys(("1", "t", "yes", "y"), True) | dict.fromkeys(("0", "f", "no", "n"), False)
_BOOLEANS = {"true": "1", "false": "0"}
_NUMBER = re.compile(r"[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?")
_WHOLE = re.compile(r"(-?\d+)(\.0*|,00?)")

LabelValue = str | int | float | bool
Meanings = list[bool | None]


def canonical(value: object) -> str | None:
    """One spelling per label: " Spam" is "spam"; 1, 1.0 and True are "1"; missing is None."""
    text = "" if value is None else str(value).strip().lower()
    if text in MISSING_WORDS:
        return None
    if whole := _WHOLE.fullmatch(text):
        return "0" if whole[1] == "-0" else whole[1]
    return _BOOLEANS.get(text, text)


def refuse_scores(column: str, values: pl.Series) -> None:
    """Refuse distinct values that are plainly scores, however few rows the table has."""
    if values.len() > MAX_FRACTIONS:
        numbers = values.cast(pl.String).cast(pl.Float64, strict=False).fill_nan(None)
        fractions = values.filter(numbers != numbers.floor())
        if fractions.len() > MAX_FRACTIONS:
            raise too_many_values(column, fractions, MAX_FRACTIONS)


@dataclass(frozen=True)
class _Column:
    """A label column's distinct values. Its kind follows from them, so a CSV reads like Parquet."""

    name: str
    values: list[object]
    labels: list[str | None]

    @property
    def present(self) -> dict[str, object]:
        pairs = zip(self.labels, self.values, strict=True)
        return {label: value for label, value in pairs if label is not None}

    @property
    def is_boolean(self) -> bool:
        pairs = zip(self.labels, self.values, strict=True)
        return {str(v).strip().lower() in _BOOLEANS for label, v in pairs if label} == {True}

    @property
    def is_numeric(self) -> bool:
        return {bool(_NUMBER.fullmatch(label)) for label in self.present} == {True}


@dataclass(frozen=True)
class Classes:
    """The user's word on which class is which."""

    positive: LabelValue | None = None
    negative: LabelValue | None = None
    other: str | None = None

    def __post_init__(self) -> None:
        if self.other is not None:
            require_choice("choice for `other`", self.other, ("error", "negative", "missing"))
        if self.positive is None and (self.negative is not None or self.allows_strays):
            raise InputError("negative= and other= need positive= (--positive) beside them.")
        if self.other == "missing" and self.negative is None:
            raise InputError('other="missing" needs negative= (--negative), to tell the strays.')
        named = [canonical(each) for each in (self.positive, self.negative) if each is not None]
        if None in named or len(set(named)) < len(named):
            raise InputError(
                "positive= and negative= must differ, and cannot be blank, NA, N/A, null or NaN, "
                "which mean a missing label."
            )

    @property
    def allows_strays(self) -> bool:
        return self.other in ("negative", "missing")

    def field(self, column: str) -> Label:
        most = MAX_STRAYS if self.allows_strays else MAX_SPELLINGS
        return Label(column, most, flags_only=self.positive is None)

    def meanings(self, request: Request, tally: pl.DataFrame) -> dict[str, pl.DataFrame]:
        """For each label field, its distinct `value`s and whether each `is_positive`."""
        distinct, columns = {}, []
        for role, field in request.fields.items():
            if isinstance(field, Label):
                distinct[role] = tally[role].unique()
                refuse_scores(field.column, distinct[role])
                values = distinct[role].to_list()
                columns.append(_Column(field.column, values, list(map(canonical, values))))
        decided = map(_as_flags, columns) if self.positive is None else self._compared(columns)
        return {
            role: pl.DataFrame({"value": values, "is_positive": pl.Series(flags, dtype=pl.Boolean)})
            for (role, values), flags in zip(distinct.items(), decided, strict=True)
        }

    def decode(self, request: Request, tally: pl.DataFrame) -> pl.DataFrame:
        """The tally with each label field as a Boolean, null where the label is missing."""
        labels = [tally[role] for role, field in request.fields.items() if isinstance(field, Label)]
        if self.positive is None and all(map(_is_plain, labels)):
            return tally.with_columns(column.cast(pl.Boolean) for column in labels)
        return tally.with_columns(
            is_positive(pl.col(role), meanings).alias(role)
            for role, meanings in self.meanings(request, tally).items()
        )

    def _compared(self, columns: list[_Column]) -> list[Meanings]:
        positive, negative = canonical(self.positive), canonical(self.negative)
        stands = [self._stands_as_it_is(column, columns) for column in columns]
        compared = [column for column, flag in zip(columns, stands, strict=True) if not flag]
        if not self.allows_strays:
            self._refuse_strays(compared)

        def meaning(label: str | None, is_flag: bool) -> bool | None:
            if label is None:
                return None
            if is_flag:
                return (label == "1") != (positive == "0")
            is_stray = self.other == "missing" and label not in (positive, negative)
            return None if is_stray else label == positive

        return [
            [meaning(label, is_flag) for label in column.labels]
            for column, is_flag in zip(columns, stands, strict=True)
        ]

    def _stands_as_it_is(self, column: _Column, columns: list[_Column]) -> bool:
        """Whether a column holds a model's flags for the class named, and not its name."""
        positive = str(canonical(self.positive))
        is_word = not _NUMBER.fullmatch(positive)
        if column.is_boolean and not is_word:
            can_stand = positive in ("0", "1") or not all(each.is_boolean for each in columns)
        elif column.is_numeric and is_word:
            has_text = not all(each.is_numeric for each in columns)
            can_stand = has_text and column.present.keys() <= {"0", "1"}
        else:
            return False
        if not can_stand:
            raise InputError(
                f"positive={quoted(self.positive)} cannot occur in column {quoted(column.name)}.\n"
                f"Values seen: {_seen(column.present)}.\n"
                "Fix: pass one of those as positive= (--positive); Booleans and 0/1 need none; "
                f"{SCORE_ADVICE}."
            )
        return True

    def _refuse_strays(self, columns: list[_Column]) -> None:
        positive, negative = canonical(self.positive), canonical(self.negative)
        others = {label: value for column in columns for label, value in column.present.items()}
        others.pop(str(positive), None)
        if len(others) > 1 or (negative is not None and others.keys() - {negative}):
            names = [each.name for each in columns if each.present.keys() & others.keys()]
            raise InputError(
                f"Beside positive={quoted(self.positive)} there should be one other label, "
                f"but {' and '.join(map(quoted, dict.fromkeys(names)))} hold {_seen(others)}.\n"
                'Fix: check the spelling of the classes; or pass other="negative" for one class '
                'against the rest; or pass negative= and other="missing" to leave the strays out '
                f"(--other, --negative); {SCORE_ADVICE}."
            )


def is_positive(label: pl.Expr, meanings: pl.DataFrame) -> pl.Expr:
    """A label as a Boolean, by the table that `Classes.meanings` made for it."""
    values, flags = meanings["value"], meanings["is_positive"]
    if values.dtype == pl.Null:
        return label.cast(pl.Boolean)
    if _is_plain(values) and values.cast(pl.Boolean).equals(flags):
        return label.cast(pl.Boolean)
    known = label.is_in(values.filter(flags.is_not_null()).implode())
    return pl.when(known).then(label.is_in(values.filter(flags).implode()))


def _is_plain(column: pl.Series) -> bool:
    """Booleans and 0/1 integers, which need no look at each value."""
    if column.dtype.is_integer():
        return {column.min(), column.max()} <= {0, 1, None}
    return column.dtype == pl.Boolean


def refuse_unclear(column: str, values: pl.Series) -> None:
    """Refuse values that are not flags."""
    _as_flags(_Column(column, values.to_list(), list(map(canonical, values))))


def _as_flags(column: _Column) -> Meanings:
    if column.present.keys() - _FLAGS.keys():
        unclear = {label: value for label, value in column.present.items() if label not in _FLAGS}
        raise InputError(
            f"Column {quoted(column.name)} does not hold true/false, yes/no or 0/1, so the "
            f"positive class is unclear.\nValues seen: {_seen(unclear, column.present)}.\n"
            f"Fix: pass the class that you detect as positive= (--positive); {SCORE_ADVICE}."
        )
    return [None if label is None else _FLAGS[label] for label in column.labels]


def _seen(*groups: Mapping[str, object]) -> str:
    ordered = {label: group[label] for group in groups for label in sorted(group)}
    return listed(list(ordered.values()))


def is_two_class(actual: pl.Series) -> bool:
    """Whether true labels name at most two classes, however each is spelled."""
    labels = set(map(canonical, actual.unique())) - {None}
    return len({_FLAGS.get(str(label), label) for label in labels}) <= 2
