"""Inputs for tests: the simulated university as files, and the real data sets if present."""

import subprocess
import sys

import numpy as np
import pandas as pd
import pytest

from early_warning.demo import simulate
from support.warehouse import REPOSITORY

SHARED = REPOSITORY.parent / "shared"
DEMO_AS_OF = "2026-11-02"
# A name that would break any SQL or Jinja that it leaked into.
REMOTE = "St Mary's {{ remote }}"

needs_real_data = pytest.mark.skipif(
    not (SHARED / "data").is_dir(), reason="the real data sets are not in ../shared/data"
)


def university(intake=60, seed=0):
    """The demo's inputs as DataFrames, for a test to edit."""
    return {name: table.to_pandas() for name, table in simulate(intake=intake, seed=seed).items()}


def write_inputs(folder, inputs):
    """Save inputs as Parquet, and return the settings that read them."""
    folder.mkdir(parents=True, exist_ok=True)
    for name, frame in inputs.items():
        frame.to_parquet(folder / f"{name}.parquet", index=False)
    return {"source": "files", "data_dir": str(folder)}


def write_oulad(folder):
    """Save the publisher's seven files, and return the settings that read them."""
    subprocess.run([sys.executable, SHARED / "tools" / "oulad_csv.py", folder], check=True)
    return {"source": "oulad", "data_dir": str(folder)}


def small_settings(folder, inputs):
    """A quick model on files. Groups this small differ by chance, so the limit is wide."""
    return {
        **write_inputs(folder, inputs),
        "as_of_date": DEMO_AS_OF,
        "folds": 1,
        "model": {"trees": 20, "max_depth": 3},
        "remedies": [],
        "max_recall_gap": 0.2,
        "min_group_outcomes": 30,
        "expected_attributes": ["campus"],
    }


def two_campuses(overlooked_in=()):
    """A university where, in the given terms, the remote campus's best students do worst."""
    inputs = university(intake=120)
    ids = inputs["students"]["student_id"]
    is_remote = ids.index % 3 == 0
    inputs["students"] = pd.DataFrame(
        {"student_id": ids, "campus": np.where(is_remote, REMOTE, "city")}
    )
    enrolments = inputs["enrolments"]
    rows = enrolments["student_id"].isin(ids[is_remote]) & enrolments["term_id"].isin(overlooked_in)
    enrolments.loc[rows, "final_mark"] = (138 - enrolments["final_mark"]).clip(0, 100)
    return inputs
