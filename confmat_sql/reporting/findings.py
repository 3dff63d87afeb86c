"""What matters most in a two-class table, in plain sentences, worst first.

A segment is named only on the strength of an interval, never on a point estimate.
"""

from collections.abc import Iterator, Sequence

import polars as pl

from confmat_sql.reporting.breakdown import Breakdown, Row
from confmat_sql.reporting.model import Finding
from confmat_sql.reporting.words import count, percent, plural

_MOST = 5
_PER_KIND = 2


def findings(whole: Row, breakdowns: Sequence[Breakdown]) -> list[Finding]:
    if not whole["n"]:
        return [Finding("There is no row with both a label and a prediction.", "bad")]
    ranked: dict[tuple[str, str], tuple[float, Finding]] = {}
    for breakdown in breakdowns:
        for kind in (_misleading, _weak_rates, _low_precision):
            for severity, row, text, tone in kind(breakdown, whole):
                finding = Finding(text, tone, topic=breakdown.title)
                ranked.setdefault((breakdown.title, row["label"]), (severity, finding))
    worst = [finding for _, finding in sorted(ranked.values(), key=lambda each: -each[0])]
    return [*worst[:_MOST], _overall(whole), *_caveats(breakdowns)]


Candidate = tuple[float, Row, str, str]  # severity, the segment, the sentence and its tone


def _worst(breakdown: Breakdown, severity: pl.Expr) -> Iterator[Row]:
    values = breakdown.values.with_columns(severity=severity).filter(pl.col("severity") > 0)
    return breakdown.rows(
        values.sort("severity", descending=True, maintain_order=True).head(_PER_KIND)
    )


def _against_baseline(row: Row) -> str:
    if row["prevalence"] <= 0.5:
        answer, deed = "no", f"finds {count(row['tp'])} of {count(row['tp'] + row['fn'])} positives"
    else:
        answer, deed = (
            "yes",
            f"clears {count(row['tn'])} of {count(row['tn'] + row['fp'])} negatives",
        )
    return (
        f"is {percent(row['accuracy'])} accurate, {'but' if row['accuracy_misleads'] else 'where'} "
        f"always answering {answer} scores {percent(row['baseline_accuracy'])}: it {deed}."
    )


def _misleading(breakdown: Breakdown, _whole: Row) -> Iterator[Candidate]:
    """Accuracy looks good, while the rarer class fares surely worse than it does overall."""

    def on_rarer(suffix: str) -> pl.Expr:
        is_rare = pl.col("prevalence") <= 0.5
        return pl.when(is_rare).then(f"recall_{suffix}").otherwise(f"specificity_{suffix}")

    is_misleading = pl.col("accuracy_misleads") & ~pl.col("too_few") & (on_rarer("shortfall") > 0)
    for row in _worst(
        breakdown, pl.when(is_misleading).then(pl.col("accuracy") - on_rarer("high"))
    ):
        yield row["severity"], row, f"{row['phrase']} {_against_baseline(row)}", "bad"


def _gap(metric: str, row: Row, whole: Row) -> str:
    return (
        f"{metric.capitalize()} is {percent(row[metric])} in {row['phrase']}, against "
        f"{percent(whole[metric])} overall, which is more than chance."
    )


def _weak_rates(breakdown: Breakdown, whole: Row) -> Iterator[Candidate]:
    faults = {
        "recall": ("misses", "fn", "tp", "positives"),
        "specificity": ("wrongly flags", "fp", "tn", "negatives"),
    }
    for metric, (verb, wrong, right, kind) in faults.items():
        for row in _worst(breakdown, pl.col(f"{metric}_shortfall")):
            deed = f"{verb} {count(row[wrong])} of {count(row[wrong] + row[right])} {kind}"
            yield row["severity"], row, f"{_gap(metric, row, whole)} The model {deed} there.", "bad"


def _low_precision(breakdown: Breakdown, whole: Row) -> Iterator[Candidate]:
    for row in _worst(breakdown, pl.col("precision_shortfall")):
        if row["precision_adjusted"] is None or row["from_prevalence"] is None:
            continue
        adjusted = f"at the overall prevalence it would be {percent(row['precision_adjusted'])}"
        if row["from_prevalence"] <= row["gap"] / 2:
            cause = f"Mostly, positives are just rarer there ({percent(row['prevalence'])}): {adjusted}."
            yield row["severity"] / 2, row, f"{_gap('precision', row, whole)} {cause}", "note"
        else:
            cause = f"Mostly, the model is worse there: even {adjusted}."
            yield row["severity"], row, f"{_gap('precision', row, whole)} {cause}", "bad"


def _overall(whole: Row) -> Finding:
    if whole["balanced_accuracy"] is None:
        absent = "positive" if whole["recall"] is None else "negative"
        text = f"No row is actually {absent}, so the accuracy of {percent(whole['accuracy'])} says little."
        return Finding(text, "bad")
    text = f"Overall, the model {_against_baseline(whole)}"
    if whole["precision"] is not None:
        text += f" Of the rows that it flags, {percent(whole['precision'])} are positive."
    return Finding(text, "bad" if whole["accuracy_misleads"] else "note")


def _caveats(breakdowns: Sequence[Breakdown]) -> Iterator[Finding]:
    even = []
    for breakdown in breakdowns:
        values = breakdown.values
        shortfall = values.select(
            pl.max_horizontal("recall_shortfall", "specificity_shortfall").max()
        ).item()
        few = int(values["too_few"].sum())
        if 1 < values.height > few and shortfall is not None and shortfall <= 0:
            even.append(breakdown.title)
        if few:
            text = (
                f"{count(few)} of {plural(values.height, 'segment')} {'has' if few == 1 else 'have'} "
                "under 10 positives or under 10 negatives: too few to rank."
            )
            yield Finding(text, "note", breakdown.title)
    if even:
        text = "No segment's recall or specificity is below the overall one by more than chance."
        yield Finding(text, "good", ", ".join(even))
