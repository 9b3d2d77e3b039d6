"""Drafts courses.csv from the platform's own names and dates."""

import csv
import io
from argparse import Namespace
from pathlib import Path

import duckdb

from early_warning.cli import dbt_runner
from early_warning.cli.scratch import scratch_database
from early_warning.files import discovery

HEADER = "course_id,module_id,term_id,platform_name,platform_start"
GUESSES = """
    select course_id, module_id, term_id, name, starts_on
    from main_ews_internal.platform_ews__guesses
    order by module_id is null, starts_on, name, course_id, term_id, module_id
"""


def draft(options: Namespace) -> int:
    """Add a row for each course that is not listed yet. No row that is there is changed."""
    with scratch_database(options) as (database, there):
        words = ["build", "--indirect-selection=empty", "--select", "+platform_ews__guesses"]
        if status := dbt_runner.run_dbt(there, *words, apart=database):
            return status
        with duckdb.connect(database) as connection:
            rows = connection.sql(GUESSES).fetchall()
    if not rows:
        print("No new course was found. If you expected one, `ews check` says why.")
        return 0

    folder = Path(dbt_runner.variables(options).get("ews_data_dir") or dbt_runner.home(options))
    path, text = folder / "courses.csv", io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(
        [*row[:3], _as_text(row[3]), row[4]] for row in rows
    )
    others = [
        each for each in discovery.find_files(folder, "courses", must_exist=False) if each != path
    ]
    lines = path.read_bytes().removeprefix(b"\xef\xbb\xbf").splitlines() if path.exists() else []
    if others or (lines[1:] and lines[0] != HEADER.encode()):
        print(f"Your list of courses has a layout of its own. Add these to it:\n{HEADER}")
        print(text.getvalue())
        return 0
    path.write_bytes(b"\n".join([HEADER.encode(), *lines[1:], text.getvalue().encode()]))
    courses, blank = len({row[0] for row in rows}), sum(row[1] is None for row in rows)
    print(
        f"Added {courses:,} courses to {path}, {blank:,} of them with no module or term. Check the"
        " guesses, fill in the blanks that matter, and run `ews check`."
    )
    return 0


def _as_text(name: str) -> str:
    """Teachers name courses, and a spreadsheet would run a name that looks like a formula."""
    return f"'{name}" if name.startswith(("=", "+", "-", "@")) else name
