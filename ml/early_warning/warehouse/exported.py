"""Opens a folder of exports as views in an in-memory DuckDB."""

import glob
import json
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import duckdb

from early_warning.errors import EarlyWarningError
from early_warning.warehouse.exports import BUILD_FILE
from early_warning.warehouse.project import load_macros

Row = dict[str, Any]


@dataclass(frozen=True)
class Exports:
    connection: duckdb.DuckDBPyConnection
    build: Row

    def rows(self, sql: str, *parameters: object) -> list[Row]:
        result = self.connection.execute(sql, parameters)
        names = [column[0] for column in result.description]
        return [dict(zip(names, row, strict=True)) for row in result.fetchall()]


@contextmanager
def open_exports(folder: Path, tables: Sequence[str]) -> Iterator[Exports]:
    """Each table is a view without its `ews__` prefix. With no study, its findings are empty."""
    if not (folder / BUILD_FILE).is_file():
        raise EarlyWarningError(
            f"There are no exports in {folder}: it has no {BUILD_FILE}. "
            "Run `dbt build` first, or name the folder with --exports."
        )
    try:
        with duckdb.connect() as connection:
            for name in tables:
                _attach(connection, folder, name)
            if (folder / "ews__study_findings.parquet").exists():
                _attach(connection, folder, "study_findings")
            else:
                connection.execute(
                    "create table study_findings (experiment text, checkpoint text, verdict text)"
                )
            yield Exports(connection, json.loads((folder / BUILD_FILE).read_bytes()))
    except (duckdb.Error, json.JSONDecodeError) as error:
        raise EarlyWarningError(
            f"The exports in {folder} are incomplete or damaged: {str(error).splitlines()[0]} "
            "Run `dbt build` to write them again."
        ) from error


def _attach(connection: duckdb.DuckDBPyConnection, folder: Path, name: str) -> None:
    path = glob.escape(str(folder / f"ews__{name}.parquet"))
    rows = connection.read_parquet(path, hive_partitioning=False)
    if {"attribute", "group_value"} <= set(rows.columns):
        macros = load_macros("dialects", "labels")
        heading = macros.ews_attribute_label("attribute")
        value = macros.ews_value_label("attribute", "group_value")
        rows = rows.select(f"*, {heading} as attribute_label, {value} as value_label")
    rows.create_view(name)
