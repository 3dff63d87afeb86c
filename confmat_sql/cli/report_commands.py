"""`confmat report` and `confmat demo`."""

from typing import Any

import click

from confmat_sql.bundled import bundled_path
from confmat_sql.cli import options


@click.command()
@click.argument("source")
@options.combined(options.actual, options.prediction, options.classes, options.weights, options.by)
@options.ignore_case
@options.reading
def report(source: str, **given: Any) -> None:
    """The matrix, the six ratios and a table for each --by, from one scan."""
    from rich.console import Console

    from confmat_sql.reporting.building import build
    from confmat_sql.reporting.terminal import print_document

    engine = options.engine(source, given)
    groupings = options.groupings(engine, given)
    title = click.format_filename(source, shorten=True)
    print_document(build(engine, groupings, title, **given), Console())


@click.command()
@click.pass_context
def demo(context: click.Context) -> None:
    """Report on the bundled census table."""
    arguments = "--actual label --score score --threshold 0.5 --by relationship --by sex".split()
    source = str(bundled_path("data/census.parquet"))
    with report.make_context("report", [source, *arguments], context.parent) as inner:
        report.invoke(inner)
