"""A SQL condition on a table that this process reads."""

from collections.abc import Iterator
from dataclasses import replace

import polars as pl

from confmat_sql.errors import InputError, quoted
from confmat_sql.tally.batches import Batches
from confmat_sql.tally.columns import numbers, restore_type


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
                _comparable(batch[name], batches.decimal)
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


def _comparable(text: pl.Series, decimal: str) -> pl.Series:
    """Text from a file without types, as what it spells, so that 9 < 10. A code like 007 is text."""
    if text.null_count() == text.len():
        return pl.Series(text.name, dtype=pl.Null).clear(text.len())
    typed = restore_type(text)
    if typed.dtype != pl.String or typed.str.contains(r"^0\d").any():
        return typed
    try:
        parsed = numbers(text, decimal)
    except InputError:
        return typed
    return typed if parsed.null_count() == parsed.len() else parsed
