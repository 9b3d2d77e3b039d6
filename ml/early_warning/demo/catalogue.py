"""What the simulated university teaches, and when."""

from typing import Any

import numpy as np
import pandas as pd

TERM_DAYS = 104
_STARTS = {
    f"{year}-{season}": f"{year}-{day}"
    for year in range(2022, 2027)
    for season, day in (("spring", "01-24"), ("autumn", "09-05"))
}
TERMS = pd.DataFrame({"term_id": list(_STARTS), "starts_on": pd.to_datetime([*_STARTS.values()])})
TERMS["ends_on"] = TERMS["starts_on"] + pd.Timedelta(days=TERM_DAYS)

# Each programme draws on three subjects. Nursing shares none of them with the others.
SUBJECTS = {
    "business": ["MGT", "ECO", "STA"],
    "economics": ["ECO", "STA", "MAT"],
    "computing": ["CSC", "MAT", "STA"],
    "nursing": ["NUR", "ANA", "PHA"],
}
STAGES = 4

_WORK = pd.DataFrame(
    [
        ("quiz-1", "quiz", 16, 5.0, 20.0),
        ("essay-1", "assignment", 30, 15.0, 100.0),
        ("quiz-2", "quiz", 44, 5.0, 20.0),
        ("essay-2", "assignment", 72, 25.0, 100.0),
    ],
    columns=["label", "kind", "due_day", "weight", "max_score"],
)


def days(count: Any) -> Any:
    return pd.to_timedelta(count, unit="D")


def modules(random: np.random.Generator) -> pd.DataFrame:
    """One row per subject and stage, with its hidden difficulty and use of the platform."""
    subjects = sorted({subject for three in SUBJECTS.values() for subject in three})
    frame = pd.DataFrame(
        [(f"{name}{stage + 1}01", name, stage) for name in subjects for stage in range(STAGES)],
        columns=["module_id", "subject", "stage"],
    )
    return frame.assign(
        credits=random.choice([15.0, 20.0, 30.0], len(frame)),
        difficulty=random.normal(0, 0.25, len(frame)),
        platform_use=random.normal(0, 0.3, len(frame)),
    )


def assessments(modules: pd.DataFrame) -> pd.DataFrame:
    frame = modules[["module_id"]].merge(TERMS, how="cross").merge(_WORK, how="cross")
    return frame.assign(
        assessment_id=frame["module_id"] + "/" + frame["term_id"] + "/" + frame["label"],
        due_on=frame["starts_on"] + days(frame["due_day"]),
    ).drop(columns=["starts_on", "ends_on", "label"])
