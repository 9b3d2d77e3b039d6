"""Simulated examples for testing the Python layer without dbt."""

import numpy as np
import pandas as pd

from early_warning.model.spec import ModelSpec, TrainingSettings
from early_warning.training.examples import Examples

FAMILIES = {"grade": "history", "effort": "engagement", "is_record_too_thin": "engagement"}
DAYS = (5, 15, 30, 55, 90)
TODAY = pd.Timestamp("2030-01-01")


def examples(*, terms=4, students=1500, offline_share=0.0, seed=0, days=(0,)):
    """Yearly terms in which effort decides most, and an offline student's effort is not seen.

    With several `days`, each student has a row for each, and effort shows more as the term goes on.
    """
    random = np.random.default_rng(seed)
    count = terms * students
    year = 2020 + np.arange(count) % terms
    grade, effort = random.normal(size=(2, count))
    mark = 0.4 * grade + effort + random.normal(0, 0.3, count)
    is_offline = random.random(count) < offline_share
    starts_on = pd.to_datetime(year.astype(str))
    rows = pd.DataFrame(
        {
            "point_key": random.integers(2**60, size=count),
            "student_key": np.arange(count),
            "enrolment_key": np.arange(count),
            "module_id": "module",
            "term_id": year.astype(str),
            "programme_id": random.choice(["art", "law"], count),
            "study_mode": "day",
            "starts_on": starts_on,
            "known_on": starts_on + pd.Timedelta(days=200),
            "finished_on": starts_on + pd.Timedelta(days=200),
            "superseded_on": pd.Series(pd.NaT, range(count), dtype=starts_on.dtype),
            "is_fold": year > 2020,
            "own_events": 10.0,
            "lot": np.arange(count),
            "is_in_population": True,
            "band": np.select([mark < -0.8, mark > 0.8], ["at_risk", "high"], "middle"),
            "grade": grade,
            "effort": np.where(is_offline, np.nan, effort),
            "is_record_too_thin": is_offline.astype(float),
        }
    )
    each_day = [
        rows.assign(
            point_key=rows["point_key"] + day,
            term_day=day,
            term_elapsed=day / 100,
            cutoff_date=starts_on + pd.Timedelta(days=day),
            effort=rows["effort"] + random.normal(0, 1.5 - day / 100, count)
            if day
            else rows["effort"],
        )
        for day in days
    ]
    return Examples(pd.concat(each_day, ignore_index=True), FAMILIES)


def training_settings(**changes):
    defaults = {
        "model": ModelSpec(family="logistic_regression"),
        "folds": 6,
        "max_training_rows": 30_000,
        "target_recall": 0.8,
        "threshold_groups": ("programme_id",),
        "remedies": (),
        "remedy_trigger_gap": 0.02,
        "max_precision_cost": 0.02,
    }
    return TrainingSettings(**{**defaults, **changes})


def offline_groups(simulated):
    """An attribute that says who studies offline."""
    students = simulated.rows.drop_duplicates("student_key")
    values = np.where(students["is_record_too_thin"] == 1, "yes", "no")
    return students[["student_key"]].assign(attribute="first_generation", group_value=values)
