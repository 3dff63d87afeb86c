"""The engines that send the tally's query away: to a warehouse, or to Spark."""

from collections.abc import Callable, Mapping, Sequence
from decimal import Decimal
from functools import cached_property
from typing import Any, NoReturn

import polars as pl

from confmat_sql.errors import InputError
from confmat_sql.tally.dialects import Kind
from confmat_sql.tally.sql_engine import SqlEngine
from confmat_sql.tally.sql_steps import Step, nested
from confmat_sql.tally.warehouses.connections import dialect_of, run_query
from confmat_sql.tally.warehouses.dialects import Quoting, Spark
from confmat_sql.tally.warehouses.warehouse import Warehouse


class WarehouseEngine(SqlEngine):
    dialect: Quoting

    def __init__(self, warehouse: Warehouse) -> None:
        self.connection, self.max_tally_rows = warehouse.connection, warehouse.max_rows
        self.dialect = dialect_of(warehouse.connection, warehouse.dialect)
        self.origin = f"{warehouse.table or 'a query'} in {self.dialect.name}"
        if warehouse.table:
            self.source = self.dialect.table(warehouse.table)
        else:
            # On lines of its own, in case it ends in a comment.
            self.source = f"(\n{str(warehouse.query).strip().rstrip(';')}\n) AS cm_query"

    @cached_property
    def kinds(self) -> Mapping[str, Kind]:
        query = self.dialect.describe(self.source)
        return self.dialect.columns(*run_query(self.connection, self.dialect, query))

    def keep(self, condition: str) -> None:
        self.source = f"(SELECT * FROM {self.source} WHERE {condition}\n) AS cm_kept"

    def run(self, steps: Sequence[Step]) -> pl.DataFrame:
        _, rows = run_query(self.connection, self.dialect, nested(steps, self.source))
        names = list(steps[-1].columns)
        columns = zip(*rows, strict=True) if rows else [()] * len(names)
        return pl.DataFrame(
            _series(name, values) for name, values in zip(names, columns, strict=True)
        )


class ShowingEngine(WarehouseEngine):
    """Gives the first query, and runs none but a look at the columns' types."""

    def __init__(self, warehouse: Warehouse, show: Callable[[str], NoReturn]) -> None:
        super().__init__(warehouse)
        self.show, self.note = show, ""

    @cached_property
    def kinds(self) -> Mapping[str, Kind]:
        try:
            return super().kinds
        except InputError as error:
            self.note = f"-- Column types are assumed. {str(error).splitlines()[0]}\n"
            return {}

    def find(self, name: str) -> str | None:
        return super().find(name) if self.kinds else self.dialect.bare(name)

    def has_column(self, name: str) -> bool:
        return super().find(name) is not None

    def run(self, steps: Sequence[Step]) -> pl.DataFrame:
        self.show(self.note + nested(steps, self.source))


class SparkEngine(SqlEngine):
    dialect = Spark()
    max_tally_rows = Warehouse.max_rows
    origin = "a Spark table"

    def __init__(self, frame: Any) -> None:
        self.frame = frame

    @cached_property
    def kinds(self) -> Mapping[str, Kind]:
        return {name: self.dialect.kind_of(type_) for name, type_ in self.frame.dtypes}

    def keep(self, condition: str) -> None:
        self.frame = self.frame.where(condition)

    def run(self, steps: Sequence[Step]) -> pl.DataFrame:
        from pyspark.errors import PySparkException
        from pyspark.sql.functions import expr

        # The DataFrame's own methods, because SQL text would need a view in the user's session.
        frame = self.frame
        try:
            for step in steps:
                frame = frame.where(step.where) if step.where else frame
                columns = [
                    f"{value} AS {name}"
                    for name, value in step.columns.items()
                    if name not in (step.group_by or ())
                ]
                if step.group_by is None:
                    frame = frame.selectExpr(*columns)
                else:
                    frame = frame.groupBy(*step.group_by).agg(*map(expr, columns))
                frame = frame if step.limit is None else frame.limit(step.limit)
            return pl.DataFrame(frame.toArrow())
        except PySparkException as error:
            raise InputError(f"Spark gave no counts: {str(error).splitlines()[0]}") from None


def _series(name: str, values: Sequence[object]) -> pl.Series:
    if any(isinstance(value, Decimal) and not value.is_finite() for value in values):
        values = [float(value) if isinstance(value, Decimal) else value for value in values]
    series = pl.Series(name, values, strict=False)
    # Such as UUIDs, which Polars has no type for.
    if series.dtype == pl.Object:
        return pl.Series(name, [None if value is None else str(value) for value in values])
    return series
