"""A table macro that is given a path reads every live row of it, with the right types."""

import duckdb
import polars as pl
import pytest

import confmat_sql as cm
from test_listing import D

WRITERS = {"parquet": "write_parquet", "csv": "write_csv", "jsonl": "write_ndjson"}


def save(table, path):
    path.parent.mkdir(parents=True, exist_ok=True)
    getattr(table, WRITERS[path.suffix[1:]])(path)


def cells(connection, source, options=""):
    query = f"SELECT tp, fn, fp, tn FROM cm_evaluate('{source}', t, p{options})"
    return connection.execute(query).fetchall()


@pytest.mark.parametrize(
    ("name", "header", "row"),
    [("x.csv", "t,p,w\n", "1,{},{}\n"), ("x.jsonl", "", '{{"t": 1, "p": {}, "w": {}}}\n')],
)
def test_fractions_after_many_whole_numbers(connection, name, header, row, tmp_path):
    (tmp_path / name).write_text(header + row.format(1, 1) * 30_000 + row.format(0, 0.4) * 1_000)
    assert cells(connection, tmp_path / name, ", weight := w") == [
        (30_000, pytest.approx(400), 0, 0)
    ]


@pytest.mark.parametrize("extension", WRITERS)
def test_a_glob_takes_its_types_from_every_file(connection, extension, tmp_path):
    save(D.with_columns(w=1), tmp_path / f"1.{extension}")
    save(D.select("p", "t", w=0.25), tmp_path / f"2.{extension}")
    assert cells(connection, tmp_path / f"*.{extension}", ", weight := w") == [(1.25,) * 4]


@pytest.mark.parametrize("extension", WRITERS)
def test_a_glob_leaves_out_unfinished_files(connection, extension, tmp_path):
    for folder in ("day=1", "day=1/_temporary/0", ".checkpoints/day=1"):
        save(D, tmp_path / "_lake" / folder / f"part.{extension}")
    assert cells(connection, tmp_path / f"_lake/**/*.{extension}", ", by := 'day'") == [(1,) * 4]


@pytest.mark.parametrize("extension", WRITERS)
@pytest.mark.parametrize("name", ["x", "*"])
def test_a_stored_column_wins_over_a_folder(connection, extension, name, tmp_path):
    save(D, tmp_path / f"p=1/run=it's/x.{extension}")
    source = tmp_path / f"p=1/run=it''s/{name}.{extension}"
    assert cells(connection, source, ", by := 'run'") == [(1,) * 4]


@pytest.mark.parametrize(
    "pattern", ["t/**/*.parquet", "t/g=x/*.parquet", "**/*.parquet", "*/*/*.parquet"]
)
def test_a_glob_inside_a_delta_table(connection, pattern, tmp_path):
    for _ in range(2):
        D.write_delta(tmp_path / "t", mode="overwrite", delta_write_options={"partition_by": "g"})
    with pytest.raises(duckdb.Error, match="inside a Delta"):
        cells(connection, tmp_path / pattern)
    connection.register("live", pl.read_delta(str(tmp_path / "t")).to_arrow())
    assert cells(connection, "live") == [(1,) * 4]


@pytest.mark.parametrize("extension", WRITERS)
def test_stored_counts_of_which_only_a_later_file_has_a_total(connection, extension, tmp_path):
    for day, total in ((1, False), (2, True)):
        save(cm.evaluate(D, "t", "p", by="g", total=total), tmp_path / f"{day}.{extension}")
    query = f"SELECT n FROM cm_from_counts('{tmp_path}/*.{extension}')"
    assert (cm.from_counts(tmp_path)["n"].item(), connection.sql(query).fetchall()) == (8, [(8,)])


@pytest.mark.parametrize("notes", [["#1", "2", "3", "#N/A"], ["'tis", "a", "dogs'", "b"]])
def test_no_mark_in_a_csv_hides_rows(connection, notes, tmp_path):
    save(D.select(pl.Series("note", notes), "t", "p"), tmp_path / "x.csv")
    assert cells(connection, tmp_path / "x.csv") == [(1,) * 4]
