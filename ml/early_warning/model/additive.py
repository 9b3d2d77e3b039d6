"""A fitted score as plain data: an intercept, trees and linear terms, all added up.

NumPy alone scores it, so a stored model outlives the library that fitted it.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any, Self

import numpy as np

LEAF = -1
_CURVES = ("weight", "if_missing")


@dataclass(frozen=True)
class Tree:
    """One entry per node, the root first. `value` is the mean score of the rows below a node."""

    feature: list[int]
    threshold: list[float]
    missing_goes_left: list[bool]
    left: list[int]
    right: list[int]
    value: list[float]

    def steps(self, values: np.ndarray) -> Iterator[tuple[int, int, np.ndarray]]:
        """Each (parent, child, rows) by which some rows go down the tree."""
        waiting = [(0, np.arange(len(values)))]
        while waiting:
            node, rows = waiting.pop()
            if self.left[node] == LEAF or not len(rows):
                continue
            column, threshold = values[:, self.feature[node]][rows], self.threshold[node]
            is_left = ~(column > threshold) if self.missing_goes_left[node] else column <= threshold
            for child, side in ((self.left[node], is_left), (self.right[node], ~is_left)):
                waiting.append((child, rows.compress(side)))
                yield node, *waiting[-1]

    def leaf_values(self, values: np.ndarray) -> np.ndarray:
        found = np.full(len(values), self.value[0])
        for _, child, rows in self.steps(values):
            if self.left[child] == LEAF:
                found[rows] = self.value[child]
        return found

    def credited(self, clock: int | None) -> list[int]:
        """The feature that each split speaks of.

        A split on the time of term only says how much the split above it matters by now.
        """
        features = list(self.feature)
        for node, children in enumerate(zip(self.left, self.right, strict=True)):
            for child in children:
                if child != LEAF and features[child] == clock:
                    features[child] = features[node]
        return features


@dataclass(frozen=True)
class LinearTerm:
    """A line that goes flat beyond `reach` of its centre, so that no outlier rules a score.

    `weight` and `if_missing` have a value for each of the score's knots, or one for all term.
    """

    feature: int
    centre: float
    reach: float
    weight: list[float]
    if_missing: list[float]

    def scaled(self, factor: float) -> "LinearTerm":
        weight, if_missing = np.multiply([self.weight, self.if_missing], factor).tolist()
        return replace(self, weight=weight, if_missing=if_missing)

    def plus(self, other: "LinearTerm") -> "LinearTerm":
        both = np.add([self.weight, self.if_missing], [other.weight, other.if_missing]).tolist()
        return replace(self, weight=both[0], if_missing=both[1])


@dataclass(frozen=True)
class AdditiveScore:
    intercept: float
    trees: list[Tree] = field(default_factory=list)
    terms: list[LinearTerm] = field(default_factory=list)
    # The column that tells the time of term, and the times between which weights are interpolated.
    clock: int | None = None
    knots: tuple[float, ...] = (0.0,)

    @property
    def baseline(self) -> float:
        """The score before anything is known about a student."""
        return self.intercept + sum(tree.value[0] for tree in self.trees)

    def contributions(self, values: np.ndarray) -> np.ndarray:
        """What each feature adds to the baseline. A split is credited with the change it makes."""
        added = np.zeros(values.shape, order="F")
        for tree in self.trees:
            features = tree.credited(self.clock)
            for parent, child, rows in tree.steps(values):
                added[:, features[parent]][rows] += tree.value[child] - tree.value[parent]
        for feature, part in self._linear_parts(values):
            added[:, feature] += part
        return added

    def score(self, values: np.ndarray) -> np.ndarray:
        """Part by part, so that equal rows get exactly equal scores, whatever the batch."""
        total = np.full(len(values), self.intercept)
        for tree in self.trees:
            total += tree.leaf_values(values)
        for _, part in self._linear_parts(values):
            total += part
        return total

    def _linear_parts(self, values: np.ndarray) -> Iterator[tuple[int, np.ndarray]]:
        now = np.zeros(len(values)) if self.clock is None else values[:, self.clock]
        times, time_of = np.unique(now, return_inverse=True)
        for term in self.terms:
            weight, if_missing = (
                np.interp(times, self.knots[: len(curve)], curve)[time_of]
                for curve in (term.weight, term.if_missing)
            )
            offset = (values[:, term.feature] - term.centre).clip(-term.reach, term.reach)
            yield term.feature, np.where(np.isnan(offset), if_missing, offset * weight)

    def export(self) -> Self:
        return self

    def scaled(self, factor: float) -> "AdditiveScore":
        return replace(
            self,
            intercept=self.intercept * factor,
            trees=[replace(tree, value=[v * factor for v in tree.value]) for tree in self.trees],
            terms=[term.scaled(factor) for term in self.terms],
        )

    def plus(self, other: "AdditiveScore") -> "AdditiveScore":
        """Terms on the same line are merged, so that neither score can be told from the sum."""
        terms: dict[tuple[float, ...], LinearTerm] = {}
        for term in self.terms + other.terms:
            line = (term.feature, term.centre, term.reach)
            terms[line] = terms[line].plus(term) if line in terms else term
        return AdditiveScore(
            self.intercept + other.intercept,
            self.trees + other.trees,
            list(terms.values()),
            clock=other.clock if self.clock is None else self.clock,
            knots=max(self.knots, other.knots, key=len),
        )

    @classmethod
    def from_data(cls, data: dict[str, Any]) -> Self:
        """Format 1 has no clock, and a bare number for each weight."""
        terms = [
            LinearTerm(**term | {key: np.ravel(term[key]).tolist() for key in _CURVES})
            for term in data["terms"]
        ]
        trees = [Tree(**tree) for tree in data["trees"]]
        return cls(**data | {"trees": trees, "terms": terms})
