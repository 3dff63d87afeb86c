"""The sections of a report on more than two classes."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import polars as pl

from confmat_sql.analyses.measures import measured
from confmat_sql.analyses.multiclass import Pairs
from confmat_sql.catalogue import entries
from confmat_sql.reporting import words
from confmat_sql.reporting.breakdown import Row
from confmat_sql.reporting.cells import count_cell, left_out, ratio_cell
from confmat_sql.reporting.missing_rows import MissingRows
from confmat_sql.reporting.model import Cell, Finding, Matrix, Section, Table
from confmat_sql.reporting.shortfalls import shortfalls
from confmat_sql.reporting.words import count, percent
from confmat_sql.tally.keys import Key

_AVERAGED = (entries.precision, entries.recall, entries.f1)
_MATRIX_CLASSES = 12
_CONFUSED_PAIRS = 10
_FEW_ROWS = 10
_LEAST_KAPPA = 0.05  # Under this, a model is hardly better than guessing.


def sections(
    pairs: Pairs,
    groupings: Sequence[Sequence[Key]],
    missing: MissingRows,
    confidence: float,
    most: int,
) -> list[Section]:
    pooled = _grouped(pairs, [])
    whole = pooled.average("macro", _AVERAGED).row(0, named=True)
    classes = pooled.per_class(_AVERAGED, confidence).with_columns(
        support=pl.col("tp") + pl.col("fn")
    )
    cells = pooled.matrix("actual").frame
    cells = cells.with_columns(
        pairs.classes.gather(cells[role]).alias(role) for role in ("actual", "predicted")
    )
    confused = cells.filter(pl.col("actual") != pl.col("predicted"))
    confused = confused.sort("n", descending=True, maintain_order=True).head(_CONFUSED_PAIRS)
    by_segment = [_segments(_grouped(pairs, keys), confidence) for keys in groupings]
    found = [*_class_findings(whole, classes, confused)]
    found += [each for keys, values in by_segment for each in _segment_findings(keys, values)]
    titles = [" / ".join(key.name for key in keys) for keys in groupings]
    return [
        Section(
            "Findings", [*missing.findings(), *sorted(found, key=lambda each: each.tone != "bad")]
        ),
        Section("Confusion matrix", [_matrix(cells, classes)]),
        Section("Each class", [_per_class(classes, most)]),
        *([Section("Most confused", [_confused(confused)])] if confused.height else []),
        *(
            Section(
                f"By {title}", [_segment_table(title, *by_segment[place], missing, place, most)]
            )
            for place, title in enumerate(titles)
        ),
    ]


def _grouped(pairs: Pairs, keys: Sequence[Key]) -> Pairs:
    return replace(pairs, tally=pairs.tally.narrowed(keys))


def _segments(pairs: Pairs, confidence: float) -> tuple[pl.DataFrame, pl.DataFrame]:
    """The keys, and for each its averages and its accuracy's interval."""
    averages = pairs.averages("macro", _AVERAGED)
    is_right = pl.when("is_complete").then(pl.col("actual").eq_missing(pl.col("predicted")))
    # Right and wrong rows as the cells of one class, whose recall is then the accuracy.
    sums = [
        pl.when(side).then(amount).sum().alias(cell + suffix)
        for cell, side in (("tp", is_right), ("fn", ~is_right), ("fp", False), ("tn", False))
        for suffix, amount in (("", "weight"), ("_squares", "squares"))
    ]
    cells = pairs.tally.summed(
        *sums, pl.when(is_right.is_not_null()).then("row_count").sum().alias("rows")
    )
    right = cells.frame.with_columns(missing=0)
    usual = measured(right, [entries.recall], confidence)
    sure = shortfalls(right, [entries.recall], confidence)
    values = averages.frame.drop(averages.key_columns).with_columns(
        accuracy_low=usual["recall_low"],
        accuracy_high=usual["recall_high"],
        shortfall=sure["recall_shortfall"],
        others=sure["recall_others"],
        too_few=right["rows"] < _FEW_ROWS,
        place=pl.row_index(),
    )
    return averages.named(pl.DataFrame()), values


