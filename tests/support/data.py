"""Inputs for tests: the simulated university as files, and the real data sets if present."""

import subprocess
import sys

import pytest

from early_warning.demo import simulate
from support.warehouse import REPOSITORY

SHARED = REPOSITORY.parent / "shared"
DEMO_AS_OF = "2026-11-02"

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
