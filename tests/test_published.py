"""Results that other people published, from their own data."""

import json

import polars as pl
import pytest

import confmat_sql as cm
from interfaces import INTERFACES

READERS = ("dnn", "cardio", "emerg", "stud")


def test_the_census_table_shows_the_problem():
    result = cm.evaluate(cm.example(), "label", score="score", threshold=0.5, by="relationship")
    row = result.filter(relationship="Own-child")
    assert row.select("tp", "fn", "fp", "tn").row(0) == (8, 36, 0, 2469)
    assert cm.example().height == 16_281


@pytest.mark.parametrize("interface", INTERFACES, ids=lambda each: each.name)
def test_ecg_matrices_and_ratios(interface, reference, tmp_path):
    published = json.loads((reference / "ecg_expected.json").read_text())
    exams = pl.read_csv(reference / "ecg.csv")
    table = exams.unpivot(READERS, index=["diagnosis", "truth"], variable_name="reader")
    if interface.name in ("small-batches", "arrow-stream"):
        table = table.group_by(table.columns).len()
    options = {"actual": "truth", "predicted": "value", "by": ["diagnosis", "reader"]}
    options |= {"metrics": ["precision", "recall", "specificity", "f1"]}
    options |= {"frequency": "len"} if "len" in table.columns else {}
    result = interface.run("evaluate", table, options, tmp_path)
    checked = 0
    for expected in published["confusion"] + published["scores"]:
        key = {name: expected.pop(name) for name in ("diagnosis", "reader")}
        row = result.filter(**key).select(*expected).row(0, named=True)
        assert row == pytest.approx(expected, abs=published["abs_tol"])
        checked += len(expected)
    assert checked == 24 * 4 + 96


def test_ecg_thresholds_from_a_column(reference):
    published = json.loads((reference / "ecg_expected.json").read_text())["confusion"]
    expected = pl.DataFrame(published).filter(reader="dnn").drop("reader").sort("diagnosis")
    result = cm.evaluate(
        reference / "ecg.csv", "truth", score="dnn_score", threshold="dnn_threshold", by="diagnosis"
    )
    assert result.select(expected.columns).equals(expected)
