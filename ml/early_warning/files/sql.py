"""Writes DuckDB SQL, keeping users' text as text."""

import glob
from collections.abc import Iterable
from functools import cache
from pathlib import Path

import duckdb


def new_database() -> duckdb.DuckDBPyConnection:
    """For looking into files. It never spills them to disk."""
    return duckdb.connect(config={"temp_directory": ""})


database = cache(new_database)


def literal(text: str | None) -> str:
    if text is None:
        return "null::varchar"
    return "'" + text.replace("'", "''").replace("\0", "") + "'"


def literals(texts: Iterable[str]) -> str:
    return "[" + ", ".join(map(literal, texts)) + "]"


def identifier(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def file_literal(path: Path) -> str:
    """DuckDB takes every path for a pattern, and a view is read from any folder."""
    return literal(glob.escape(str(path.absolute())))


def matches(text: str, pattern: str) -> str:
    return f"regexp_full_match({text}, {literal(pattern)})"


def let(name: str, value: str, body: str) -> str:
    """`body`, in which `name` stands for `value`, computed once."""
    return f"list_transform([{value}], lambda {name}: {body})[1]"


def stack(selects: list[str]) -> str:
    # In halves, because DuckDB limits how deeply a long chain of unions may nest.
    if len(selects) > 16:
        middle = len(selects) // 2
        selects = [f"from ({stack(half)})" for half in (selects[:middle], selects[middle:])]
    return "\nunion all by name\n".join(f"({select})" for select in selects)
