"""Flags by rank: each group flags the share of its students that reached the target before.

A share holds its recall from one term to the next far better than a probability does, and a
broken feed cannot turn it into a wave of flags.
"""

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

# Fewer students than this in a term cannot be ranked, and meet their parent group's cut-off.
SMALLEST_RANKED_GROUP = 20
# The parent's share counts for this many at-risk outcomes beside a group's own.
PARENT_WEIGHT = 25

GroupPath = tuple[str, ...]
Shares = dict[GroupPath, float]


@dataclass(frozen=True)
class _Group:
    path: GroupPath
    members: np.ndarray
    population: np.ndarray  # Its scores, rising.


class Ranking:
    """Scores ranked within each term, and within each level of groups below it."""

    def __init__(self, rows: pd.DataFrame, scores: np.ndarray, levels: Sequence[str]) -> None:
        self._scores = scores
        # Among equal scores, a place is drawn by lot. Only learning uses it.
        self._lots = (rows["point_key"].to_numpy() % 1000 + 0.5) / 1000
        is_ranked = rows["is_in_population"].to_numpy()
        # A handful who enrolled in time cannot set the cut-offs for everyone else.
        in_time = rows.groupby("term_id")["is_in_population"].transform("sum").to_numpy()
        is_ranked = is_ranked | (in_time < SMALLEST_RANKED_GROUP)
        labels = rows[["term_id", *levels]].fillna(0)
        self._groups = []
        for depth in range(len(levels) + 1):
            keys = ["term_id", *levels[:depth]]
            for key, found in labels.groupby(keys).indices.items():
                members = np.asarray(found)
                ranked = members[is_ranked[members]]
                if depth == 0 or len(ranked) >= SMALLEST_RANKED_GROUP:
                    path = tuple(map(str, key[1:])) if isinstance(key, tuple) else ()
                    population = np.sort(scores[ranked])
                    self._groups.append(_Group(path, members, population))

    def flags(self, shares: Shares) -> np.ndarray:
        """Whoever reaches their group's cut-off: ties alike, and late joiners too."""
        cutoffs = np.empty(len(self._scores))
        for group in self._groups:  # Parents come first, so the deepest group has the last word.
            count = math.ceil(_share_of(group.path, shares) * len(group.population))
            cutoffs[group.members] = group.population[-np.clip(count, 1, len(group.population))]
        return np.asarray(self._scores >= cutoffs)

    def learn_shares(self, is_at_risk: np.ndarray, target_recall: float) -> Shares:
        """How far down each group's ranking one has to go to reach the target."""
        depths = defaultdict(list)
        for group in self._groups:
            at_risk = group.members[is_at_risk[group.members]]
            below = np.searchsorted(group.population, self._scores[at_risk], side="left")
            tied = np.searchsorted(group.population, self._scores[at_risk], side="right") - below
            depths[group.path].append(
                1 - (below + tied * self._lots[at_risk]) / len(group.population)
            )

        shares: Shares = {(): target_recall}
        for path, parts in depths.items():
            if len(own := np.concatenate(parts)):
                weight = len(own) / (len(own) + PARENT_WEIGHT) if path else 1
                own_share = float(np.quantile(own, target_recall))
                shares[path] = weight * own_share + (1 - weight) * _share_of(path, shares)
        return shares


def _share_of(path: GroupPath, shares: Shares) -> float:
    return shares[path] if path in shares else _share_of(path[:-1], shares)
