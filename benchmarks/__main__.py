import importlib
import platform
import tempfile
from importlib.metadata import version
from pathlib import Path

import click
import polars as pl

from benchmarks import timing

GROUPS = (
    "counts",
    "sql",
    "imbalance",
    "scores",
    "commands",
    "warehouses",
    "slices",
    "shapes",
    "scale",
)


@click.command()
@click.argument("groups", nargs=-1, type=click.Choice(GROUPS))
@click.option("--quick", is_flag=True, help="Leave out the slowest peers.")
def main(groups: tuple[str, ...], quick: bool) -> None:
    """Print Markdown tables of our speed against each peer. Answers are compared first."""
    timing.is_quick = quick
    print(
        f"{pl.thread_pool_size()} threads, {platform.machine()}, Python "
        f"{platform.python_version()}, Polars {version('polars')}, DuckDB {version('duckdb')}"
    )
    for group in groups or GROUPS:
        with tempfile.TemporaryDirectory() as folder:
            importlib.import_module(f"benchmarks.{group}").run(Path(folder))


main()
