"""The rows that a report leaves out: how many, for want of which column, and where."""

from collections.abc import Mapping, Sequence

import polars as pl

from confmat_sql.analyses.cells import Segments
from confmat_sql.analyses.gates import missing_row_checks
from confmat_sql.catalogue.formulas import CELLS
from confmat_sql.reporting.breakdown import Row
from confmat_sql.reporting.cells import labelled, stacked
from confmat_sql.reporting.model import Cell, Finding
from confmat_sql.reporting.words import count, percent, plural
from confmat_sql.tally.keys import Key

_LOPSIDED = 0.2


def missing_counts(tally: Segments, rows: str = "rows") -> Segments:
    """From a decoded tally, `missing`, `complete_rows`, and `no_<role>` for each column of labels."""
    columns, has_label = tally.frame.columns, pl.col("actual").is_not_null()
    lacks = {"actual": ~has_label}
    lacks["predicted"] = has_label & (
        ~pl.col("is_complete") if "is_complete" in columns else pl.col("predicted").is_null()
    )
    if "baseline" in columns:
        # Counting a baseline's silence as wrong would only flatter the model.
        is_silent = (
            pl.col("baseline_unanswered")
            if "baseline_unanswered" in columns
            else pl.col("baseline").is_null()
        )
        lacks["baseline"] = has_label & is_silent
    is_missing = pl.any_horizontal(lacks.values())
    sums = {"missing": is_missing, "complete_rows": ~is_missing} | {
        f"no_{role}": each for role, each in lacks.items()
    }
    if tally.frame["predicted"].dtype == pl.Boolean:
        for name, is_in in (("flagged", pl.col("predicted")), ("cleared", ~pl.col("predicted"))):
            sums |= {name: is_in, f"{name}_unlabelled": is_in & ~has_label}
    return tally.summed(
        *(pl.when(is_in).then(rows).sum().alias(name) for name, is_in in sums.items())
    )


class MissingRows:
    """`counts` has `missing`, and either `complete_rows` or the cells. `names` are the columns by role."""

    def __init__(
        self,
        counts: Segments,
        groupings: Sequence[Sequence[Key]],
        names: Mapping[str, str],
        confidence: float,
    ) -> None:
        if "tp" not in counts.frame.columns:
            counts = counts.having(
                counts.frame.with_columns(**dict.fromkeys(CELLS, 0) | {"tp": "complete_rows"})
            )
        self.names = names
        self.parts = [counts.rolled_up(keys) for keys in ([], *groupings)]
        self.whole: Row = self.parts[0].frame.row(0, named=True)
        self.failures = pl.DataFrame()
        if self.whole["missing"]:
            self.failures = pl.concat(
                missing_row_checks(part.frame, [], confidence).select("place", "value", part=index)
                for index, part in enumerate(self.parts)
            ).drop_nulls()

    @property
    def is_serious(self) -> bool:
        """Whether a gate would fail for the missing rows."""
        return self.failures.height > 0

    def cell(self, grouping: int, place: int) -> Cell:
        """A segment's missing share."""
        row = self.parts[grouping + 1].frame.row(place, named=True)
        share = _share(row)
        return Cell(percent(share), share)

    def findings(self) -> list[Finding]:
        if not self.is_serious:
            return []
        whole = self.whole
        text = f"{_of_all(whole)} left out"
        if causes := [
            f"{count(whole[f'no_{role}'])} with no value in {name}"
            for role, name in self.names.items()
            if whole.get(f"no_{role}")
        ]:
            text += f": {', '.join(causes)}"
        return [
            Finding(
                f"{text}.{self._where()}{self._by_prediction()} The figures may not hold for them.",
                "bad",
            )
        ]

    def _where(self) -> str:
        failures = self.failures.filter(pl.col("part") > 0)
        if failures.is_empty():
            return ""
        rows = stacked(self.parts).join(failures.cast({"part": pl.Int32}), ["part", "place"])
        worst = next(
            labelled(
                self.parts, rows.sort("missing", "value", descending=True, maintain_order=True)
            )
        )
        more = f", and over 5% in {plural(failures.height - 1, 'other segment')}" * (
            failures.height > 1
        )
        return f" In {worst['label']}, {_of_all(worst)} missing{more}."

    def _by_prediction(self) -> str:
        """Labels often come only for the rows that the model flagged."""
        whole = self.whole
        if not (whole.get("flagged") and whole.get("cleared")):
            return ""
        flagged, cleared = (
            whole[f"{name}_unlabelled"] / whole[name] for name in ("flagged", "cleared")
        )
        if abs(flagged - cleared) < _LOPSIDED:
            return ""
        return (
            f" Labels are missing for {percent(cleared)} of the rows that the model cleared, and "
            f"{percent(flagged)} of those that it flagged."
        )


def _all_rows(row: Row) -> float:
    return float(row["missing"] + sum(row[cell] for cell in CELLS))


def _share(row: Row) -> float | None:
    """Stored sums of weights do not say how many rows stand beside the missing ones."""
    is_unknown = isinstance(row["tp"], float) and 0 < row["missing"] < _all_rows(row)
    return None if is_unknown or not _all_rows(row) else row["missing"] / _all_rows(row)


def _of_all(row: Row) -> str:
    verb = "is" if row["missing"] == 1 else "are"
    if (share := _share(row)) is None:
        return f"{plural(row['missing'], 'row')} {verb}"
    return f"{count(row['missing'])} of {plural(_all_rows(row), 'row')} ({percent(share)}) {verb}"
