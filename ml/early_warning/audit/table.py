"""The audit as text for a terminal. Nothing here shows a suppressed cell's figures."""

from typing import Any

import pandas as pd

COUNTS = {"members": "rows", "at_risk_outcomes": "at risk"}
SHARES = {
    "outcome_rate": "outcome",
    "flag_rate": "flagged",
    "at_risk_precision": "precision",
    "false_positive_rate": "false pos.",
    "calibration_gap": "calibration",
    "recall": "recall",
    "recall_gap": "gap",
}
HEADER = ["group", *COUNTS.values(), *SHARES.values(), "95% interval", "status"]


def format_audit(audit: pd.DataFrame) -> str:
    """A table for each attribute, then the notes that apply, and the verdict."""
    groups = audit[audit["status"] != "unjudged"].astype(dict.fromkeys(COUNTS, int))
    tables = [
        _aligned([[str(attribute), *HEADER[1:]], *map(_cells, rows.itertuples())])
        for attribute, rows in groups.groupby("attribute")
    ]
    doubts = audit.loc[audit["status"] == "unjudged", "message"]
    verdict = [f"NOT JUDGED {_printable(doubt)}" for doubt in doubts]
    verdict += [_failure(row) for row in groups[groups["status"] == "fail"].itertuples()]
    return "\n\n".join([*tables, "\n".join(_notes(groups)), "\n".join(verdict or [_pass(groups)])])


def _cells(row: Any) -> list[str]:
    figures = [
        *(f"{getattr(row, name):,}" for name in COUNTS),
        *(_points(getattr(row, name)) for name in SHARES),
        f"{_points(row.gap_low)} to {_points(row.gap_high)}",
    ]
    return [
        f"  {row.group_value}",
        *(["*"] * len(figures) if row.is_suppressed else figures),
        row.status,
    ]


def _points(share: float) -> str:
    return "-" if pd.isna(share) else f"{100 * share:z.1f}"


def _aligned(rows: list[list[str]]) -> str:
    rows = [[_printable(cell) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join(
        "  ".join([name.ljust(widths[0]), *map(str.rjust, figures, widths[1:]), status])
        for name, *figures, status in rows
    )


def _printable(text: str) -> str:
    """A file's line breaks and escape codes must not act on the terminal."""
    return "".join(letter if letter.isprintable() else repr(letter)[1:-1] for letter in text)


def _notes(audit: pd.DataFrame) -> list[str]:
    notes = ["Rates are percentages. The gap is everyone else's recall minus the group's."]
    if audit["is_suppressed"].any():
        notes.append("* Suppressed: a small group, or one that would give a small group away.")
    if (audit["group_value"] == "small groups").any():
        notes.append("small groups: the values that too few people have for them to be named.")
    if (audit["status"] == "too_small").any():
        notes.append(
            "too_small: the group, or everyone else, has too few at-risk outcomes to judge."
        )
    return notes


def _failure(row: Any) -> str:
    hidden = f"{row.attribute} = {row.group_value}: the gap is over the limit; figures suppressed."
    return "FAIL " + _printable(hidden if row.is_suppressed else row.message)


def _pass(audit: pd.DataFrame) -> str:
    judged = (audit["status"] == "pass").sum()
    return f"No failing gap. {judged} of {len(audit)} groups were large enough to judge."
