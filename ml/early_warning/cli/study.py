"""`ews study`: the experiments that justify a model, and the settings that they choose."""

import signal
import textwrap
from argparse import ArgumentParser, Namespace
from itertools import groupby

import pyarrow.parquet as pq

from early_warning.cli import dbt_runner
from early_warning.study.records import SETTINGS_FILE


def add_arguments(parser: ArgumentParser) -> None:
    dbt_runner.add_arguments(parser)


def run(options: Namespace) -> int:
    dbt_runner.require_source(options)
    exports = dbt_runner.exports_folder(options)
    # After Ctrl-C dbt would wait for the whole study. Stopping dead loses only the current fit.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    selection = ("--select", "+tag:ews_study", "--exclude-resource-type", "test")
    if status := dbt_runner.run_dbt(options, "build", *selection):
        return status

    findings = pq.read_table(exports / "ews__study_findings.parquet").sort_by("place").to_pylist()
    for experiment, rows in groupby(findings, key=lambda row: row["experiment"]):
        print(f"\n{experiment}")
        for row in rows:
            line = f"{row['checkpoint']}: {row['verdict']}"
            print(textwrap.fill(line, 100, initial_indent="  ", subsequent_indent="    "))
    print(f"\nThe figures are in {exports / 'ews__study_results.parquet'}.")
    print(f"Review the chosen settings in {exports / SETTINGS_FILE}.")
    return 0
