"""The families that can be deployed: each fits with scikit-learn and exports plain data."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from sklearn.ensemble import (
    ExtraTreesClassifier,
    HistGradientBoostingClassifier,
    HistGradientBoostingRegressor,
    RandomForestClassifier,
)
from sklearn.linear_model import LogisticRegression

from early_warning.model.additive import AdditiveScore
from early_warning.model.calibration import probability
from early_warning.model.ensembles import Boosting, Forest
from early_warning.model.linear import KNOTS, Standard
from early_warning.model.predictor import Fitted, Task
from early_warning.model.spec import ModelSpec

SEED = 0
FEATURES_PER_SPLIT = 0.3
BINS = 63
# Both penalties are fixed, so they hold a small college's model firmly and a large one's lightly.
LINEAR_PENALTY = 300
CORRECTION_PENALTY = 100
# From a few terms, trees learn those terms' quirks. Corrections are slower with fewer terms than
# this, and up to twice as fast with more.
TERMS_FOR_FULL_PACE = 6
# Without a floor, one surprise among near-certain rows would ask for an enormous correction.
SMALLEST_CURVATURE = 0.02


def fit_deployable(task: Task, spec: ModelSpec) -> Fitted:
    match spec.family:
        case "boosted_linear":
            return _boosted_linear(task, spec)
        case "histogram_boosting":
            return _boosting(task, spec)
        case "extra_trees":
            return _forest(ExtraTreesClassifier, task, spec, depth=spec.max_depth)
        case "random_forest":
            return _forest(RandomForestClassifier, task, spec, depth=spec.max_depth)
        case "blend":
            # A forest's trees work alone, so they need more depth than boosted ones.
            forest = _forest(ExtraTreesClassifier, task, spec, depth=2 * spec.max_depth)
            return Sum((_boosting(task, spec), forest), factor=0.5)
        case _:
            return _linear(task)


@dataclass(frozen=True)
class Sum:
    parts: tuple[Fitted, Fitted]
    factor: float

    def score(self, values: np.ndarray) -> np.ndarray:
        first, second = self.parts
        return np.asarray((first.score(values) + second.score(values)) * self.factor)

    def export(self) -> AdditiveScore:
        first, second = self.parts
        return first.export().plus(second.export()).scaled(self.factor)


def _boosting(task: Task, spec: ModelSpec) -> Boosting:
    estimator = HistGradientBoostingClassifier(l2_regularization=10, **_growth(spec))
    estimator.fit(_coarsened(task.values), task.target, task.weights)
    return Boosting(estimator, task.values)


def _growth(spec: ModelSpec) -> dict[str, Any]:
    return {
        "max_iter": spec.trees,
        "max_depth": spec.max_depth,
        "max_leaf_nodes": None,
        "min_samples_leaf": spec.min_leaf_size,
        "learning_rate": spec.learning_rate,
        "max_features": FEATURES_PER_SPLIT,
        "max_bins": BINS,
        "early_stopping": False,
        "random_state": SEED,
    }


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
    return Forest(estimator.set_params(n_jobs=1), task.values)


def _linear(task: Task) -> AdditiveScore:
    """A ridge logistic regression. Within the term, each slope changes evenly with the clock."""
    standard = Standard.of(task.values)
    design = standard.design(task.values).astype(np.float32)
    if task.clock is not None:
        design = np.hstack([design, design * design[:, [task.clock]]])
    estimator = LogisticRegression(solver="newton-cholesky", tol=1e-3)
    # Lighter rows are a heavier penalty. scikit-learn 1.10 renames the parameter for that.
    slopes = estimator.fit(design, task.target, task.weights / LINEAR_PENALTY).coef_.T.astype(float)
    if task.clock is not None:
        usual, change = np.split(slopes, 2)
        knots = (np.array(KNOTS) - standard.centre[task.clock]) / standard.spread[task.clock]
        slopes = usual + change * knots
    return standard.score(estimator.intercept_.item(), slopes, task.clock)


def _boosted_linear(task: Task, spec: ModelSpec) -> Sum:
    """A logistic regression, and boosted trees that learn only what it gets wrong.

    A line carries over to a new term or module better than steps do, and is all that a small
    college can support. The trees fit the next Newton step of the same loss.
    """
    line = _linear(task)
    chance = probability(line.score(task.values))
    curvature = np.maximum(chance * (1 - chance), SMALLEST_CURVATURE)
    terms = task.rows["term_id"].nunique()
    pace = {"learning_rate": spec.learning_rate * 2 * terms / (terms + TERMS_FOR_FULL_PACE)}
    trees = HistGradientBoostingRegressor(
        l2_regularization=CORRECTION_PENALTY, **_growth(spec) | pace
    )
    trees.fit(_coarsened(task.values), (task.target - chance) / curvature, curvature * task.weights)
    return Sum((line, Boosting(trees, task.values)), factor=1.0)
