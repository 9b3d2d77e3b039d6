"""Standardised features, and the linear terms that coefficients on them make."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from early_warning.model.additive import AdditiveScore, LinearTerm

# A linear term goes flat this many standard deviations from the mean.
REACH = 5
# On the clock: the start of term, either side of the end of its first third, and its end.
KNOTS = tuple(np.sqrt([0, 0.25, 0.42, 1]).tolist())


@dataclass(frozen=True)
class Standard:
    centre: np.ndarray
    spread: np.ndarray
    has_gaps: np.ndarray

    @classmethod
    def of(cls, values: np.ndarray) -> Self:
        # In one memory order, so that the same values always give the same last bits.
        values = np.asfortranarray(values)
        spread = np.nanstd(values, axis=0)
        spread[spread == 0] = 1
        return cls(np.nanmean(values, axis=0), spread, np.isnan(values).any(axis=0))

    def design(self, values: np.ndarray) -> np.ndarray:
        """Each feature in standard deviations, then a column for each that can be missing."""
        is_missing = np.isnan(values)
        standard = np.where(is_missing, 0, (values - self.centre) / self.spread)
        return np.hstack([standard.clip(-REACH, REACH), is_missing[:, self.has_gaps]])

    def score(self, intercept: float, slopes: np.ndarray, clock: int | None) -> AdditiveScore:
        """`slopes` has a row for each column of the design, and with a clock, a column a knot."""
        weights, if_missing = slopes[: len(self.centre)], np.zeros_like(slopes[: len(self.centre)])
        if_missing[self.has_gaps] = slopes[len(self.centre) :]
        lines = zip(self.centre.tolist(), self.spread.tolist(), weights, if_missing, strict=True)
        terms = [
            LinearTerm(feature, centre, REACH * spread, (weight / spread).tolist(), gap.tolist())
            for feature, (centre, spread, weight, gap) in enumerate(lines)
        ]
        return AdditiveScore(intercept, terms=terms, clock=clock, knots=KNOTS)
