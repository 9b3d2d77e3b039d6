"""The edge to dbt and the engines: how rows reach a Python model, and how its result is stored."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Any


@dataclass(frozen=True)
class FileQuery:
    """A DuckDB query over files, left unrun so that the engine can stream or scan it in place."""

    sql: str
    # Arrow tables by their names in `sql`: the files that were read into memory.
    tables: dict[str, Any] = field(default_factory=dict)

    @contextmanager
    def sql_on(self, connection: Any) -> Iterator[str]:
        """The SQL, for as long as this DuckDB connection can run it."""
        for name, table in self.tables.items():
            connection.register(name, table)
        yield self.sql
        for name in self.tables:
            connection.unregister(name)


def without_rows(model: Callable[..., Any]) -> Callable[..., Any]:
    """A Python model as `--empty` should run it. dbt would have it load every record."""

    def columns_only(*arguments: Any) -> Any:
        result = model(*arguments)
        if isinstance(result, FileQuery):
            return replace(result, sql=f"from ({result.sql}) limit 0")
        return result.slice(0, 0)

    return columns_only
