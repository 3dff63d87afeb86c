"""A SQL condition on a table that this process reads."""

from collections.abc import Iterator
from dataclasses import replace

import polars as pl

from confmat_sql.errors import InputError, quoted
from confmat_sql.sources.batches import Batches
from confmat_sql.sources.columns import comparable


def filtered(batches: Batches, condition: str) -> Batches:
    def refusal(error: Exception) -> InputError:
        return InputError(
            f"The condition {quoted(condition)} cannot be applied: {str(error).splitlines()[0]}\n"
            "Fix: write SQL, with 'text' in single quotes and \"odd names\" in double quotes."
        )

    try:
        holds = pl.sql_expr(condition)
    except pl.exceptions.PolarsError as error:
        raise refusal(error) from None
    tested = list(dict.fromkeys(holds.meta.root_names()))

    def read(columns: list[str]) -> Iterator[pl.DataFrame]:
        for batch in batches.scan(list(dict.fromkeys([*columns, *tested]))):
            typed = batch.with_columns(
                comparable(batch[name], batches.decimal)
                for name in tested
                if batches.find(name) in batches.untyped
            )
            try:
                # As a query, which knows the columns' types, and so reads '2024-02-01' as a date.
                numbered = typed.with_row_index("__row")
                kept = batch[
                    numbered.sql(f"SELECT __row FROM self WHERE {condition}")["__row"], columns
                ]
            except (pl.exceptions.PolarsError, TypeError) as error:
                raise refusal(error) from None
            yield kept

    return replace(batches, read=read)
