"""`ews build`: `dbt build`, and then the report."""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from pathlib import Path

from early_warning.cli import dbt_runner
from early_warning.report import write_report
from early_warning.warehouse.exports import BUILD_FILE

REPORT_FILE = "report.html"


def add_arguments(parser: ArgumentParser) -> None:
    dbt_runner.add_arguments(parser)
    parser.add_argument(
        "--output", type=Path, metavar="FILE", help=f"default: {REPORT_FILE}, beside the settings"
    )


def run(options: Namespace) -> int:
    dbt_runner.require_source(options)
    exports = dbt_runner.exports_folder(options)
    return build_and_report(
        lambda: dbt_runner.run_dbt(options, "build"),
        exports=exports,
        output=options.output or dbt_runner.home(options) / REPORT_FILE,
    )


def build_and_report(build: Callable[[], int], *, exports: Path, output: Path) -> int:
    """A blocked model is reported. A build that stopped early leaves the last report as it was."""
    before = _written_at(exports)
    status = build()
    if _written_at(exports) != before:
        write_report(exports, output)
        print(f"The report is {output}.")
    return status


def _written_at(exports: Path) -> int | None:
    path = exports / BUILD_FILE
    return path.stat().st_mtime_ns if path.exists() else None
