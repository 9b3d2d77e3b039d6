"""Writes overrides for the findings that block a model."""

import csv
import io
from datetime import date
from pathlib import Path

import pandas as pd

from early_warning.errors import EarlyWarningError
from early_warning.warehouse.exports import replacing

COLUMNS = ["model_version", "attribute", "group_value", "approved_by", "reason", "expires_on"]


def open_findings(exports: Path, *, expires_on: date, versions: list[str]) -> pd.DataFrame:
    """What blocks these versions, or else those in use or proposed, now or before `expires_on`."""
    if not (exports / "ews__gate_findings.parquet").is_file():
        raise EarlyWarningError(
            f"There are no exports in {exports}. Build first, or name them with --exports."
        )
    findings = pd.read_parquet(exports / "ews__gate_findings.parquet")
    standing = pd.read_parquet(exports / "ews__model_versions.parquet")
    if unknown := set(versions) - set(standing["model_version"]):
        raise EarlyWarningError(f"There is no version {min(unknown)}. See ews__model_versions.")
    is_current = standing["is_candidate"] | standing["is_serving"] | standing["is_pinned"]
    return findings[
        findings["model_version"].isin(versions or standing.loc[is_current, "model_version"])
        & findings["group_value"].notna()
        & ~(pd.to_datetime(findings["expires_on"]) >= pd.Timestamp(expires_on))
    ].sort_values(["model_version", "attribute", "group_value", "message"])


def open_comparison(exports: Path, findings: pd.DataFrame) -> list[str]:
    """Each blocked version in words, followed by the one that scores in its place."""
    rows = pd.read_parquet(exports / "ews__blocked_models.parquet")
    rows = rows[rows["blocked_version"].isin(findings["model_version"])]
    return rows.sort_values(["blocked_version", "standing"])["message"].tolist()


def append_overrides(path: Path, overrides: pd.DataFrame) -> int:
    """Add the rows that the file lacks, leaving the others as they are. Returns how many."""
    text = _existing_text(path)
    present = list(csv.reader(io.StringIO(text)))
    rows = [
        [*map(_as_text, row[:-1]), str(row[-1])]
        for row in overrides[COLUMNS].drop_duplicates().to_numpy().tolist()
    ]
    new_rows = [row for row in rows if row not in present]
    with replacing(path) as draft, draft.open("w", encoding="utf-8-sig", newline="") as file:
        file.write(text.rstrip("\n") + "\n")
        csv.writer(file, lineterminator="\n").writerows(new_rows)
    return len(new_rows)


def _existing_text(path: Path) -> str:
    header = ",".join(COLUMNS)
    if not path.parent.is_dir():
        raise EarlyWarningError(f"There is no folder {path.parent}. Name a file with --file.")
    if not path.exists():
        return header
    text = path.read_text(encoding="utf-8-sig", errors="replace")
    if text.partition("\n")[0] != header or "\N{REPLACEMENT CHARACTER}" in text:
        raise EarlyWarningError(
            f"{path} is not a UTF-8 file that starts {header}, so it was left alone."
            " Save it again as comma-separated UTF-8 with those columns, in that order."
        )
    return text


def _as_text(value: str) -> str:
    """A leading space keeps a spreadsheet from reading a formula or a date. The build trims it."""
    return value if value[:1].isalpha() else f" {value}"
