"""Turns a score into log-odds that mean what they say, on any day of term."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from early_warning.model.predictor import SHARED

# A score that points the wrong way on a few rows keeps its order; the gate judges its worth.
SMALLEST_SLOPE = 0.01


@dataclass(frozen=True)
class Calibration:
    """A line for each pool of programmes: Platt scaling.

    Each is a slope and an intercept on day 0, then how far the two move by the end of term.
    """

    lines: dict[str, list[float]]

    @classmethod
    def learn(
        cls, scores: np.ndarray, target: np.ndarray, pools: np.ndarray, clock: np.ndarray
    ) -> Self:
        lines = {SHARED: _fit_line(scores, target, clock)}
        if len(present := sorted(set(pools))) > 1:
            for pool in present:
                lines[pool] = _fit_line(*(each[pools == pool] for each in (scores, target, clock)))
        return cls(lines)

    @classmethod
    def from_data(cls, data: dict[str, dict[str, list[float]]]) -> Self:
        """Format 1's lines do not move."""
        return cls({pool: [*line, 0.0, 0.0][:4] for pool, line in data["lines"].items()})

    def lines_for(self, pools: np.ndarray, clock: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        lines = np.tile(self.lines[SHARED], (len(pools), 1))
        for pool, line in self.lines.items():
            if pool != SHARED:
                lines[pools == pool] = line
        slope, intercept = (lines[:, :2] + lines[:, 2:] * clock[:, None]).T
        return slope.clip(min=SMALLEST_SLOPE), intercept

    def log_odds(self, scores: np.ndarray, pools: np.ndarray, clock: np.ndarray) -> np.ndarray:
        slope, intercept = self.lines_for(pools, clock)
        return np.asarray(slope * scores + intercept)


def probability(log_odds: np.ndarray) -> np.ndarray:
    return np.asarray(0.5 + 0.5 * np.tanh(log_odds / 2))


def _fit_line(scores: np.ndarray, target: np.ndarray, clock: np.ndarray) -> list[float]:
    # Imported here because a nightly build only scores, and scikit-learn is slow to load.
    from sklearn.linear_model import LogisticRegression

    hits = int(target.sum())
    if 0 < hits < len(target):
        middle = float(clock.mean())
        design = np.column_stack([scores, scores * (clock - middle), clock - middle])
        fitted = LogisticRegression(solver="newton-cholesky").fit(design, target)
        slope, *moves = fitted.coef_[0].tolist()
        if slope > SMALLEST_SLOPE:
            intercept = fitted.intercept_.item()
            return [slope - moves[0] * middle, intercept - moves[1] * middle, *moves]
    return [SMALLEST_SLOPE, float(np.log((hits + 1) / (len(target) - hits + 1))), 0.0, 0.0]
