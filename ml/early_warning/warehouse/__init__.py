"""The edge to dbt and the engines: how rows reach a Python model, and how its result is stored."""

from dataclasses import dataclass


@dataclass(frozen=True)
class FileQuery:
    """A DuckDB query over files, left unrun so that the engine can stream or scan it in place."""

    sql: str
