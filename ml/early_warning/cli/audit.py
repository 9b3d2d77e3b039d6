"""`ews audit`: the recall gaps in any classifier's output."""

import math
from argparse import ArgumentParser, Namespace
from pathlib import Path

from early_warning.audit.file import audit_file
from early_warning.audit.table import format_audit
from early_warning.errors import EarlyWarningError


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("file", type=Path, help="a CSV or Parquet file with one row per prediction")
    add("--outcome", required=True, metavar="COLUMN", help="what happened: true or 1 if at risk")
    add("--positive", metavar="VALUE", help="the outcome that means at risk, if it is a label")
    add("--flag", metavar="COLUMN", help="the classifier's decision: true or 1 if flagged")
    add("--flag-positive", metavar="VALUE", help="the flag that means flagged, if it is a label")
    add("--score", metavar="COLUMN", help="the classifier's score: higher is more at risk")
    add("--threshold", type=float, help="the lowest score that is flagged (0.5 for probabilities)")
    add("--group", required=True, action="extend", nargs="+", metavar="COLUMN", help="attributes")
    add("--student", metavar="COLUMN", help="an id, if one person can have several rows")
    add("--max-gap", type=float, default=0.05, help="the largest gap that passes (default 0.05)")
    add("--min-outcomes", type=int, default=100, help="at-risk outcomes to judge a group (100)")
    add("--min-cell-size", type=int, default=10, help="at-risk outcomes to show a group (10)")


def run(options: Namespace) -> int:
    _check(options)
    audit = audit_file(
        options.file,
        outcome=options.outcome,
        positive=options.positive,
        flag=options.flag,
        flag_positive=options.flag_positive,
        score=options.score,
        threshold=options.threshold,
        groups=options.group,
        student=options.student,
        max_recall_gap=options.max_gap,
        min_group_outcomes=options.min_outcomes,
        min_cell_size=options.min_cell_size,
    )
    print(format_audit(audit))
    statuses = set(audit["status"])
    return 1 if "fail" in statuses else 2 if "unjudged" in statuses else 0


def _check(options: Namespace) -> None:
    if options.flag is None and options.score is None:
        raise EarlyWarningError("Name the classifier's output with --flag or --score.")
    if options.flag is not None and options.threshold is not None:
        raise EarlyWarningError("--flag already says who is flagged. Leave out --threshold.")
    if options.flag is None and options.flag_positive is not None:
        raise EarlyWarningError("--flag-positive names a value of --flag. Give both, or neither.")
    if options.threshold is not None and not math.isfinite(options.threshold):
        raise EarlyWarningError(f"--threshold is {options.threshold}. Give a finite number.")
    if not 0 <= options.max_gap < 1:
        raise EarlyWarningError(
            f"--max-gap is {options.max_gap:g}. Give a share under 1: five points is 0.05."
        )
    if min(options.min_outcomes, options.min_cell_size) < 0:
        raise EarlyWarningError("--min-outcomes and --min-cell-size are counts. Give 0 or more.")
