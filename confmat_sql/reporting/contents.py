"""What a report says, worked out once, and laid out as a document for each renderer."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import cached_property
from typing import cast

import polars as pl

from confmat_sql.analyses.evaluation import evaluated
from confmat_sql.analyses.measures import with_complete_rows
from confmat_sql.analyses.multiclass import Pairs
from confmat_sql.catalogue.rules import Rule
from confmat_sql.catalogue.selection import DEFAULTS
from confmat_sql.errors import InputError
from confmat_sql.reporting import findings, many_classes, notes, slices, two_class
from confmat_sql.reporting.comparisons import Comparison
from confmat_sql.reporting.counted import Columns, TwoClass
from confmat_sql.reporting.curves import curve_section
from confmat_sql.reporting.gating import Gates
from confmat_sql.reporting.missing_rows import MissingRows, missing_counts
from confmat_sql.reporting.model import Document, Section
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
        missing = (
            missing_counts(counted.tally, "row_count")
            if isinstance(counted, Pairs)
            else counted.missing
        )
        self.missing = MissingRows(missing, groupings, columns.by_role, demands.confidence)
        if isinstance(counted, Pairs):
            if demands.rules:
                raise InputError(
                    "Rules need two classes, and this table has more.\nFix: leave out the rules, for a "
                    "report on all the classes; or judge only one class against "
                    'the rest, with positive= and other="negative" (--positive, --other).'
                )
            return
        if demands.rules or demands.fail_if_worse:
            cells = counted.cells
            if demands.fail_if_worse:
                # A comparison is blind wherever either model is silent.
                cells = cells.having(
                    cells.frame.with_columns(missing.frame.select("missing", "complete_rows"))
                )
            self.gates = Gates(
                cells, groupings, demands.rules, demands.min_rows, demands.confidence
            )
        if counted.paired is not None:
            self.comparison = Comparison(counted.paired, groupings, demands.confidence)

    @cached_property
    def rows(self) -> int | None:
        """How many rows were counted. Stored sums of weights do not say."""
        if isinstance(self.counted, Pairs):
            return int(self.missing.whole["complete_rows"])
        whole = with_complete_rows(self.counted.cells.rolled_up([]).frame)
        return cast(int | None, whole["complete_rows"].item())

    @property
    def passed(self) -> bool:
        is_worse = self.demands.fail_if_worse and self.comparison and not self.comparison.passed
        return self.rows != 0 and not is_worse and (self.gates is None or self.gates.passed)

    def table(self) -> pl.DataFrame:
        if isinstance(self.counted, Pairs):
            return self.counted.per_class(DEFAULTS, None)
        return evaluated(self.counted.cells, DEFAULTS, None)

    @cached_property
    def _overview(self) -> two_class.Overview:
        assert isinstance(self.counted, TwoClass)
        return two_class.Overview(
            self.counted.cells, self.groupings, self.missing, self.demands.confidence
        )

    def document(self, most: int) -> Document:
        """`most` limits the rows of each table."""
        confidence = self.demands.confidence
        if isinstance(self.counted, Pairs):
            sections = many_classes.sections(
                self.counted, self.groupings, self.missing, confidence, most
            )
        else:
            overview = self._overview
            first = [*self.missing.findings(), *filter(None, [findings.warning(overview.whole)])]
            found = list(self.comparison.findings()) if self.comparison else []
            found += slices.findings(*self.searched) if self.searched else []
            found += overview.findings()
            # A green tick means little beside a warning about the whole model, or its missing rows.
            found = [each for each in found if each.tone != "good" or not first]
            found = [*(self.gates.findings() if self.gates else []), *found]
            sections = [
                Section("Findings", [*first, *sorted(found, key=lambda each: each.tone != "bad")]),
                *overview.sections(most),
            ]
            sections += [slices.section(*self.searched)] if self.searched else []
            if self.counted.binned is not None:
                sections += curve_section(
                    self.counted.binned, overview.whole, self.columns.threshold
                )
            sections += (
                [self.gates.section(most)] if self.gates and self.gates.checks.height else []
            )
            sections += [self.comparison.section(most)] if self.comparison else []
        sections += notes.sections(
            self.origin,
            self.columns,
            self.rows,
            self.missing.whole,
            confidence,
            isinstance(self.counted, Pairs),
        )
        subtitle = [
            self.origin[:200],
            notes.size(self.rows),
            f"{self.made:%Y-%m-%d %H:%M} UTC",
        ]
        is_judged = self.gates is not None or not self.passed
        return Document(
            self.title,
            " \N{MIDDLE DOT} ".join(subtitle),
            self.passed if is_judged else None,
            sections,
        )
