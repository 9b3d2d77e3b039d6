"""A fitted score as plain data: an intercept, trees and linear terms, all added up.

NumPy alone scores it, so a stored model outlives the library that fitted it.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any, Self

import numpy as np

LEAF = -1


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


@dataclass(frozen=True)
class LinearTerm:
    """A line that goes flat beyond `reach` of its centre, so that no outlier rules a score."""

    feature: int
    centre: float
    reach: float
    weight: float
    if_missing: float


@dataclass(frozen=True)
class AdditiveScore:
    intercept: float
    trees: list[Tree] = field(default_factory=list)
    terms: list[LinearTerm] = field(default_factory=list)

    @property
    def baseline(self) -> float:
        """The score before anything is known about a student."""
        return self.intercept + sum(tree.value[0] for tree in self.trees)

    def contributions(self, values: np.ndarray) -> np.ndarray:
        """What each feature adds to the baseline. A split is credited with the change it makes."""
        added = np.zeros(values.shape, order="F")
        for tree in self.trees:
            for parent, child, rows in tree.steps(values):
                added[:, tree.feature[parent]][rows] += tree.value[child] - tree.value[parent]
        for term in self.terms:
            offset = (values[:, term.feature] - term.centre).clip(-term.reach, term.reach)
            added[:, term.feature] += np.where(
                np.isnan(offset), term.if_missing, offset * term.weight
            )
        return added

    def score(self, values: np.ndarray) -> np.ndarray:
        total = np.full(len(values), self.baseline)
        # Column by column, so that equal rows get exactly equal scores, whatever the batch.
        for column in self.contributions(values).T:
            total += column
        return total

    def export(self) -> Self:
        return self

    def scaled(self, factor: float) -> "AdditiveScore":
        return AdditiveScore(
            self.intercept * factor,
            [replace(tree, value=[value * factor for value in tree.value]) for tree in self.trees],
            [
                replace(term, weight=term.weight * factor, if_missing=term.if_missing * factor)
                for term in self.terms
            ],
        )

    def plus(self, other: "AdditiveScore") -> "AdditiveScore":
        return AdditiveScore(
            self.intercept + other.intercept, self.trees + other.trees, self.terms + other.terms
        )

    @classmethod
    def from_data(cls, data: dict[str, Any]) -> Self:
        return cls(
            data["intercept"],
            [Tree(**tree) for tree in data["trees"]],
            [LinearTerm(**term) for term in data["terms"]],
        )
