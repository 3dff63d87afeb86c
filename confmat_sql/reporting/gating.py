"""A report's rules, on the whole table and on each section's segments."""

from collections.abc import Iterator, Sequence

import polars as pl

from confmat_sql.analyses.cells import Segments
from confmat_sql.analyses.gates import IMPLIED_RULES, checks_of, passed
from confmat_sql.catalogue.rules import Rule
from confmat_sql.reporting import words
from confmat_sql.reporting.breakdown import Row
from confmat_sql.reporting.cells import count_cell, labelled, left_out, stacked
from confmat_sql.reporting.model import Cell, Finding, Section, Table
from confmat_sql.tally.keys import Key

_ORDER = pl.Enum(["fail", "undefined", "pass", "skipped"])


class Gates:
    def __init__(
        self,
        cells: Segments,
        groupings: Sequence[Sequence[Key]],
        rules: Sequence[Rule],
        min_rows: int,
        confidence: float,
    ) -> None:
        self.implied = {rule.text: rule for rule in IMPLIED_RULES if rule not in rules}
        self.rules = {rule.text: rule for rule in rules} | self.implied
        self.parts = [
            checks_of(cells.rolled_up(keys), rules, min_rows, confidence)
            for keys in ([], *groupings)
        ]
        self.checks = stacked(self.parts)
        # The whole table passing is not enough when there are sections, and none could be judged.
        self.in_segments = self.checks.filter(pl.col("part") > 0) if groupings else self.checks
        self.passed = (
            passed(self.checks) and passed(self.in_segments) if rules else self.checks.is_empty()
        )

    def findings(self) -> Iterator[Finding]:
        for text in self.rules:
            own = self._ordered(self.checks.filter(rule=text))
            broken = own.filter(pl.col("status").is_in(["fail", "undefined"]))
            if broken.height:
                row = next(labelled(self.parts, broken))
                state = f"is {self._value(row).text}" if row["status"] == "fail" else "is undefined"
                more = f", and in {broken.height - 1:,} more" if broken.height > 1 else ""
                why = " Every gate applies it, unless it has its own rule about missing_rate."
                yield Finding(
                    f"The rule {text} is not met in {row['label']}, where it {state}{more}."
                    + why * (text in self.implied),
                    "bad",
                )
            elif (
                text not in self.implied
                and self.in_segments.filter(rule=text, status="pass").is_empty()
            ):
                yield Finding(
                    f"The rule {text} could not be judged: no segment has enough rows.", "bad"
                )
        if self.passed and self.checks.height:
            skipped = self.checks.filter(status="skipped").height
            note = f"; {words.plural(skipped, 'check')} skipped for too few rows" if skipped else ""
            yield Finding(f"Every rule is met{note}.", "good")

    def section(self, most: int) -> Section:
        shown = self._ordered(self.checks).head(most)
        rows = [
            [
                Cell(row["label"]),
                Cell(row["rule"]),
                count_cell(row["n"]),
                self._value(row),
                Cell(
                    row["status"],
                    detail="could be chance"
                    if row["certain"] is False and row["status"] != "skipped"
                    else "",
                    tone={"pass": "good", "skipped": ""}.get(row["status"], "bad"),
                ),
            ]
            for row in labelled(self.parts, shown)
        ]
        caption = 'The value decides. "Could be chance" says that its interval spans the limit.'
        caption += left_out(shown.height, self.checks.height, "checks")
        headings = ["Segment", "Rule", "n", "Value", "Status"]
        return Section("Gates", [Table(headings, rows, [False, False, True, True, False], caption)])

    def _ordered(self, checks: pl.DataFrame) -> pl.DataFrame:
        """Sure failures first, and the further from the limit the sooner."""
        limits = {text: rule.limit for text, rule in self.rules.items()}
        distance = (
            pl.col("value") - pl.col("rule").replace_strict(limits, return_dtype=pl.Float64)
        ).abs()
        failing = pl.col("status") == "fail"
        order = [
            pl.col("status").cast(_ORDER),
            failing & ~pl.col("certain"),
            pl.when(failing).then(-distance),
        ]
        return checks.sort(order, maintain_order=True)

    def _value(self, row: Row) -> Cell:
        rule = self.rules[row["rule"]]
        if rule.metric.is_share:
            ends = words.span(row["low"], row["high"])
        else:
            ends = (
                ""
                if row["low"] == row["high"]
                else f"{words.number(row['low'])} to {words.number(row['high'])}"
            )
        return Cell(
            words.beside_limit(row["value"], rule.limit, as_percent=rule.metric.is_share),
            row["value"],
            ends,
        )
