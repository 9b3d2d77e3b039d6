"""`ews erase`: removes one student from every table, history included, and from the exports."""

import argparse
import json

from early_warning.cli import dbt_runner


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("student_id", help="the student, as in the inputs")
    dbt_runner.add_arguments(parser)


def run(options: argparse.Namespace) -> int:
    student = json.dumps({"student_id": options.student_id})
    erase = ["run-operation", "early_warning.ews_erase_student", "--args", student]
    export = ["run", "--select", "int_ews__settings", "int_ews__exports"]
    for words in (erase, export):
        # dbt's log and results would keep the id.
        if status := dbt_runner.run_dbt(
            options, *words, "--log-level-file=none", "--no-write-json"
        ):
            return status
    return 0
