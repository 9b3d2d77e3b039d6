"""How much a record is like those of a group's at-risk students, as a line in the features."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np
import pandas as pd

from early_warning.model.additive import AdditiveScore
from early_warning.model.features import clock, matrix
from early_warning.model.linear import KNOTS, Standard
from early_warning.model.predictor import clock_among

RIDGE = 0.005
# Each part of the term has its own lines and weights. This is how much they count at each knot.
PARTS = {"early": (1, 1, 0, 0), "later": (0, 0, 1, 1)}

# A part of the term, an attribute and a group.
Key = tuple[str, str, str]


@dataclass(frozen=True)
class Likeness:
    """`slopes` give scores with a standard deviation of 1."""

    slopes: np.ndarray
    # The correlation of those scores with being in the group.
    strength: float


class Likenesses:
    """Ridge regressions on the at-risk training rows, each made when it is first needed."""

    def __init__(
        self,
        training: pd.DataFrame,
        features: list[str],
        groups: pd.DataFrame,
        levels: Sequence[str],
    ) -> None:
        self._features = features
        self._standard = Standard.of(matrix(training, features))
        self._rows = training[training["band"] == "at_risk"]
        self._groups = groups[groups["student_key"].isin(self._rows["student_key"])]
        self._design = self.design(self._rows)
        self._made: dict[Key, Likeness] = {}
        self._part = cache(self._weigh)
        # Students compete within their threshold group, so only differences within it can help.
        peers = self._rows.assign(everyone=0).groupby(["everyone", *levels])
        self._peers = peers.ngroup().to_numpy()

    def design(self, rows: pd.DataFrame) -> np.ndarray:
        return self._standard.design(matrix(rows, self._features))

    def of(self, key: Key) -> Likeness:
        if key not in self._made:
            self._made[key] = self._regress(*key)
        return self._made[key]

    def slopes(self, weights: pd.Series) -> np.ndarray:
        """The weighted sum: a row for each column of the design, and a column for each knot."""
        pairs = zip(weights.index, weights, strict=True)
        return np.asarray(
            sum(np.outer(self.of(key).slopes, _knots(key[0])) * w for key, w in pairs)
        )

    def score(self, weights: pd.Series) -> AdditiveScore:
        at = clock_among(self._features, range(len(self._features)))
        slopes = self.slopes(weights)
        return self._standard.score(0.0, slopes[:, :1] if at is None else slopes, at)

    def _regress(self, part: str, attribute: str, value: str) -> Likeness:
        groups, rows = self._groups, self._rows
        is_group = (groups["attribute"] == attribute) & (groups["group_value"] == value)
        member = rows["student_key"].isin(groups.loc[is_group, "student_key"]).astype(float)
        member -= member.groupby(self._peers).transform("mean")
        counts, moments = self._part(part)
        # With no intercept, the scores centre on zero too, so no part of term rises as a whole.
        ridge = moments + RIDGE * np.eye(len(moments))
        slopes = np.linalg.solve(ridge, self._design.T @ (counts * member.to_numpy()))
        spread = np.sqrt(slopes @ moments @ slopes + 1e-12)
        return Likeness(slopes / spread, float(spread / np.sqrt(counts @ member**2 + 1e-12)))

    def _weigh(self, part: str) -> tuple[np.ndarray, np.ndarray]:
        """How much each row counts in a part of the term, and the design's moments there."""
        counts = np.interp(clock(self._rows), KNOTS, _knots(part)) + 1e-9
        counts /= counts.sum()
        weighted = self._design * np.sqrt(counts)[:, None]
        return counts, weighted.T @ weighted


def at_each_knot(rows: pd.DataFrame) -> np.ndarray:
    """How much each knot counts on each row's day."""
    return np.column_stack([np.interp(clock(rows), KNOTS, one) for one in np.eye(len(KNOTS))])


def _knots(part: str) -> Sequence[int]:
    return PARTS.get(part, [1] * len(KNOTS))
