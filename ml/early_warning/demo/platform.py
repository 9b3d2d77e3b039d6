"""What the simulated learning platform records."""

import numpy as np
import pandas as pd
import pyarrow as pa
from scipy.special import expit

from early_warning.demo.catalogue import TERM_DAYS, days

OUTAGE_TERM, OUTAGE_DAYS = "2023-autumn", slice(34, 56)
UNLOGGED_MODULE = "NUR301"  # A clinical placement, which never uses the platform.


def submissions(
    random: np.random.Generator, enrolments: pd.DataFrame, assessments: pd.DataFrame
) -> pd.DataFrame:
    rows = enrolments.reset_index(names="enrolment").merge(assessments, on=["module_id", "term_id"])
    count = len(rows)
    is_quiz = rows["kind"] == "quiz"
    day = rows["due_day"] + np.floor(random.normal(-1.5 - 0.4 * rows["effort"], 2.5))
    share = 0.7 + 0.06 * rows["skill"] + 0.02 * rows["effort"] + random.normal(0, 0.14, count)
    submitted_at = rows["starts_on"] + days(day) + _time_of_day(random, count)
    seconds = random.lognormal(6.8 + 0.08 * rows["effort"], 0.5).round()
    handed_in = (
        (random.random(count) < expit(2.9 + 0.7 * rows["effort"]))
        & (day >= rows["joined_day"])
        & ~(day >= rows["left_day"])
    )
    attempts: pd.DataFrame = rows[["enrolment", "assessment_id", "student_id"]].assign(
        day=day.astype(int),
        submitted_at=submitted_at,
        marked_at=(submitted_at + days(random.integers(5, 19, count))).mask(is_quiz),
        score=(share.clip(0, 1) * rows["max_score"]).round(),
        seconds_spent=np.where(is_quiz, seconds, np.nan),
    )[handed_in]
    return attempts


def activity(
    random: np.random.Generator, enrolments: pd.DataFrame, submissions: pd.DataFrame
) -> pa.Table:
    """A login on each active day, and on most of them some reading or a forum visit."""
    who, day = np.nonzero(_active_days(random, enrolments, submissions))
    zeal = np.exp(0.25 * enrolments["effort"].to_numpy()[who])
    began = enrolments["starts_on"].to_numpy()[who] + days(day) + _time_of_day(random, len(who))
    ids = pa.Table.from_pandas(enrolments[["student_id", "module_id", "term_id"]])
    parts = []
    for kind, mean_events in (("login", None), ("resource_view", 1.2), ("forum", 0.1)):
        events = random.poisson(mean_events * zeal) if mean_events else np.ones(len(who), int)
        kept = np.flatnonzero(events)
        columns = {
            **{name: ids[name].take(who[kept]) for name in ids.column_names},
            "occurred_at": began[kept],
            "kind": pa.repeat(kind, len(kept)),
            "events": events[kept],
            "seconds_spent": (events[kept] * random.lognormal(5, 0.9, len(kept))).round(),
        }
        parts.append(pa.table(columns))
    return pa.concat_tables(parts)


def _active_days(
    random: np.random.Generator, enrolments: pd.DataFrame, submissions: pd.DataFrame
) -> np.ndarray:
    def column(name: str) -> np.ndarray:
        return enrolments[name].to_numpy()[:, None]

    day = np.arange(TERM_DAYS)
    habit = column("platform_use") + random.normal(0, 0.3, (len(enrolments), 1))
    chance = expit(-1.3 + habit + column("effort") * (0.6 + day / 250) - day / 200)
    active: np.ndarray = random.random(chance.shape) < np.where(column("is_offline"), 0.004, chance)
    # Even a student who works offline logs in to hand work in.
    active[submissions["enrolment"], submissions["day"]] = True
    active &= (day >= column("joined_day")) & ~(day >= column("left_day"))
    active[enrolments["term_id"] == OUTAGE_TERM, OUTAGE_DAYS] = False
    active[enrolments["module_id"] == UNLOGGED_MODULE] = False
    return active


def _time_of_day(random: np.random.Generator, count: int) -> np.ndarray:
    return random.integers(8 * 3600, 23 * 3600, count).astype("timedelta64[s]")
