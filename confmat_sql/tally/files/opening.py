"""From a file source to the engine that counts it."""

from confmat_sql.tally.files.columnar import open_parquet
from confmat_sql.tally.files.file import File, reading
from confmat_sql.tally.polars_engine import PolarsEngine
from confmat_sql.tally.request import Engine


def open_file(file: File, expected: str) -> Engine:
    with reading(file):
        format_, paths = file.locate()
        if format_ == "csv":
            from confmat_sql.tally.files.delimited import open_csv

            return PolarsEngine(open_csv(file, paths, expected))
        return PolarsEngine(open_parquet(file, paths))