def _class_findings(whole: Row, classes: pl.DataFrame, confused: pl.DataFrame) -> Iterator[Finding]:
    if not whole["n"]:
        yield Finding("There is no row with both a label and a prediction.", "bad")
        return
    largest = classes.sort("support", descending=True, maintain_order=True).row(0, named=True)
    baseline = largest["support"] / whole["n"]
    loses = whole["accuracy"] <= baseline
    yield Finding(
        f"Overall, the model is {percent(whole['accuracy'])} accurate over {count(whole['classes'])} "
        f"classes, {'but' if loses else 'where'} always answering {words.key(largest['class'])} scores "
        f"{percent(baseline)}. Averaged over the classes, recall is "
        f"{percent(whole['recall'])} and F1 is {percent(whole['f1'])}.",
        "bad" if loses or (whole["kappa"] or 0) < _LEAST_KAPPA else "note",
    )
    weakest = classes.filter(pl.col("recall_high") < whole["accuracy"] - 0.1).sort("recall_high")
    for row in weakest.head(2).iter_rows(named=True):
        found = f"{count(row['tp'])} of {count(row['support'])} rows of {words.key(row['class'])}"
        yield Finding(f"The model finds {found}, a recall of {percent(row['recall'])}.", "bad")
    for row in confused.head(1).iter_rows(named=True):
        actual, predicted = words.key(row["actual"]), words.key(row["predicted"])
        share = f"{count(row['n'])} rows, or {percent(row['share'])} of {actual}"
        yield Finding(f"The commonest mistake is taking {actual} for {predicted}: {share}.", "note")


def _segment_findings(keys: pl.DataFrame, values: pl.DataFrame) -> Iterator[Finding]:
    worst = values.filter(pl.col("shortfall") > 0).sort("shortfall", descending=True).head(1)
    for row in worst.iter_rows(named=True):
        yield Finding(
            f"Accuracy is {percent(row['accuracy'])} in "
            f"{words.phrase(keys.columns, keys.row(row['place']))}, "
            f"against {percent(row['others'])} in the other rows, which is more than chance.",
            "bad",
            " / ".join(keys.columns),
        )


def _matrix(cells: pl.DataFrame, classes: pl.DataFrame) -> Matrix:
    largest = classes.sort("support", descending=True, maintain_order=True).head(_MATRIX_CLASSES)
    shown = classes["class"].filter(classes["class"].is_in(largest["class"].implode()))
    inside = cells.filter(pl.all_horizontal(pl.col("actual", "predicted").is_in(shown.implode())))
    found = {
        (row[0], row[1]): row[2:]
        for row in inside.select("actual", "predicted", "n", "share").rows()
    }
    rows = [
        [Cell(words.key(actual))]
        + [
            Cell(count(n), share)
            for n, share in (found.get((actual, each), (0, 0)) for each in shown)
        ]
        for actual in shown
    ]
    caption = "Actual classes are in rows, and predicted ones in columns."
    if unanswered := cells.filter(pl.col("predicted").is_null())["n"].sum():
        caption += f" Not shown: {count(float(unanswered))} with no prediction, counted as wrong."
    if classes.height > shown.len():
        caption += f" These are the {shown.len()} largest of {count(classes.height)} classes."
    return Matrix(["Actual", *map(words.key, shown)], rows, [False] + [True] * shown.len(), caption)


def _per_class(classes: pl.DataFrame, most: int) -> Table:
    shown = (
        classes
        if classes.height <= most
        else classes.sort("f1_high", maintain_order=True).head(most)
    )
    rows = [
        [Cell(words.key(row["class"])), count_cell(row["support"])]
        + [ratio_cell(row, metric.name) for metric in _AVERAGED]
        for row in shown.iter_rows(named=True)
    ]
    caption = "Each class against the rest." + left_out(shown.height, classes.height, "classes")
    return Table(
        ["Class", "Rows", "Precision", "Recall", "F1"], rows, [False] + [True] * 4, caption
    )


def _confused(confused: pl.DataFrame) -> Table:
    rows = [
        [
            Cell(words.key(r["actual"])),
            Cell(words.key(r["predicted"])),
            count_cell(r["n"]),
            ratio_cell(r, "share"),
        ]
        for r in confused.iter_rows(named=True)
    ]
    return Table(
        ["Actual", "Predicted", "Rows", "Share of actual"], rows, [False, False, True, True]
    )


def _segment_table(
    title: str,
    keys: pl.DataFrame,
    values: pl.DataFrame,
    missing: MissingRows,
    grouping: int,
    most: int,
) -> Table:
    shown = values
    if values.height > most:
        shown = values.sort("too_few", "accuracy_high", nulls_last=True).head(most)
    rows = [
        [
            Cell(words.segment(keys.row(row["place"])), detail="too few" if row["too_few"] else ""),
            count_cell(row["n"]),
            *([missing.cell(grouping, row["place"])] if missing.is_serious else []),
            *(ratio_cell(row, name) for name in ("accuracy", "precision", "recall", "f1")),
            *(Cell(words.number(row[name]), row[name]) for name in ("kappa", "mcc")),
        ]
        for row in shown.iter_rows(named=True)
    ]
    caption = "Precision, recall and F1 are macro averages: each class counts the same."
    caption += left_out(shown.height, values.height, "segments")
    headings = [
        title,
        "n",
        *["Missing"] * missing.is_serious,
        "Accuracy",
        "Precision",
        "Recall",
        "F1",
        "Kappa",
        "MCC",
    ]
    return Table(headings, rows, [False] + [True] * (len(headings) - 1), caption)
