"""How a Python model's result reaches each engine."""

from dataclasses import dataclass


@dataclass(frozen=True)
class FileQuery:
    """A DuckDB query over files, left unrun so that the engine can stream or scan it in place."""

    sql: str
