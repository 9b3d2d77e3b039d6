"""Users' text as DuckDB SQL."""

import glob
from collections.abc import Iterable
from pathlib import Path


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
    return "\nunion all by name\n".join(f"({select})" for select in selects)
