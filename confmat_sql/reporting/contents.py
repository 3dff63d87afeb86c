"""What a report says, worked out once, and laid out as a document for each renderer."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import cached_property

import polars as pl

from confmat_sql.analyses.evaluation import evaluated
from confmat_sql.analyses.multiclass import Pairs
from confmat_sql.catalogue.formulas import CELLS
from confmat_sql.catalogue.rules import Rule
from confmat_sql.catalogue.selection import DEFAULTS
from confmat_sql.errors import InputError
from confmat_sql.reporting import many_classes, notes, slices, two_class
from confmat_sql.reporting.comparisons import Comparison
from confmat_sql.reporting.counted import Columns, TwoClass
from confmat_sql.reporting.curves import curve_section
from confmat_sql.reporting.gating import Gates
from confmat_sql.reporting.model import Document, Section
from confmat_sql.reporting.words import plural
from confmat_sql.tally.keys import Key


@dataclass(frozen=True)
class Demands:
    rules: Sequence[Rule]
    min_rows: int
    fail_if_worse: bool
    confidence: float


class Contents:
    def __init__(
        self,
        counted: TwoClass | Pairs,
        groupings: Sequence[Sequence[Key]],
        columns: Columns,
        demands: Demands,
        title: str,
        origin: str,
        searched: tuple[pl.DataFrame, str] | None,  # slices, and their metric
    ) -> None:
        self.counted, self.groupings, self.columns = counted, groupings, columns
        self.demands, self.title, self.origin = demands, title, origin
        self.searched = searched
        self.made = datetime.now(UTC)
        self.gates = self.comparison = None
        if isinstance(counted, Pairs):
            if demands.rules:
                raise InputError(
                    "Rules need two classes, and this table has more.\nFix: judge one class against "
                    'the rest, with positive= and other="negative" (--positive, --other).'
                )
            return
        if demands.rules:
            self.gates = Gates(
                counted.cells, groupings, demands.rules, demands.min_rows, demands.confidence
            )
        if counted.paired is not None:
            self.comparison = Comparison(counted.paired, groupings, demands.confidence)

    @cached_property
    def rows(self) -> tuple[float, int]:
        """How many rows were counted, and how many left out."""
        if isinstance(self.counted, Pairs):
            frame = self.counted.tally.frame
            missing = frame.filter(~pl.col("is_complete"))["row_count"].sum()
            return int(frame["row_count"].sum()) - int(missing), int(missing)
        whole = self.counted.cells.rolled_up([]).frame
        # Stored sums of weights have no rows behind them, so there the cells themselves stand.
        suffix = "" if self.columns.weight is None else "_rows"
        return sum(whole[cell + suffix].item() for cell in CELLS), whole["missing"].item()

    @property
    def passed(self) -> bool:
        is_worse = self.demands.fail_if_worse and self.comparison and not self.comparison.passed
        return self.rows[0] > 0 and not is_worse and (self.gates is None or self.gates.passed)

    def table(self) -> pl.DataFrame:
        if isinstance(self.counted, Pairs):
            return self.counted.per_class(DEFAULTS, None)
        return evaluated(self.counted.cells, DEFAULTS, None)

    @cached_property
    def _overview(self) -> two_class.Overview:
        assert isinstance(self.counted, TwoClass)
        return two_class.Overview(self.counted.cells, self.groupings, self.demands.confidence)

    def document(self, most: int) -> Document:
        """`most` limits the rows of each table."""
        confidence = self.demands.confidence
        if isinstance(self.counted, Pairs):
            sections = many_classes.sections(self.counted, self.groupings, confidence, most)
        else:
            overview = self._overview
            verdicts = [part for part in (self.gates, self.comparison) if part is not None]
            found = [finding for part in verdicts for finding in part.findings()]
            found += slices.findings(*self.searched) if self.searched else []
            found = sorted([*found, *overview.findings()], key=lambda each: each.tone != "bad")
            sections = [
                Section("Findings", found),
                *overview.sections(most),
            ]
            sections += [slices.section(*self.searched)] if self.searched else []
            if self.counted.binned is not None:
                sections += curve_section(
                    self.counted.binned, overview.whole, self.columns.threshold
                )
            sections += [part.section(most) for part in verdicts]
        sections += notes.sections(
            self.origin, self.columns, *self.rows, confidence, isinstance(self.counted, Pairs)
        )
        subtitle = [
            self.origin[:200],
            plural(self.rows[0], "row"),
            f"{self.made:%Y-%m-%d %H:%M} UTC",
        ]
        is_judged = self.gates is not None or self.demands.fail_if_worse or not self.passed
        return Document(
            self.title,
            " \N{MIDDLE DOT} ".join(subtitle),
            self.passed if is_judged else None,
            sections,
        )
