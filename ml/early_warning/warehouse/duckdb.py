"""Stores a Python model's result in DuckDB."""

import stat
from contextlib import suppress
from pathlib import Path

import duckdb
import pyarrow as pa

from early_warning.warehouse import FileQuery


def close_to_others(connection: duckdb.DuckDBPyConnection) -> None:
    """DuckDB creates its file and log readable by everyone. Their owner and group keep access."""
    own_file = "select path from duckdb_databases() where database_name = current_database()"
    [(database,)] = connection.execute(own_file).fetchall()
    for path in (Path(f"{database}"), Path(f"{database}.wal")):
        with suppress(FileNotFoundError, PermissionError):
            path.chmod(stat.S_IMODE(path.stat().st_mode) & ~stat.S_IRWXO)


def store(
    connection: duckdb.DuckDBPyConnection, result: pa.Table | FileQuery, *, name: str, as_view: bool
) -> None:
    """Replace the relation `name` in one statement, so that it is never half written."""
    if not isinstance(result, FileQuery):
        result = FileQuery("from model_result", {"model_result": result})
    if as_view and result.tables:
        # A view would outlive the rows that are only in memory.
        connection.execute(f"drop view if exists {name}")
    kind = "view" if as_view and not result.tables else "table"
    with result.sql_on(connection) as sql:
        connection.execute(f"create or replace {kind} {name} as {sql}")
