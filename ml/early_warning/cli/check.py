"""`ews check`: every problem in the inputs, and what they allow, without touching the warehouse."""

import shutil
import textwrap
from argparse import ArgumentParser, Namespace
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

import duckdb

from early_warning.cli import dbt_runner
from early_warning.cli.outlook import audit_outlook, modelling_outlook
from early_warning.model.spec import ModelSpec

SELECTION = ("--select", "+ews__input_problems +stg_ews__submissions", "--indirect-selection=empty")
HEADINGS = {"error": "Errors, which stop a build", "warning": "Warnings", "note": "Notes"}


def add_arguments(parser: ArgumentParser) -> None:
    dbt_runner.add_arguments(parser, with_target=False)


def run(options: Namespace) -> int:
    dbt_runner.require_source(options)
    return check(options)


def check(options: Namespace) -> int:
    if isinstance(model := dbt_runner.variables(options).get("ews_model"), dict):
        ModelSpec.from_setting(model)
    with _scratch_database(dbt_runner.home(options)) as database:
        if status := dbt_runner.run_dbt_apart(options, database, "build", *SELECTION):
            return status
        with duckdb.connect(database) as connection:
            connection.execute("set search_path = 'main,main_ews_internal'")
            return _describe(connection)


@contextmanager
def _scratch_database(home: Path) -> Iterator[Path]:
    """Always the same path, because dbt parses the project again whenever that changes."""
    folder = home / ".ews" / "scratch"
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True, exist_ok=True)
    try:
        yield folder / "check.duckdb"
    finally:
        shutil.rmtree(folder, ignore_errors=True)


def _describe(connection: duckdb.DuckDBPyConnection) -> int:
    problems = connection.sql(
        "select severity, input_name, example, rows_affected, fix from ews__input_problems"
        " order by input_name, example"
    ).fetchall()
    for severity, heading in HEADINGS.items():
        _section(heading, [_problem(*row[1:]) for row in problems if row[0] == severity])
    _section("What can be modelled", modelling_outlook(connection))
    _section("What can be audited", audit_outlook(connection))

    errors = sum(row[0] == "error" for row in problems)
    verdict = f"Errors to fix first: {errors}." if errors else "No errors. Next comes `ews build`."
    print(f"\n{verdict}")
    return int(errors > 0)


def _problem(input_name: str, example: str, rows: int, fix: str) -> str:
    return f"{input_name}: {example}{f' ({rows:,} rows)' if rows > 1 else ''} {fix}"


def _section(heading: str, items: Iterable[str]) -> None:
    if lines := list(items):
        print(f"\n{heading}")
        print(textwrap.indent("\n".join(lines), "- "))
