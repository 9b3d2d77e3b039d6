"""`ews erase`: removes one student from the history, the published tables and the exports."""

import argparse
import json

from early_warning.cli import dbt_runner


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("student_id", help="the student, as in the inputs")
    dbt_runner.add_arguments(parser)


def run(options: argparse.Namespace) -> int:
    student = json.dumps({"student_id": options.student_id})
    return dbt_runner.run_dbt(
        options, "run-operation", "early_warning.ews_erase_student", "--args", student
    ) or dbt_runner.run_dbt(options, "run", "--select", "int_ews__settings", "int_ews__exports")
