"""Times a night on a simulated university, and again with ten times the finished terms.

python benchmarks/nights.py
"""

import tempfile
from pathlib import Path

import pandas as pd
from measure import Measured, build, slowest_models

from early_warning.demo import simulate

TERMS = ["2025-spring", "2025-autumn", "2026-spring", "2026-autumn"]
DATES = ["starts_on", "ends_on", "enrolled_on", "withdrawn_on", "result_known_on", "due_on"]
DATES += ["submitted_at", "marked_at", "occurred_at"]


def university(copies: int) -> dict[str, pd.DataFrame]:
    """Three finished terms and a running one. Each further copy is the three again, earlier."""
    tables = {name: rows.to_pandas() for name, rows in simulate(intake=600, seed=0).items()}
    terms_of_work = tables["assessments"][["assessment_id", "term_id"]]
    tables["submissions"] = tables["submissions"].merge(terms_of_work)
    inputs = {}
    for name in ("terms", "enrolments", "students", "assessments", "submissions", "activity"):
        rows = tables[name]
        own = rows[rows["term_id"].isin(TERMS)] if "term_id" in rows else rows
        finished = own[own["term_id"] != TERMS[-1]] if "term_id" in own else own
        inputs[name] = pd.concat([own, *(earlier(finished, copy) for copy in range(1, copies))])
    inputs["submissions"] = inputs["submissions"].drop(columns="term_id")
    return inputs


def earlier(rows: pd.DataFrame, copy: int) -> pd.DataFrame:
    ids = rows.columns.intersection(["student_id", "term_id", "assessment_id"])
    dates = rows.columns.intersection(DATES)
    return rows.assign(
        **{name: f"{copy}-" + rows[name] for name in ids},
        **{name: rows[name] - pd.Timedelta(weeks=104 * copy) for name in dates},
    )


def night(folder: Path, copies: int) -> Measured:
    data, inputs = folder / "data", university(copies)
    (data / "activity").mkdir(parents=True)
    log = inputs.pop("activity")
    for name, rows in inputs.items():
        rows.to_parquet(data / f"{name}.parquet", index=False)
    days = log["occurred_at"].dt.strftime("%F")
    log[days < "2026-11-02"].to_parquet(data / "activity/earlier.parquet", index=False)
    settings = {"source": "files", "data_dir": str(data), "max_recall_gap": 1}
    build(folder, **settings, as_of_date="2026-11-02")
    log[days == "2026-11-02"].to_parquet(data / "activity/new_day.parquet", index=False)
    timed = build(folder, **settings, as_of_date="2026-11-03")
    print(f"{3 * copies} finished terms: {timed}\n  slowest: {slowest_models(folder)}", flush=True)
    return timed


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        few, many = night(Path(scratch, "few"), 1), night(Path(scratch, "many"), 10)
    print(f"{many.seconds / few.seconds:.2f}x the time")
