"""Flags by rank: each group goes as far down its ranking as it took to reach the target before.

"How far" is a share of the group's expected risk: the sum of its students' probabilities. That
holds its recall from one term to the next far better than a fixed probability does, and the list
shortens by itself as evidence comes in, at each module's own pace.

A student who has stopped altogether is flagged whatever their score. Where leavers are withdrawn
promptly, past terms hold too few of them for a model to learn what that means.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from early_warning.model.calibration import probability
from early_warning.model.features import STOPPED, matrix

# Fewer students than this on a day cannot be ranked, and meet their parent group's cut-off.
SMALLEST_RANKED_GROUP = 20
# The parent's share counts for this many at-risk outcomes beside a group's own.
PARENT_WEIGHT = 25
# Small enough to reorder nothing but ties.
LOT_SIZE = 1e-9

GroupPath = tuple[str, ...]
Shares = dict[GroupPath, float]


@dataclass(frozen=True)
class _Level:
    """One way of dividing each day's rows into groups."""

    group_of: np.ndarray
    members: dict[GroupPath, np.ndarray]


# A level, the share of its group that is above each row, and the row's own.
_Depth = tuple[_Level, np.ndarray, np.ndarray]


class Ranking:
    """Rows ranked on each day of each term, and within each level of groups below that."""

    def __init__(self, rows: pd.DataFrame, levels: Sequence[str], *, by_risk: bool = True) -> None:
        self._by_risk = by_risk
        self._counts = rows["is_in_population"].to_numpy(float)
        self._is_stopped = matrix(rows, [STOPPED])[:, 0] == 1
        self._enrolments = rows["enrolment_key"].to_numpy()
        self._by_key = np.argsort(self._enrolments, kind="stable")
        # A student's lot is the same in every module and on every day.
        self._lots = rows["student_key"].to_numpy() % 1_000_003 / 1_000_003
        labels = rows[["term_id", "term_day", *levels]].fillna(0)
        self._levels = [self._level(labels, levels[:depth]) for depth in range(len(levels) + 1)]

    def flags(self, log_odds: np.ndarray, shares: Shares) -> np.ndarray:
        return self._flags(self._depths(log_odds), shares)

    def learn_shares(self, log_odds: np.ndarray, is_at_risk: np.ndarray, target: float) -> Shares:
        """How far down each group's ranking one has to go to reach the target recall."""
        return self._shares(self._depths(log_odds), is_at_risk, target)

    def flags_at(self, log_odds: np.ndarray, is_at_risk: np.ndarray, target: float) -> np.ndarray:
        """The flags of shares that are learned from these same rows."""
        depths = self._depths(log_odds)
        return self._flags(depths, self._shares(depths, is_at_risk, target))

    def _flags(self, depths: list[_Depth], shares: Shares) -> np.ndarray:
        is_flagged = np.zeros(len(self._counts), bool)
        # Parents come first, so the deepest group has the last word.
        for level, above, _ in depths:
            for path, members in level.members.items():
                is_flagged[members] = above[members] < _share_of(path, shares)
        return np.asarray(is_flagged | self._is_stopped)

    def _shares(self, depths: list[_Depth], is_at_risk: np.ndarray, target: float) -> Shares:
        shares: Shares = {(): target}
        for level, above, own in depths:
            for path, members in level.members.items():
                if len(found := members[is_at_risk[members]]):
                    outcomes = len(pd.unique(self._enrolments[found]))
                    weight = outcomes / (outcomes + PARENT_WEIGHT) if path else 1
                    share = float(np.quantile(above[found] + own[found] / 2, target))
                    shares[path] = weight * share + (1 - weight) * _share_of(path, shares)
        return shares

    def _level(self, labels: pd.DataFrame, names: Sequence[str]) -> _Level:
        group_of = labels.groupby(["term_id", "term_day", *names]).ngroup().to_numpy()
        is_ranked = np.bincount(group_of, self._counts)[group_of] >= SMALLEST_RANKED_GROUP
        if not names:
            return _Level(group_of, {(): np.arange(len(labels))})
        members = {
            tuple(map(str, key if isinstance(key, tuple) else [key])): found[is_ranked[found]]
            for key, found in labels.groupby(list(names)).indices.items()
            if isinstance(found, np.ndarray)
        }
        return _Level(group_of, members)

    def _depths(self, log_odds: np.ndarray) -> list[_Depth]:
        weights = self._counts * (probability(log_odds).clip(1e-9) if self._by_risk else 1)
        # Ties are drawn by lot. Flagging a whole tie could turn any share into everybody.
        places = -(log_odds + LOT_SIZE * self._lots)
        order = self._by_key[np.argsort(places[self._by_key], kind="stable")]
        depths = []
        for level in self._levels:
            through = np.empty(len(order))
            through[order] = pd.Series(weights[order]).groupby(level.group_of[order]).cumsum()
            total = np.bincount(level.group_of, weights)[level.group_of]
            above, own = np.where(self._is_stopped, 0, [through - weights, weights] / total)
            depths.append((level, above, own))
        return depths


def _share_of(path: GroupPath, shares: Shares) -> float:
    return shares[path] if path in shares else _share_of(path[:-1], shares)
