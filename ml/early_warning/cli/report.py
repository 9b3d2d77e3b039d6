"""`ews report`: the last build as one HTML page."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from early_warning.cli import dbt_runner
from early_warning.report import write_report


def add_arguments(parser: ArgumentParser) -> None:
    dbt_runner.add_exports_arguments(parser)
    parser.add_argument(
        "--output",
        type=Path,
        default=Path("report.html"),
        metavar="FILE",
        help="the page to write (default: %(default)s)",
    )


def run(options: Namespace) -> int:
    write_report(options.exports or dbt_runner.exports_folder(options), options.output)
    print(f"Wrote {options.output}")
    return 0
