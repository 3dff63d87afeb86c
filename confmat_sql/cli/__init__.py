"""The `confmat` command."""

from confmat_sql.cli.app import main as main
