"""The families that can be deployed: each fits with scikit-learn and exports plain data."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from sklearn.ensemble import (
    ExtraTreesClassifier,
    HistGradientBoostingClassifier,
    RandomForestClassifier,
)
from sklearn.linear_model import LogisticRegression

from early_warning.model.additive import LEAF, AdditiveScore, LinearTerm, Tree
from early_warning.model.predictor import Fitted, Task
from early_warning.model.spec import ModelSpec

SEED = 0
FEATURES_PER_SPLIT = 0.3
BINS = 63
# Near one half, four times a probability moves as its log-odds do.
FOREST_SCALE = 4.0
# A tree that splits on being missing has an infinite threshold, which JSON cannot hold.
LARGEST_THRESHOLD = float(np.finfo(np.float64).max)


def fit_deployable(task: Task, spec: ModelSpec) -> Fitted:
    match spec.family:
        case "histogram_boosting":
            return _boosting(task, spec)
        case "extra_trees":
            return _forest(ExtraTreesClassifier, task, spec, depth=spec.max_depth)
        case "random_forest":
            return _forest(RandomForestClassifier, task, spec, depth=spec.max_depth)
        case "blend":
            # A forest's trees work alone, so they need more depth than boosted ones.
            forest = _forest(ExtraTreesClassifier, task, spec, depth=2 * spec.max_depth)
            return Blend(_boosting(task, spec), forest)
        case _:
            return _linear(task)


@dataclass(frozen=True)
class Boosting:
    estimator: Any

    def score(self, values: np.ndarray) -> np.ndarray:
        return np.asarray(self.estimator.decision_function(values))

    def export(self) -> AdditiveScore:
        trees = [_boosted_tree(predictor.nodes) for (predictor,) in self.estimator._predictors]
        return AdditiveScore(self.estimator._baseline_prediction.item(), trees)


@dataclass(frozen=True)
class Forest:
    estimator: Any

    def score(self, values: np.ndarray) -> np.ndarray:
        return np.asarray(FOREST_SCALE * (self.estimator.predict_proba(values)[:, 1] - 0.5))

    def export(self) -> AdditiveScore:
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


@dataclass(frozen=True)
class Blend:
    first: Fitted
    second: Fitted

    def score(self, values: np.ndarray) -> np.ndarray:
        return (self.first.score(values) + self.second.score(values)) / 2

    def export(self) -> AdditiveScore:
        return self.first.export().plus(self.second.export()).scaled(0.5)


def _boosting(task: Task, spec: ModelSpec) -> Boosting:
    estimator = HistGradientBoostingClassifier(
        max_iter=spec.trees,
        max_depth=spec.max_depth,
        max_leaf_nodes=None,
        min_samples_leaf=spec.min_leaf_size,
        learning_rate=spec.learning_rate,
        l2_regularization=10,
        max_features=FEATURES_PER_SPLIT,
        max_bins=BINS,
        early_stopping=False,
        random_state=SEED,
    )
    return Boosting(estimator.fit(_coarsened(task.values), task.target, task.weights))


def _coarsened(values: np.ndarray) -> np.ndarray:
    """Each value moved to the nearest of its column's quantiles.

    Given weights, scikit-learn spends longer on finding bins than on growing trees, unless there
    are no more values than bins. It then splits midway between them, so raw values score alike.
    """
    coarse = np.array(values, order="F")
    for column in coarse.T:
        is_known = ~np.isnan(column)
        known = np.sort(column[is_known])
        if np.count_nonzero(np.diff(known)) >= BINS:
            grid = np.unique(known[((np.arange(BINS) + 0.5) * len(known) / BINS).astype(int)])
            if len(grid) == 1:
                grid = np.unique([known[0], grid[0], known[-1]])
            column[is_known] = grid[np.searchsorted((grid[:-1] + grid[1:]) / 2, column[is_known])]
    return coarse


def _boosted_tree(nodes: np.ndarray) -> Tree:
    is_leaf = nodes["is_leaf"].astype(bool)
    value = nodes["value"].copy()
    # Only leaves hold a usable value. Children follow their parent, so work backwards.
    for node in np.flatnonzero(~is_leaf)[::-1]:
        children = [nodes["left"][node], nodes["right"][node]]
        value[node] = np.average(value[children], weights=nodes["count"][children])
    return Tree(
        nodes["feature_idx"].tolist(),
        nodes["num_threshold"].clip(max=LARGEST_THRESHOLD).tolist(),
        nodes["missing_go_to_left"].astype(bool).tolist(),
        np.where(is_leaf, LEAF, nodes["left"].astype(int)).tolist(),
        np.where(is_leaf, LEAF, nodes["right"].astype(int)).tolist(),
        value.tolist(),
    )


def _forest(kind: Any, task: Task, spec: ModelSpec, *, depth: int) -> Forest:
    estimator = kind(
        n_estimators=spec.trees,
        max_depth=depth,
        min_samples_leaf=spec.min_leaf_size,
        max_features=FEATURES_PER_SPLIT,
        n_jobs=-1,
        random_state=SEED,
    ).fit(task.values, task.target, sample_weight=task.weights)
    # Threads would add the trees up in varying order, and so break ties between equal rows.
    return Forest(estimator.set_params(n_jobs=1))


def _linear(task: Task) -> AdditiveScore:
    """Standardised features, each with a second term for being missing."""
    is_missing = np.isnan(task.values)
    centre, spread = np.nanmean(task.values, axis=0), np.nanstd(task.values, axis=0)
    spread[spread == 0] = 1
    design = np.hstack([np.where(is_missing, 0, (task.values - centre) / spread), is_missing])
    estimator = LogisticRegression(C=0.1, max_iter=1000).fit(design, task.target, task.weights)
    weights, if_missing = np.split(estimator.coef_[0], 2)
    columns = zip(centre.tolist(), (weights / spread).tolist(), if_missing.tolist(), strict=True)
    terms = [LinearTerm(feature, *column) for feature, column in enumerate(columns)]
    return AdditiveScore(estimator.intercept_.item(), terms=terms)
