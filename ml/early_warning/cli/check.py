"""`ews check`: every problem in the inputs, and what they allow, without touching the warehouse."""

import textwrap
from argparse import ArgumentParser, Namespace
from collections.abc import Iterable
from pathlib import Path

import duckdb

from early_warning.cli import dbt_runner
from early_warning.cli.scratch import scratch_database
from early_warning.model.spec import ModelSpec

OUTLOOKS = {
    "ews_modelling_outlook": "What can be modelled",
    "ews_audit_outlook": "What can be audited",
}
HEADINGS = {"error": "Errors, which stop a build", "warning": "Warnings", "note": "Notes"}
SHOWN = 20
MATCHED = """
    select
        enrolments.term_id, count(distinct places.course_id),
        count(distinct enrolments.module_id) filter (places.course_id is not null),
        count(distinct enrolments.module_id),
        count(distinct enrolment_key) filter (places.course_id is not null),
        count(distinct enrolment_key)
    from main_ews_internal.stg_ews__enrolments as enrolments
    left join main_ews_internal.platform_ews__places as places
        on lower(enrolments.student_id) = lower(places.student_id)
        and lower(enrolments.module_id) = lower(places.module_id)
        and lower(enrolments.term_id) = lower(places.term_id)
    group by enrolments.term_id, enrolments.starts_on
    qualify sum(count(places.course_id)) over (order by enrolments.starts_on) > 0
    order by enrolments.starts_on, enrolments.term_id
"""
USED = """
    select coalesce(sum(events) filter (fate = 'used'), 0), coalesce(sum(events), 0)
    from main_ews_internal.platform_ews__tally
"""
UNMATCHED = """
    select distinct course_id, name, fate = 'no_enrolment', people
    from main_ews_internal.platform_ews__tally
    left join main_ews_internal.platform_ews__guesses using (course_id)
    where fate in ('no_course', 'no_enrolment')
    order by people desc, course_id
"""


def add_arguments(parser: ArgumentParser) -> None:
    dbt_runner.add_arguments(parser)


def run(options: Namespace) -> int:
    dbt_runner.require_source(options)
    return check(options)


def check(options: Namespace) -> int:
    if isinstance(model := dbt_runner.variables(options).get("ews_model"), dict):
        ModelSpec.from_setting(model)
    with scratch_database(options) as (database, options):
        needed = [f"+{name}" for name in ("ews__input_problems", *OUTLOOKS)]
        for command, selection in (("build", needed), ("compile", OUTLOOKS)):
            words = [command, "--indirect-selection=empty", "--select", *selection]
            if status := dbt_runner.run_dbt(options, *words, apart=database):
                return status
        compiled = dbt_runner.work_folder(options, database) / "target/compiled/early_warning"
        with duckdb.connect(database) as connection:
            if dbt_runner.variables(options).get("ews_platform"):
                _describe_matches(connection)
            return _describe(connection, compiled / "analyses")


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


def _describe_matches(connection: duckdb.DuckDBPyConnection) -> None:
    lines = [
        f"{term}: {modules:,} of {taught:,} modules and {placed:,} of {enrolled:,} enrolments,"
        f" in {courses:,} course{'s' * (courses != 1)}."
        for term, courses, modules, taught, placed, enrolled in connection.sql(MATCHED).fetchall()
    ]
    [(used, events)] = connection.sql(USED).fetchall()
    lines.append(f"{used:,} of {events:,} events are students'. The rest are counted below.")
    _section("What matched on the platform", lines)
    unmatched = [
        f"Course {course}{f' ({name})' if name not in (None, course) else ''}: "
        + (
            f"no enrolment on its module for {people:,} of its users."
            if has_use
            else "no module or term."
        )
        for course, name, has_use, people in connection.sql(UNMATCHED).fetchall()
    ]
    more = [f"And {len(unmatched) - SHOWN:,} smaller ones."] * (len(unmatched) > SHOWN)
    _section("What did not match", unmatched[:SHOWN] + more)


def _problem(input_name: str, example: str, rows: int, fix: str) -> str:
    return f"{input_name}: {example}{f' ({rows:,} rows)' if rows > 1 else ''} {fix}"


def _section(heading: str, items: Iterable[str]) -> None:
    if lines := list(items):
        print(f"\n{heading}")
        print(textwrap.indent("\n".join(lines), "- "))
