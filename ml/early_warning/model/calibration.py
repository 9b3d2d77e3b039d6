"""Turns a score into log-odds that mean what they say."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from early_warning.model.predictor import SHARED

# A score that points the wrong way on a few rows keeps its order; the gate judges its worth.
SMALLEST_SLOPE = 0.01


@dataclass(frozen=True)
class Calibration:
    """A line (slope, intercept) for each pool of programmes: Platt scaling."""

    lines: dict[str, tuple[float, float]]

    @classmethod
    def learn(cls, scores: np.ndarray, target: np.ndarray, pools: np.ndarray) -> Self:
        lines = {SHARED: _fit_line(scores, target)}
        if len(present := sorted(set(pools))) > 1:
            lines |= {
                pool: _fit_line(scores[pools == pool], target[pools == pool]) for pool in present
            }
        return cls(lines)

    def lines_for(self, pools: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        lines = np.tile(self.lines[SHARED], (len(pools), 1))
        for pool, line in self.lines.items():
            lines[pools == pool] = line
        return lines[:, 0], lines[:, 1]

    def log_odds(self, scores: np.ndarray, pools: np.ndarray) -> np.ndarray:
        slope, intercept = self.lines_for(pools)
        return np.asarray(slope * scores + intercept)


def probability(log_odds: np.ndarray) -> np.ndarray:
    return np.asarray(0.5 + 0.5 * np.tanh(log_odds / 2))


def _fit_line(scores: np.ndarray, target: np.ndarray) -> tuple[float, float]:
    # Imported here because a nightly build only scores, and scikit-learn is slow to load.
    from sklearn.linear_model import LogisticRegression

    hits = int(target.sum())
    if 0 < hits < len(target):
        fitted = LogisticRegression(solver="newton-cholesky").fit(scores[:, None], target)
        if (slope := fitted.coef_.item()) > SMALLEST_SLOPE:
            return slope, fitted.intercept_.item()
    return SMALLEST_SLOPE, float(np.log((hits + 1) / (len(target) - hits + 1)))
