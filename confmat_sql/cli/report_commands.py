"""`confmat report` and `confmat demo`."""

from typing import Any

import click

from confmat_sql.bundled import bundled_path
from confmat_sql.cli import options


@click.command()
@click.argument("source")
@options.combined(options.actual, options.prediction, options.classes, options.weights, options.by)
@options.reading
def report(source: str, **given: Any) -> None:
    """The matrix, the six ratios and a table for each --by, from one scan."""
    from rich.console import Console

    from confmat_sql.analyses.cells import count_cells
    from confmat_sql.reporting.terminal import print_document
    from confmat_sql.reporting.two_class import document
    from confmat_sql.tally.labels import Classes

    engine = options.engine(source, given)
    groupings = options.groupings(engine, given)
    keys = list(dict.fromkeys(key for keys in groupings for key in keys))
    classes = Classes(given.pop("positive"), given.pop("negative"), given.pop("other"))
    cells = count_cells(engine, by=keys, classes=classes, **given)
    print_document(
        document(cells, groupings, click.format_filename(source, shorten=True)), Console()
    )


@click.command()
@click.pass_context
def demo(context: click.Context) -> None:
    """Report on the bundled census table."""
    arguments = "--actual label --score score --threshold 0.5 --by relationship --by sex".split()
    source = str(bundled_path("data/census.parquet"))
    with report.make_context("report", [source, *arguments], context.parent) as inner:
        report.invoke(inner)
