"""Writes what a user could have stored, with the release that is installed.

Run it once per format version, on the lowest DuckDB, and never again for that version:

    python tests/stored/write.py tests/stored/v1
"""

import gzip
import subprocess
import sys
import tempfile
from pathlib import Path

import duckdb
import polars as pl

import confmat_sql as cm

COLUMNS = ["region", "label", "pred", "score", "weight", "animal", "guess"]
ROWS = [
    ("EU", 1, 1, 0.9, 0.5, "cat", "cat"),
    ("EU", 1, 1, 0.8, 1.5, "cat", "dog"),
    ("EU", 1, 0, 0.3, 2.0, "dog", "dog"),
    ("EU", 0, 0, 0.1, 4.0, "fox", "fox"),
    ("+44", 1, 1, 0.7, 1.0, "cat", "cat"),
    ("+44", 0, 1, 0.6, 3.0, "dog", "fox"),
    ("+44", 0, 0, 0.2, 0.25, "fox", "fox"),
    ("+44", None, 1, 0.9, 1.0, None, "cat"),
]
COMMANDS = {
    "plain": "evaluate --actual label --predicted pred",
    "weighted": "evaluate --actual label --predicted pred --weight weight",
    "total": "evaluate --actual label --predicted pred --total --confidence 0.95",
    "sweep": "sweep --actual label --score score --thresholds 0.25,0.75",
    "per_class": "per-class --actual animal --predicted guess",
}
VIEWS = """
CREATE VIEW by_region AS
    FROM cm_evaluate('predictions', label, pred, by := ['region'], confidence := 0.95, total := true);
CREATE VIEW recalls AS
    SELECT region, cm_recall(label, cm_predict(score, 0.5)) AS recall FROM predictions GROUP BY region;
CREATE VIEW animals AS FROM cm_average('predictions', animal, guess);
CREATE TABLE counts AS FROM by_region;
CREATE VIEW rolled_up AS FROM cm_from_counts('counts');
"""


def write(folder, scratch):
    predictions, database = scratch / "predictions.parquet", scratch / "macros.duckdb"
    pl.DataFrame(ROWS, COLUMNS, orient="row").write_parquet(predictions)
    for name, command in COMMANDS.items():
        outputs = [f"--out={folder / name}.{end}" for end in ("parquet", "csv", "json")]
        arguments = [*command.split(), predictions, "--by=region", *outputs]
        subprocess.run([sys.executable, "-m", "confmat_sql", *arguments], check=True)
    with duckdb.connect(database) as connection:
        connection.read_parquet(str(predictions)).create("predictions")
        cm.install(connection, persist=True)
        connection.execute(VIEWS)
    (folder / "macros.duckdb.gz").write_bytes(gzip.compress(database.read_bytes(), mtime=0))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        write(Path(sys.argv[1]), Path(temporary))
