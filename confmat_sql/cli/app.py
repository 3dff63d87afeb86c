"""The command group, and how a run ends."""

from typing import Any

import click

from confmat_sql.cli.report_commands import demo, report
from confmat_sql.cli.table_commands import COMMANDS
from confmat_sql.errors import InputError
from confmat_sql.macros import macro_script


class BadInput(click.ClickException):
    exit_code = 2


class _Group(click.Group):
    def invoke(self, context: click.Context) -> Any:
        try:
            return super().invoke(context)
        except InputError as error:
            raise BadInput(str(error)) from None


@click.command()
@click.option("--temporary", is_flag=True, help="Print macros that last for one connection.")
def sql(temporary: bool) -> None:
    """Print the DuckDB macros, to .read in the DuckDB shell or any client."""
    click.echo(macro_script(temporary=temporary), nl=False)


@click.group(
    "confmat",
    cls=_Group,
    commands=[report, demo, sql, *COMMANDS],
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(package_name="confmat-sql")
def main() -> None:
    """Confusion matrices and their ratios by segment. Start with: confmat demo"""
