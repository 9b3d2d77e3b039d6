"""An opened file, whatever its format."""

import gzip
from dataclasses import dataclass, field
from pathlib import Path
from typing import IO, Any, cast
from uuid import uuid4

import pyarrow as pa

from early_warning.files.problems import refuse_above
from early_warning.files.sql import database
from early_warning.warehouse import FileQuery

MAX_HELD_BYTES = 1_000_000_000
TOO_LARGE_FIX = "Split it, or save it as Parquet, or as CSV (UTF-8) with one row to a line."


@dataclass(frozen=True)
class Grid:
    """`rows` selects the filled rows as `line`, `is_ragged` and the cells c0, c1 and so on."""

    header: list[str]
    rows: FileQuery
    # Only text has one. Other formats have numbered rows, and write true numbers with a point.
    delimiter: str | None = None
    # Whether it is known that no cell has anything to trim or unwrap.
    is_tidy: bool = False
    # DuckDB's type for each cell that is not text, by position.
    stored_types: dict[int, str] = field(default_factory=dict)

    def fetch(self, select: str) -> list[tuple[Any, ...]]:
        """The result of a query on the table `grid`."""
        with database().cursor() as connection, self.rows.sql_on(connection) as sql:
            return connection.execute(f"with grid as not materialized ({sql}) {select}").fetchall()


def held(table: pa.Table) -> FileQuery:
    name = f"file_{uuid4().hex}"
    return FileQuery(f"from {name}", {name: table})


def open_bytes(path: Path) -> IO[bytes]:
    return cast(IO[bytes], gzip.open(path)) if path.suffix.lower() == ".gz" else path.open("rb")


def read_bytes(path: Path, label: str) -> bytes:
    with open_bytes(path) as file:
        content = file.read(MAX_HELD_BYTES + 1)
    refuse_above(MAX_HELD_BYTES, len(content), f"The size of {label}, in bytes,", TOO_LARGE_FIX)
    return content
