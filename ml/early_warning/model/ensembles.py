"""scikit-learn's fitted trees, and their export as plain data.

The export reads attributes that scikit-learn may move, so each one is checked against the
estimator's own predictions before it can be stored.
"""

from abc import ABC, abstractmethod
from typing import Any

import numpy as np
import sklearn

from early_warning.errors import EarlyWarningError
from early_warning.model.additive import LEAF, AdditiveScore, Tree

# Near one half, four times a probability moves as its log-odds do.
FOREST_SCALE = 4.0
# A tree that splits on being missing has an infinite threshold, which JSON cannot hold.
LARGEST_THRESHOLD = float(np.finfo(np.float64).max)
CHECKED_ROWS = 500


class _Ensemble(ABC):
    def __init__(self, estimator: Any, values: np.ndarray) -> None:
        self.estimator, self._sample = estimator, np.array(values[:CHECKED_ROWS], order="F")
        self._exported: AdditiveScore | None = None

    @abstractmethod
    def score(self, values: np.ndarray) -> np.ndarray: ...

    @abstractmethod
    def _as_data(self) -> AdditiveScore: ...

    def export(self) -> AdditiveScore:
        self._exported = self._exported or self._checked()
        return self._exported

    def _checked(self) -> AdditiveScore:
        problem = EarlyWarningError(
            f"The trees of scikit-learn {sklearn.__version__} cannot be stored faithfully, so no"
            " model was fitted. Upgrade early-warning, or install an earlier scikit-learn."
        )
        try:
            exported = self._as_data()
            scores = exported.score(self._sample)
        except (AttributeError, LookupError, TypeError, ValueError) as error:
            raise problem from error
        if not np.allclose(scores, self.score(self._sample), rtol=0, atol=1e-6):
            raise problem
        return exported


class Boosting(_Ensemble):
    def score(self, values: np.ndarray) -> np.ndarray:
        predict = getattr(self.estimator, "decision_function", self.estimator.predict)
        return np.asarray(predict(values))

    def _as_data(self) -> AdditiveScore:
        trees = [_boosted_tree(predictor.nodes) for (predictor,) in self.estimator._predictors]
        return AdditiveScore(self.estimator._baseline_prediction.item(), trees)


class Forest(_Ensemble):
    def score(self, values: np.ndarray) -> np.ndarray:
        return np.asarray(FOREST_SCALE * (self.estimator.predict_proba(values)[:, 1] - 0.5))

    def _as_data(self) -> AdditiveScore:
        trees = [
            Tree(
                tree.feature.tolist(),
                tree.threshold.clip(max=LARGEST_THRESHOLD).tolist(),
                tree.missing_go_to_left.astype(bool).tolist(),
                tree.children_left.tolist(),
                tree.children_right.tolist(),
                (tree.value[:, 0, 1] - 0.5).tolist(),
            )
            for tree in (member.tree_ for member in self.estimator.estimators_)
        ]
        return AdditiveScore(0.0, trees).scaled(FOREST_SCALE / len(trees))


def _boosted_tree(nodes: np.ndarray) -> Tree:
    is_leaf = nodes["is_leaf"].astype(bool)
    left, right = (np.where(is_leaf, LEAF, nodes[side].astype(int)) for side in ("left", "right"))
    value, count = nodes["value"].tolist(), nodes["count"].tolist()
    # Only leaves hold a usable value. Children follow their parent, so work backwards.
    for node in np.flatnonzero(~is_leaf)[::-1]:
        children = (left[node], right[node])
        value[node] = sum(value[c] * count[c] for c in children) / sum(count[c] for c in children)
    return Tree(
        nodes["feature_idx"].tolist(),
        nodes["num_threshold"].clip(max=LARGEST_THRESHOLD).tolist(),
        nodes["missing_go_to_left"].astype(bool).tolist(),
        left.tolist(),
        right.tolist(),
        value,
    )
