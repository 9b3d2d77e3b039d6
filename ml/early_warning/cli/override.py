"""`ews override`: a named person accepts what blocks a model, until a date."""

import argparse
import json
from datetime import date
from pathlib import Path

from early_warning.cli import dbt_runner
from early_warning.cli.overrides_file import append_overrides, open_comparison, open_findings
from early_warning.errors import EarlyWarningError
from early_warning.warehouse.exports import BUILD_FILE


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--approved-by", required=True, metavar="NAME", help="who accepts it")
    parser.add_argument("--reason", required=True, metavar="TEXT", help="why that is right")
    parser.add_argument(
        "--expires-on", required=True, type=date.fromisoformat, metavar="YYYY-MM-DD"
    )
    parser.add_argument(
        "--version", nargs="+", default=[], help="default: the versions in use or proposed"
    )
    parser.add_argument("--exports", type=Path, metavar="DIR", help="the build's exports")
    parser.add_argument(
        "--file", type=Path, help="default: fairness_overrides.csv in the build's ews_data_dir"
    )
    dbt_runner.add_arguments(parser)


def run(options: argparse.Namespace) -> int:
    if not (options.approved_by.strip() and options.reason.strip()):
        raise EarlyWarningError("--approved-by and --reason cannot be blank.")
    exports = options.exports or dbt_runner.exports_folder(options)
    findings = open_findings(exports, expires_on=options.expires_on, versions=options.version)
    build = json.loads((exports / BUILD_FILE).read_text())
    if options.expires_on < date.fromisoformat(build["as_of_date"]):
        raise EarlyWarningError(
            f"--expires-on {options.expires_on} is before the build's date, {build['as_of_date']}."
        )
    if findings.empty:
        print("Nothing is blocked, so no override was written.")
        return 0
    if build["source"] == "project" and not options.file:
        raise EarlyWarningError("Name your project's fairness_overrides seed with --file.")

    path = options.file or Path(build["data_dir"] or ".").expanduser() / "fairness_overrides.csv"
    written = append_overrides(
        path,
        findings.assign(
            approved_by=options.approved_by, reason=options.reason, expires_on=options.expires_on
        ),
    )
    for line in open_comparison(exports, findings):
        print(line)
    for finding in findings.to_dict("records"):
        print(f"Accepted for {finding['model_version']}: {finding['message']}")
    print(f"Overrides added to {path}: {written}. They take effect at the next build.")
    return 0
