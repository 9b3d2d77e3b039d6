"""`ews worklist`: the last build's list, as a workbook for each adviser."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from early_warning.cli import dbt_runner
from early_warning.workbooks import write_workbooks

FOLDER = "worklists"


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--adviser", metavar="ID", help="write only this adviser's workbook")
    dbt_runner.add_exports_arguments(parser)
    parser.add_argument(
        "--output", type=Path, metavar="DIR", help=f"default: {FOLDER}, beside the settings"
    )


def run(options: Namespace) -> int:
    lines = write_workbooks(
        options.exports or dbt_runner.exports_folder(options),
        options.output or dbt_runner.home(options) / FOLDER,
        adviser=options.adviser,
    )
    returning = "Save filled-in copies in a folder called contacts, beside your other files."
    print(*[*lines, returning] if lines else ["Nobody is on the worklist."], sep="\n")
    return 0
