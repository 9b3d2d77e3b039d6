"""A DuckDB file in which `ews check` and `ews init` build, so that the warehouse is only read."""

import json
import os
import shutil
from argparse import Namespace
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

import duckdb

from early_warning.cli import dbt_runner
from early_warning.errors import EarlyWarningError
from early_warning.files.platforms import has_files
from early_warning.files.platforms.tables import layout
from early_warning.files.sql import file_literal, identifier, literal
from early_warning.warehouse.project import load_macros


@contextmanager
def scratch_database(options: Namespace) -> Iterator[tuple[Path, Namespace]]:
    """The file, with a copy of the platform's schema if it has one, and the options for dbt there.

    It always has the same path, because dbt parses the project again whenever that changes.
    """
    folder = dbt_runner.home(options) / ".ews" / "scratch"
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True, exist_ok=True)
    folder.chmod(0o700)
    database, given = folder / "check.duckdb", dbt_runner.variables(options)
    try:
        if schema := platform_schema(options):
            _copy_schema(options, given["ews_platform"], schema, database)
            given["ews_platform_schema"] = given["ews_platform"]
            options = Namespace(**{**vars(options), "vars": json.dumps(given, default=str)})
        yield database, options
    finally:
        shutil.rmtree(folder, ignore_errors=True)


def platform_schema(options: Namespace) -> str | None:
    """The schema that the platform would be read from, if there is a warehouse to hold it."""
    given = {"ews_data_dir": str(dbt_runner.home(options))} | dbt_runner.variables(options)
    settings = {name.removeprefix("ews_"): value for name, value in given.items()}
    if settings.get("platform") not in ("moodle", "canvas") or has_files(settings):
        return None
    if _target(options) == "duckdb" and not dbt_runner.database(options).exists():
        return None
    return str(settings.get("platform_schema") or settings["platform"])


def _target(options: Namespace) -> str:
    return getattr(options, "target", None) or os.environ.get("DBT_TARGET") or "duckdb"


def _copy_schema(options: Namespace, platform: str, schema: str, database: Path) -> None:
    target, schema = _target(options), schema.rpartition(".")[2]
    with duckdb.connect(database) as scratch:
        scratch.execute(f"create schema {platform}")
        if target == "duckdb":
            scratch.execute(f"attach {literal(str(dbt_runner.database(options)))} as w (read_only)")
            selects = _selects(platform, schema, lambda sql: scratch.sql(sql).fetchall(), "w")
            for name, select in selects.items():
                scratch.execute(f"create table {platform}.{identifier(name)} as {select}")
        elif target == "postgres":
            _copy_from_postgres(platform, schema, scratch, database.with_name("table.csv"))
        else:
            raise EarlyWarningError(
                f"This cannot read a schema on {target}. Run `dbt build --select"
                " +ews__input_problems`, and read that table and platform_ews__guesses."
            )


def _copy_from_postgres(platform: str, schema: str, scratch: Any, spool: Path) -> None:
    import psycopg2

    def fetch(sql: str) -> list[Any]:
        cursor.execute(sql)
        return list(cursor)

    try:
        with closing(psycopg2.connect(host=os.environ.get("PGHOST", "localhost"))) as connection:
            cursor = connection.cursor()
            cursor.execute("set timezone = 'UTC'; set datestyle = 'ISO'")
            for name, select in _selects(platform, schema, fetch, connection.info.dbname).items():
                with spool.open("wb") as file:
                    cursor.copy_expert(f"copy ({select}) to stdout (format csv, header)", file)
                scratch.execute(f"""
                    create table {platform}.{identifier(name)} as from read_csv(
                        {file_literal(spool)}, header = true, all_varchar = true,
                        delim = ',', quote = '"', escape = '"'
                    )
                """)
    except psycopg2.Error as error:
        raise EarlyWarningError(f"The schema {schema} cannot be read: {error}") from error


def _selects(
    platform: str, schema: str, fetch: Callable[[str], list[Any]], catalogue: str
) -> dict[str, str]:
    """For each table of the layout that is there, a query of the columns that are read."""
    found: dict[str, tuple[str, list[str]]] = {}
    for place, name, column in fetch(f"""
        select table_schema, table_name, column_name from information_schema.columns
        where table_catalog = {literal(catalogue)} and (table_schema = {literal(schema)}
            or (table_schema = {literal(f"{schema}_logs")} and table_name = 'web_logs'))
    """):
        path = ".".join(map(identifier, (catalogue, place, name)))
        found.setdefault(name, (path, []))[1].append(column)
    prefix = load_macros("platforms").ews_moodle_prefix(found) if platform == "moodle" else ""
    selects = {}
    for name, table in layout(platform).items():
        path, columns = found.get(prefix + name, ("", []))
        if wanted := [column for column in table.types if column in columns]:
            kept = (f"{table.redact.get(c, identifier(c))} as {identifier(c)}" for c in wanted)
            selects[prefix + name] = f"select {', '.join(kept)} from {path} where {table.rows}"
    return selects
