import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from polars.testing import assert_frame_equal

import confmat_sql as cm
from interfaces import MACROS
from truth.imbalance import keyed

CELLS = st.tuples(*[st.integers(0, 50)] * 4)
PARTS = ["from_prevalence", "from_recall", "from_specificity"]
CENSUS = {"actual": "label", "score": "score", "threshold": 0.5}


@given(CELLS, CELLS, st.tuples(*[st.integers(1, 50)] * 4))
def test_the_parts_sum_to_the_gap(a, b, full):
    table = pl.DataFrame(keyed(a=a, b=b, full=full))
    result = cm.explain(table, "t", "p", by="g", frequency="f", metrics="all")
    for row in result.iter_rows(named=True):
        parts = [row[part] for part in PARTS]
        if None in parts:
            assert parts == [None] * 3
            assert row["g"] != "full"
        else:
            assert sum(parts) == pytest.approx(row["value"] - row["reference"], abs=1e-9)


@pytest.mark.parametrize(
    ("function", "options"),
    [
        ("imbalance", {"confidence": 0.95, "weight": "fnlwgt"}),
        ("explain", {}),
        ("explain", {"metrics": ["mcc", "tpr"], "reference": ["Female", None]}),
    ],
)
def test_sql_and_python_give_the_same_table(function, options, tmp_path):
    options = CENSUS | {"by": ["sex", "occupation"]} | options
    in_python = getattr(cm, function)(cm.example(), **options)
    assert_frame_equal(MACROS.run(function, cm.example(), options, tmp_path), in_python)


def test_a_reference_by_a_key_that_is_not_text():
    table = pl.DataFrame(keyed(a=(4, 1, 1, 4), b=(1, 1, 1, 1))).with_columns(g=pl.col("g") == "a")
    for reference in (True, "true", {"g": True}):
        result = cm.explain(
            table, "t", "p", by="g", frequency="f", metrics="recall", reference=reference
        )
        assert result["reference"].to_list() == [0.8, 0.8]


@pytest.mark.parametrize("function", [cm.imbalance, cm.explain])
def test_an_empty_table_keeps_the_columns(function):
    full = function(cm.example(), **CENSUS, by="sex")
    empty = function(cm.example().clear(), **CENSUS, by="sex")
    assert (empty.height, empty.schema) == (0, full.schema)
