"""The tally as one SQL query, for engines that hold the data themselves."""

import sys
from abc import abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import replace

import polars as pl

from confmat_sql.errors import InputError, listed, quoted, unknown
from confmat_sql.sources.text.words import not_readable
from confmat_sql.sources.values import not_dates
from confmat_sql.tally import checks
from confmat_sql.tally.curves import Curve
from confmat_sql.tally.dialects import Dialect, Kind, zone_of_place
from confmat_sql.tally.keys import Bands, Key, Period
from confmat_sql.tally.labels import MAX_SPELLINGS
from confmat_sql.tally.meanings import LabelColumn, as_flags
from confmat_sql.tally.request import (
    Bin,
    Engine,
    Field,
    Label,
    Prediction,
    Request,
    Score,
    TotalMark,
)
from confmat_sql.tally.spellings import canonical
from confmat_sql.tally.sql_amounts import amounts_of, checked_amounts
from confmat_sql.tally.sql_curve import SqlCurve
from confmat_sql.tally.sql_results import as_text
from confmat_sql.tally.sql_steps import Step, packed, unchanged
from confmat_sql.vocabulary import MISSING_WORDS, TOTAL_WORDS

_STRAY = "2"
_USUAL_TYPES = {
    Kind.BOOLEAN: pl.Boolean,
    Kind.INTEGER: pl.Int64,
    Kind.FLOAT32: pl.Float64,
    Kind.FLOAT64: pl.Float64,
    Kind.DATE: pl.Date,
    Kind.TIMESTAMP: pl.Datetime,
}
_MAY_BE_ROUNDED = (Kind.TIMESTAMP, Kind.ZONED_TIMESTAMP, Kind.OTHER)
_EXACT = (Kind.INTEGER, Kind.DECIMAL)
_NUMBERS = (*_EXACT, Kind.FLOAT32, Kind.FLOAT64)


