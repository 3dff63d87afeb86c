"""A file source with its reading options, and the paths that it stands for."""

import glob
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import KW_ONLY, dataclass
from pathlib import Path

import polars as pl

from confmat_sql.errors import InputError, listed, redacted, require_choice

EXTENSIONS = {
    "parquet": (".parquet", ".pq", ".parq"),
    "csv": (".csv", ".tsv", ".tab", ".txt"),
    "json": (".jsonl", ".ndjson", ".json"),
    "arrow": (".arrow", ".feather", ".ipc", ".arrows"),
    "xlsx": (".xlsx", ".xlsm"),
    "delta": (),
    "duckdb": (".duckdb", ".ddb", ".db"),
}


@dataclass(frozen=True)
class File:
    """A path, folder or glob with reading options. Where none is needed, the path alone will do.

    Args:
        format: One of the formats, where the extension does not tell.
        separator: A CSV's separator, where it is not detected.
        decimal: "." or ",", where a number such as 1,234 could be read both ways.
        encoding: A text file's encoding, where it is not UTF-8.
        sheet: A workbook's sheet, where several could be meant.
        table: A DuckDB database's table or view, where it has several.
    """

    path: str | os.PathLike[str]
    _: KW_ONLY
    format: str | None = None
    separator: str | None = None
    decimal: str | None = None
    encoding: str | None = None
    sheet: str | None = None
    table: str | None = None

    def __post_init__(self) -> None:
        if self.format is not None:
            require_choice("format", self.format, list(EXTENSIONS))
        if self.decimal is not None:
            require_choice("decimal mark", self.decimal, (".", ","))

    def __str__(self) -> str:
        return redacted(os.fspath(self.path))

    def __repr__(self) -> str:
        return f"File({str(self)!r})"

    @property
    def is_url(self) -> bool:
        return "://" in os.fspath(self.path)

    def locate(self) -> tuple[str, list[str]]:
        """The format, and the files to read."""
        path = os.path.expanduser(self.path)
        if self.is_url:
            # A cloud folder cannot be listed here, and is most often Parquet.
            return self.format or format_of(path.partition("?")[0]) or "parquet", [path]
        if os.path.isdir(os.path.join(path, "_delta_log")):
            return "delta", [path]
        if os.path.isdir(path):
            paths = [each for each in _visible_files(path) if self.format or format_of(each)]
        elif os.path.exists(path):
            paths = [path]
        else:
            matches = sorted(glob.glob(path, recursive=True))
            paths = [each for match in matches for each in _visible_files(match)]
        if not paths:
            raise InputError(f'There is no file to read at "{self}".\nFix: check the path.')
        formats = sorted({self.format or format_of(each) or "unknown" for each in paths})
        if len(formats) > 1:
            raise InputError(
                f'"{self}" holds files of several formats: {listed(formats)}.\n'
                'Fix: pick one with a glob, such as "folder/**/*.parquet".'
            )
        if formats == ["unknown"]:
            raise InputError(
                f'The name of "{self}" does not tell its format.\nFix: pass cm.File(path, '
                f"format=...) (--input-format), one of {', '.join(EXTENSIONS)}."
            )
        return formats[0], paths


def format_of(path: str) -> str | None:
    name = path.lower().removesuffix(".gz")
    return next((format_ for format_, ends in EXTENSIONS.items() if name.endswith(ends)), None)


@contextmanager
def reading(file: File, *errors: type[Exception]) -> Iterator[None]:
    """Turn a reader's failure into an InputError that names the file."""
    errors = (pl.exceptions.PolarsError, OSError, EOFError, UnicodeError, *errors)
    try:
        yield
    except InputError:
        raise
    except errors as error:
        cause = str(error).strip().split("\n\n")[0]
        if isinstance(error, UnicodeError) or re.search(r"(?i)utf-?(8|16)", cause):
            raise InputError(
                f'"{file}" is not text in the {file.encoding or "UTF-8"} encoding.\nFix: name its '
                'encoding, as in cm.File(path, encoding="cp1252") (--encoding cp1252, or utf-16).'
            ) from None
        raise InputError(f'"{file}" could not be read: {cause}') from None


def _visible_files(path: str) -> list[str]:
    """Names that start with . or _ are writers' bookkeeping, such as _SUCCESS and _temporary."""
    if not os.path.isdir(path):
        return [] if Path(path).name == "_SUCCESS" else [path]
    found = []
    for folder, folders, names in os.walk(path, followlinks=True):
        folders[:] = [name for name in folders if name[0] not in "._" or "=" in name]
        found += [os.path.join(folder, name) for name in names if name[0] not in "._~"]
    return sorted(found)
