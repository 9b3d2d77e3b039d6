"""From rows of features to the matrix that a model reads."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

SIGNAL = "signal:"
PROGRAMME = "programme:"
# The share of the term that has passed. Models read it through `clock`.
ELAPSED = "term_elapsed"
STOPPED = "is_stopped"


def with_signals(rows: pd.DataFrame, signals: pd.DataFrame) -> pd.DataFrame:
    """Add the institution's own signals, which arrive as rows, as columns named `signal:...`."""
    wide = signals[signals["point_key"].isin(rows["point_key"])].pivot(
        index="point_key", columns="feature", values="feature_value"
    )
    return rows.join(wide.add_prefix(SIGNAL), on="point_key")


def feature_families(declared: list[dict[str, Any]], rows: pd.DataFrame) -> dict[str, str]:
    """Every feature's family, in a fixed order."""
    signals = sorted(name for name in rows.columns if name.startswith(SIGNAL))
    return {
        **{feature["name"]: feature["family"] for feature in declared},
        **dict.fromkeys(signals, "signals"),
    }


def clock(rows: pd.DataFrame) -> np.ndarray:
    """The root of the share of term elapsed, since evidence builds up fastest at the start."""
    return np.asarray(np.sqrt(rows[ELAPSED].to_numpy(np.float32)), float)


def matrix(rows: pd.DataFrame, features: Sequence[str]) -> np.ndarray:
    """Values at 32-bit precision, as scikit-learn's trees see them. A lost signal is missing."""
    values = np.full((len(rows), len(features)), np.nan, order="F")
    for place, name in enumerate(features):
        if name.startswith(PROGRAMME):
            values[:, place] = rows["programme_id"] == name.removeprefix(PROGRAMME)
        elif name == ELAPSED:
            values[:, place] = clock(rows)
        elif name in rows:
            values[:, place] = rows[name].to_numpy(np.float32)
    return values


def varies(values: np.ndarray) -> np.ndarray:
    """Which columns are neither empty nor constant. Being missing counts as a value."""
    same_as_first = (values == values[:1]) | (np.isnan(values) & np.isnan(values[:1]))
    return np.asarray(~same_as_first.all(axis=0))
