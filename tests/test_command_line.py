import json

import duckdb
import polars as pl
import pytest
from click.testing import CliRunner

from confmat_sql.cli import main

LABELS = ["--actual", "t", "--predicted", "p"]
ODD_NAMES = ["<script>", "=1+1", "[red]", "\x1b[2J", "-5"]


def run(*arguments, **options):
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False, **options)


@pytest.fixture
def odd_table(tmp_path):
    pl.DataFrame({"g": ODD_NAMES, "t": 1, "p": 1}).write_parquet(tmp_path / "odd.parquet")
    return tmp_path / "odd.parquet"


def test_demo_shows_the_matrix_the_ratios_and_the_baseline():
    lines = run("demo").stdout.splitlines()

    def line(start):
        return next(each for each in lines if each.startswith(start) and "finds" not in each)

    assert line("Actual positive").index("2,290") < line("Actual positive").index("1,556")
    assert "59.5%" in line("Recall")
    assert "actual positives" in line("Recall")
    assert line("Own-child").index("98.6%") < line("Own-child").index("98.2%")


def test_sql_prints_macros_that_run():
    connection = duckdb.connect().execute(run("sql", "--temporary").stdout)
    assert connection.execute("SELECT cm_recall(3, 1, 0, 0)").fetchall() == [(0.75,)]


def test_formulas_and_lists_of_metrics(odd_table):
    result = run(
        "evaluate",
        odd_table,
        *LABELS,
        "--metrics",
        "f1,tpr",
        "--metric",
        "x=min(tp, 2)",
        "--format",
        "csv",
    )
    assert result.stdout == "n,tp,fn,fp,tn,missing,f1,tpr,x\n5,5,0,0,0,0,1.0,1.0,2.0\n"


@pytest.mark.parametrize("command", ["evaluate", "report"])
def test_names_stay_text_in_the_terminal(command, odd_table):
    output = run(command, odd_table, *LABELS, "--by", "g", color=True).stdout
    assert "[red]" in output
    assert "\\x1b[2J" in output
    assert "\x1b" not in output


def test_names_stay_text_in_spreadsheets_and_exact_in_json(odd_table):
    def output(format_):
        return run("evaluate", odd_table, *LABELS, "--by", "g", "--format", format_).stdout

    keys = pl.read_csv(output("csv").encode(), infer_schema=False)["g"]
    assert set(keys) == set(ODD_NAMES) - {"=1+1"} | {"'=1+1"}
    assert [row["g"] for row in json.loads(output("json"))] == sorted(ODD_NAMES)


@pytest.mark.parametrize(
    "arguments", [["--by", "nope"], ["--by", "g:fortnight"], ["--threshold", "0.5"], ["--wat"]]
)
def test_bad_input_exits_2_with_one_message(arguments, odd_table):
    result = run("evaluate", odd_table, *LABELS, *arguments)
    assert (result.exit_code, result.stdout) == (2, "")
    assert result.stderr.count("Error:") == 1
