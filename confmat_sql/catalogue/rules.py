"""Rules such as `recall >= 0.8`."""

import math
import operator
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from confmat_sql.catalogue.formulas import CELLS
from confmat_sql.catalogue.metric import DEFINITIONS, Metric
from confmat_sql.catalogue.selection import formula_metric
from confmat_sql.errors import InputError, quoted, unknown

Rules = str | Sequence[str]

COMPARISONS: dict[str, Callable[[Any, Any], Any]] = {
    ">=": operator.ge,
    "<=": operator.le,
    ">": operator.gt,
    "<": operator.lt,
    "=": operator.eq,
}
# A share of rows like any other, once the missing rows stand as `tp` and the rest as `fn`.
MISSING_RATE = Metric("missing_rate", "tp / (tp + fn)", "lower", "Share of rows left out.")


@dataclass(frozen=True)
class Rule:
    text: str
    metric: Metric
    comparison: str
    limit: float

    @property
    def eased_limit(self) -> float:
        """The limit, moved by a hair so that rounding cannot decide a value that equals it."""
        hair = abs(self.limit) * 1e-14
        return self.limit + {">=": -hair, "<": -hair, "<=": hair, ">": hair}.get(self.comparison, 0)

    def holds(self, value: Any) -> Any:
        return COMPARISONS[self.comparison](value, self.eased_limit)


def parse_rules(rules: Rules) -> list[Rule]:
    return [_parse(rule) for rule in dict.fromkeys([rules] if isinstance(rules, str) else rules)]


def _parse(text: str) -> Rule:
    parts = re.fullmatch(r"([^<>=!]+)([<>=]=|[<>=])([^<>=%]+)(%?)\s*", str(text))
    try:
        limit = float(parts[3].strip() + ("e-2" if parts[4] else "")) if parts else math.nan
    except ValueError:
        limit = math.nan
    if parts is None or not math.isfinite(limit):
        raise InputError(
            f"The rule {quoted(text)} is not a metric, a comparison and a number.\n"
            'Fix: write each rule as in "recall >= 0.8".'
        )
    subject = parts[1].strip().lower()
    names = [*CELLS, *DEFINITIONS, MISSING_RATE.name]
    if subject.isidentifier() and subject not in names:
        raise unknown("metric or cell", subject, names)
    metric = MISSING_RATE if subject == MISSING_RATE.name else formula_metric(subject, subject)
    return Rule(text.strip(), metric, parts[2].replace("==", "="), limit)
