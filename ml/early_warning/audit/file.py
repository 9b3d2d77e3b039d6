"""Audits a file of predictions."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import duckdb
import pandas as pd

from early_warning.audit.query import audit_relation
from early_warning.errors import EarlyWarningError
from early_warning.files import read_file
from early_warning.files.headers import key
from early_warning.files.problems import reading


def audit_file(
    path: Path,
    *,
    outcome: str,
    groups: Sequence[str],
    flag: str | None = None,
    score: str | None = None,
    student: str | None = None,
    **settings: Any,
) -> pd.DataFrame:
    """`audit_relation` for a file. Only the named columns are read."""
    # One column may have two roles, and its name two spellings.
    spellings = {key(name): name for name in [*groups, outcome, flag, score, student] if name}
    given = {"outcome": outcome, "flag": flag, "score": score, "student": student}
    roles: dict[str, Any] = {role: name and spellings[key(name)] for role, name in given.items()}
    types = {name: "number" if name == roles["score"] else "text" for name in spellings.values()}
    groups = [spellings[key(name)] for name in groups]
    with duckdb.connect() as connection:
        _load(connection, path, types)
        return audit_relation(connection, "file_rows", groups=groups, **roles, **settings)


def _load(connection: duckdb.DuckDBPyConnection, path: Path, types: dict[str, str]) -> None:
    with reading(path), read_file(path, types).sql_on(connection) as sql:
        connection.execute(f"create table file_rows as {sql}")
    problem = connection.execute(
        "select read_problem, read_problem_fix from file_rows "
        "where read_problem is not null limit 1"
    ).fetchone()
    if problem:
        raise EarlyWarningError(" ".join(problem))
