"""`ews check`: every problem in the inputs, and what they allow, without touching the warehouse."""

import shutil
import textwrap
from argparse import ArgumentParser, Namespace
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

import duckdb

from early_warning.cli import dbt_runner
from early_warning.model.spec import ModelSpec

OUTLOOKS = {
    "ews_modelling_outlook": "What can be modelled",
    "ews_audit_outlook": "What can be audited",
}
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
        needed = [f"+{name}" for name in ("ews__input_problems", *OUTLOOKS)]
        for command, selection in (("build", needed), ("compile", OUTLOOKS)):
            words = [command, "--indirect-selection=empty", "--select", *selection]
            if status := dbt_runner.run_dbt(options, *words, apart=database):
                return status
        compiled = dbt_runner.work_folder(options, database) / "target/compiled/early_warning"
        with duckdb.connect(database) as connection:
            return _describe(connection, compiled / "analyses")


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


def _describe(connection: duckdb.DuckDBPyConnection, analyses: Path) -> int:
    problems = connection.sql(
        "select severity, input_name, example, rows_affected, fix from ews__input_problems"
        " order by input_name, example"
    ).fetchall()
    for severity, heading in HEADINGS.items():
        _section(heading, [_problem(*row[1:]) for row in problems if row[0] == severity])
    for name, heading in OUTLOOKS.items():
        lines = connection.sql((analyses / f"{name}.sql").read_text(encoding="utf-8")).fetchall()
        _section(heading, [line for (line,) in lines])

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
