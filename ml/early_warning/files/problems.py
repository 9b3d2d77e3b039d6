"""What is wrong with a whole file or column."""

import csv
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from zipfile import BadZipFile

import duckdb

from early_warning.errors import EarlyWarningError


class FileError(EarlyWarningError):
    def __init__(self, problem: str, fix: str, *, column: str | None = None) -> None:
        super().__init__(f"{problem} {fix}")
        self.problem, self.fix, self.column = problem, fix, column


@contextmanager
def reading(path: Path) -> Iterator[None]:
    """Turn the libraries' complaints about a damaged file into a FileError."""
    try:
        yield
    # SyntaxError is the base of the XML parsers' errors.
    except (OSError, EOFError, SyntaxError, BadZipFile, csv.Error, zlib.error, duckdb.Error) as e:
        cause = str(e).partition("\n")[0].rstrip(".")
        raise FileError(
            f"{path.name} cannot be read: {cause}.",
            "Check that it is complete, has no password and is what its extension says, "
            "or save it again as CSV (UTF-8).",
        ) from e


def refuse_above(limit: int, size: int, what: str, fix: str) -> None:
    if size > limit:
        raise FileError(f"{what} is {size:,}, over the limit of {limit:,}.", fix)
