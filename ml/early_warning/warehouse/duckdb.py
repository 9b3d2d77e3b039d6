"""Stores a Python model's result in DuckDB."""

import duckdb
import pyarrow as pa

from early_warning.warehouse import FileQuery


def store(
    connection: duckdb.DuckDBPyConnection, result: pa.Table | FileQuery, *, name: str, as_view: bool
) -> None:
    """Replace the relation `name` in one statement, so that it is never half written."""
    if isinstance(result, FileQuery):
        kind = "view" if as_view else "table"
        connection.execute(f"create or replace {kind} {name} as {result.sql}")
    else:
        connection.register("model_result", result)
        connection.execute(f"create or replace table {name} as select * from model_result")
        connection.unregister("model_result")