class SqlEngine(Engine):
    dialect: Dialect
    max_tally_rows: int

    @property
    @abstractmethod
    def types(self) -> Mapping[str, str]:
        """The table's columns, with the engine's name for each one's type."""

    @abstractmethod
    def run(self, steps: Sequence[Step]) -> pl.DataFrame:
        """The last step's rows, under its column names."""

    @property
    def names(self) -> Sequence[str]:
        return list(self.types)

    def find(self, name: str) -> str | None:
        """A column's stored name. Some engines fold names to one case, so any case will do."""
        matches = [each for each in self.types if each.lower() == name.lower()]
        return name if name in matches else matches[0] if len(matches) == 1 else None

    def has_column(self, name: str) -> bool:
        return self.find(name) is not None

    def kind(self, name: str, usual: Kind = Kind.OTHER) -> Kind:
        """`usual` stands in where the types could not be read."""
        type_name = self.types.get(self.find(name) or name)
        return usual if type_name is None else self.dialect.kind_of(type_name)

    def tally(self, request: Request) -> pl.DataFrame:
        most = self.dialect.most_edges
        for role, field in request.fields.items():
            if isinstance(field, Bin) and most and len(field.edges) > most:
                return self._tally_in_parts(request, role, field, most)
        return self._tally(request)

    def _tally_in_parts(self, request: Request, role: str, field: Bin, most: int) -> pl.DataFrame:
        """Too many edges for one query. Each query keeps the rows from its first edge to its last."""
        parts, met = [], pl.col(role)
        for start in range(0, len(field.edges) - 1, most - 1):
            edges = field.edges[start : start + most]
            fields = {**request.fields, role: replace(field, edges=edges)}
            part = self._tally(replace(request, fields=fields))
            if start > 0:
                part = part.filter(met > 0)
            if start + most < len(field.edges):
                part = part.filter(met.ne_missing(len(edges)))
            parts.append(part.with_columns(met + start))
        tally = pl.concat(parts, how="vertical_relaxed")
        checks.check_size(tally, self.max_tally_rows)
        return tally

    def _tally(self, request: Request) -> pl.DataFrame:
        groups = [f"cm_{name}" for name in request.groups]
        exact = [name for name in request.sums if self.kind(name) in _EXACT]
        columns = unchanged(groups) | amounts_of(request, self.dialect, exact)
        unread = self._text_numbers(request)
        columns |= {f"{name}_first": f"MIN({name})" for name in unread}
        rows, grouping = self.rows(request), Step(columns, group_by=groups)
        flags = self._integer_flags(request) if self.dialect.packs_flags else None
        counted = self.fetch(packed(rows, grouping, *flags) if flags else [rows, grouping])
        counted = counted.rename(dict(zip(groups, request.groups, strict=True)))
        for name, column in unread.items():
            if (words := counted[f"{name}_first"].drop_nulls().alias(column)).len():
                raise not_readable(words, "a number", "correct those values, or make them NULL")
        self._refuse_merged_keys(request, counted.select(request.groups))
        checks.check_labels(request, counted)
        checks.check_size(counted, self.max_tally_rows)
        counted = checked_amounts(counted, request)
        for role, field in request.fields.items():
            if self._stray_test(field) and _STRAY in map(canonical, counted[role].unique()):
                self._refuse_strays(role, field)
                # They were flags after all, with much padding.
                fields = {**request.fields, role: Label(field.column, MAX_SPELLINGS)}
                return self.tally(replace(request, fields=fields))
        # Some engines answer a comparison with 0 or 1, and an empty column has no type.
        types = {
            Prediction: pl.Boolean,
            TotalMark: pl.Boolean,
            Bin: pl.UInt32,
            Score: pl.Float64,
            Period: pl.Date,
        }
        casts = {}
        for name, part in zip(
            request.groups, (*request.keys, *request.fields.values()), strict=True
        ):
            if type(part) in types:
                casts[name] = types[type(part)]
            elif type(part) is Label and self.kind(part.column) is Kind.FLOAT32:
                casts[name] = pl.Float32  # Some drivers widen 0.1 to 0.10000000149.
            elif type(part) is Key and counted[name].dtype == pl.Null:
                casts[name] = _USUAL_TYPES.get(self.kind(part.column), pl.String)
        return counted.with_columns(pl.col(name).cast(dtype) for name, dtype in casts.items())

    def _integer_flags(self, request: Request) -> list[str] | None:
        """The columns of labels and predictions, if both must hold 0 or 1 and rows have no weights."""
        fields = [request.fields.get(role) for role in ("actual", "predicted")]
        names = [each.column for each in fields if isinstance(each, Label) and each.flags_only]
        is_plain = len(names) == 2 and request.weight is None and request.frequency is None
        if is_plain and all(self.kind(name) is Kind.INTEGER for name in names):
            return list(map(self.column, names))
        return None

    def _refuse_merged_keys(self, request: Request, groups: pl.DataFrame) -> None:
        """A driver may round values that the engine tells apart, such as nanoseconds or intervals."""
        plain = [key.column for key in request.keys if type(key) is Key]
        suspects = [name for name in plain if self.kind(name) in _MAY_BE_ROUNDED]
        if suspects and groups.n_unique() < groups.height:
            raise InputError(
                f"Different values of {listed(suspects)} come back from the engine as one.\n"
                "Fix: cast that key to text, in a view or query."
            )

    def _stray_test(self, field: Field) -> str | None:
        """Where only flags will do, all else counts as one, so that scores or ids cannot swell the tally."""
        if not (isinstance(field, Label) and field.flags_only):
            return None
        column, kind = self.column(field.column), self.kind(field.column)
        if kind is Kind.INTEGER:
            return f"({column} < 0 OR {column} > 1)"
        if kind in _NUMBERS:
            return f"{self.number(field.column)} NOT IN (0, 1)"
        return f"LENGTH({column}) > 5" if kind is Kind.TEXT else None

    def _refuse_strays(self, role: str, field: Field) -> None:
        strays = Step({"cm_stray": self.column(field.column)}, self._stray_test(field), limit=5)
        # There are none to show if the value was itself a 2, or if the source reads only once.
        values = pl.Series([*self.run([strays]).to_series()] or [_STRAY])
        option = "positive" if role == "actual" else "predicted_positive"
        as_flags(LabelColumn(field.column, values), option)

    def curve(
        self, request: Request, meanings: pl.DataFrame, keys: pl.DataFrame, height: int
    ) -> Curve:
        # The meanings are of the labels as stored, so none may be replaced here.
        actual = Label(request.fields["actual"].column, MAX_SPELLINGS)
        request = replace(request, fields={**request.fields, "actual": actual})
        kinds = {"cm_actual": self.kind(actual.column)} | {
            f"cm_{name}": self.kind(key.column) if type(key) is Key else Kind.OTHER
            for name, key in zip(request.key_columns, request.keys, strict=True)
        }

        def answer(steps: Sequence[Step]) -> pl.DataFrame:
            found = self.fetch(steps)
            checks.check_size(found, self.max_tally_rows)
            self._refuse_merged_keys(request, found.select(f"cm_{name}" for name in keys.columns))
            # Where the first scan's keys were too long for a decimal, these must be text too.
            texts = {f"cm_{each.name}" for each in keys if each.dtype == pl.String}
            return found.with_columns(
                as_text(each) for each in found if each.name in texts and each.dtype.is_numeric()
            )

        return SqlCurve(self.dialect, answer, [self.rows(request)], request, meanings, kinds)

    def fetch(self, steps: Sequence[Step]) -> pl.DataFrame:
        """Run steps, and stop one row past the limit."""
        return self.run([*steps[:-1], replace(steps[-1], limit=self.max_tally_rows + 1)])

    def rows(self, request: Request) -> Step:
        """The step that gives each row its keys, fields, weight and frequency, prefixed with `cm_`."""
        keys = zip(request.key_columns, request.keys, strict=True)
        columns = {f"cm_{name}": self._key(key) for name, key in keys}
        columns |= {f"cm_{role}": self._field(field) for role, field in request.fields.items()}
        factors = {
            name: self.number(column)
            for name, column in (("cm_weight", request.weight), ("cm_frequency", request.frequency))
            if column is not None
        }
        if request.ranged is not None:
            value, largest = self.number(request.ranged), self.dialect.number(sys.float_info.max)
            columns["cm_finite"] = f"CASE WHEN ABS({value}) <= {largest} THEN {value} END"
        for name in request.sums:
            is_exact = self.kind(name) in _EXACT
            columns[f"cm_{name}"] = self.column(name) if is_exact else self.number(name)
        for name, column in self._text_numbers(request).items():
            columns[name] = (
                f"CASE WHEN {self.number(column)} IS NULL THEN {self._known_text(column)} END"
            )
        if not factors:
            return Step(columns)
        is_weighed = " AND ".join(f"{factor} IS NOT NULL" for factor in factors.values())
        columns["cm_actual"] = f"CASE WHEN {is_weighed} THEN {columns['cm_actual']} END"
        counts = " AND ".join(f"COALESCE({factor}, 1) <> 0" for factor in factors.values())
        if request.frequency is not None and self.kind(request.frequency) in _EXACT:
            # A float would round it past 2^53.
            is_known = f"{factors['cm_frequency']} IS NOT NULL"
            factors["cm_frequency"] = (
                f"CASE WHEN {is_known} THEN {self.column(request.frequency)} END"
            )
        return Step(columns | factors, where=None if request.counts_flagged else counts)

    def column(self, name: str) -> str:
        if (stored := self.find(name)) is None:
            raise unknown("column", name, self.types)
        return self.dialect.readable(self.reference(stored), self.types.get(stored, ""))

    def reference(self, stored: str) -> str:
        return self.dialect.identifier(stored)

    def number(self, name: str) -> str:
        """A column as a 64-bit float that is null where it is NaN or missing."""
        column, kind, dialect = self.column(name), self.kind(name, Kind.FLOAT64), self.dialect
        if kind is Kind.BOOLEAN:
            column = f"CASE WHEN {column} THEN 1 WHEN NOT {column} THEN 0 END"
        elif kind is Kind.TEXT:
            return dialect.parsed(self._known_text(name))
        elif kind not in _NUMBERS:
            raise InputError(
                f"Column {quoted(name)} does not hold numbers.\nFix: name a column of numbers."
            )
        number = dialect.cast(column, dialect.double)
        if kind in dialect.may_be_nan:
            return f"CASE WHEN NOT {dialect.is_nan.format(column)} THEN {number} END"
        return number

    def _known_text(self, name: str) -> str:
        column, words = self.column(name), ", ".join(map(self.dialect.text, MISSING_WORDS))
        return f"CASE WHEN LOWER(TRIM({column})) NOT IN ({words}) THEN TRIM({column}) END"

    def _text_numbers(self, request: Request) -> dict[str, str]:
        """The columns that hold numbers as text, each under a name for its values that are no number."""
        names = [name for name in request.numbers if self.kind(name) is Kind.TEXT]
        return {f"cm_unread{place}": name for place, name in enumerate(names)}

    def _key(self, key: Key) -> str:
        if isinstance(key, Bands):
            return self._field(Bin(key.column, key.edges))
        column = self.column(key.column)
        if not isinstance(key, Period):
            return column
        kind = self.kind(key.column, Kind.TIMESTAMP)
        if kind is Kind.ZONED_TIMESTAMP or (kind is Kind.TIMESTAMP and key.time_zone != "UTC"):
            column = self.dialect.local_time(column, kind, zone_of_place(key.time_zone))
        elif kind not in (Kind.DATE, Kind.TIMESTAMP):
            raise not_dates(
                key.column, kind.name.lower(), "convert it to a date in a view or query"
            )
        return self.dialect.period_start(column, key.unit)

    def _field(self, field: Field) -> str:
        column, dialect = self.column(field.column), self.dialect
        is_single = self.kind(field.column) is Kind.FLOAT32
        match field:
            case Label():
                kind, value = self.kind(field.column), column
                if kind in dialect.may_be_nan:
                    value = f"CASE WHEN NOT {dialect.is_nan.format(column)} THEN {column} END"
                if is_stray := self._stray_test(field):
                    stray = dialect.text(_STRAY) if kind is Kind.TEXT else _STRAY
                    return f"CASE WHEN {is_stray} THEN {stray} ELSE {value} END"
                return value
            case Prediction(threshold=str() as threshold):
                limit = self.number(threshold)
                if is_single:
                    rounded = dialect.cast(dialect.cast(limit, dialect.single), dialect.double)
                    limit = f"COALESCE({rounded}, {limit})"
                return f"({self.number(field.column)} >= {limit})"
            case Prediction(threshold=threshold):
                limit = dialect.number(*_rounded([float(threshold)], is_single))
                return f"({self.number(field.column)} >= {limit})"
            case TotalMark():
                if self.kind(field.column) is not Kind.TEXT:
                    return f"({column} IS NULL)"
                words = ", ".join(map(dialect.text, TOTAL_WORDS))
                return f"(LOWER(TRIM(COALESCE({column}, ''))) IN ({words}))"
            case Score():
                # Adding zero turns -0 into 0, which some engines would group apart.
                return f"({self.number(field.column)} + {dialect.number(0.0)})"
            case Bin():
                number, edges = self.number(field.column), _rounded(field.edges, is_single)
                plain = (
                    dialect.cast(column, dialect.double)
                    if self.kind(field.column) in _NUMBERS
                    else number
                )
                return f"CASE WHEN {number} IS NOT NULL THEN {dialect.edges_met(plain, edges)} END"


def _rounded(edges: Sequence[float], is_single: bool) -> Sequence[float]:
    return pl.Series(edges, dtype=pl.Float64).cast(pl.Float32).to_list() if is_single else edges
