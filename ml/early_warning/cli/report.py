"""`ews report`: the last build as one HTML page."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from early_warning.cli import dbt_runner
from early_warning.report import write_report


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--exports",
        type=Path,
        metavar="DIR",
        help=f"the build's Parquet exports (default: ews_export_dir in {dbt_runner.SETTINGS_FILE}, "
        "or else the folder beside the EWS_DATABASE file)",
    )
    parser.add_argument(
        "--output",
        type=Path,
        default=Path("report.html"),
        metavar="FILE",
        help="the page to write (default: %(default)s)",
    )
    parser.set_defaults(settings=None, vars="{}")


def run(options: Namespace) -> int:
    write_report(options.exports or dbt_runner.exports_folder(options), options.output)
    print(f"Wrote {options.output}")
    return 0
