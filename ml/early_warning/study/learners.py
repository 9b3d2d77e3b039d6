"""Learners that the study compares and that cannot be deployed. Each sees only its fold's rows."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from importlib import import_module
from importlib.util import find_spec
from typing import Any

import numpy as np
from scipy.special import logit
from sklearn.ensemble import HistGradientBoostingRegressor
from sklearn.impute import SimpleImputer
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.neural_network import MLPClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC
from sklearn.utils.validation import has_fit_parameter

from early_warning.model.additive import AdditiveScore
from early_warning.model.learners import FEATURES_PER_SPLIT, SEED, fit_deployable
from early_warning.model.predictor import Fitted, Learner, Task
from early_warning.model.spec import ModelSpec

NEIGHBOURS = 50
SMOTE_NEIGHBOURS = 5
SUREST = 1e-6
# Learners from the `study` extra, and the module that each needs.
LIBRARIES = {
    "lightgbm": "lightgbm",
    "xgboost": "xgboost",
    "catboost": "catboost",
    "smote_nc": "imblearn",
}


@dataclass(frozen=True)
class Scorer:
    predict: Callable[[np.ndarray], Any]

    def score(self, values: np.ndarray) -> np.ndarray:
        return np.asarray(self.predict(values), dtype=float)

    def export(self) -> AdditiveScore:
        raise TypeError("Only tree ensembles and linear models can be stored as plain data.")


def is_installed(name: str) -> bool:
    return name not in LIBRARIES or find_spec(LIBRARIES[name]) is not None


def learner(name: str, cutoffs: tuple[float, float]) -> Learner:
    """`cutoffs` are those of the bands, out of 100."""
    match name:
        case "deployable":
            return fit_deployable
        case "smote_nc":
            return _fit_oversampled
        case "mark_regression":
            return lambda task, spec: _fit_mark(task, spec, cutoffs)
        case _:
            return lambda task, spec: _fit_classifier(_classifier(name, task, spec), task)


def _classifier(name: str, task: Task, spec: ModelSpec) -> Any:
    boosting = {
        "n_estimators": spec.trees,
        "max_depth": spec.max_depth,
        "learning_rate": spec.learning_rate,
        "reg_lambda": 10,
        "random_state": SEED,
    }
    sampled = {"colsample_bynode": FEATURES_PER_SPLIT, "max_bin": 63, "n_jobs": 1}
    makers: dict[str, Callable[[], Any]] = {
        "lightgbm": lambda: import_module("lightgbm").LGBMClassifier(
            min_child_samples=spec.min_leaf_size, verbose=-1, **boosting, **sampled
        ),
        # XGBoost measures a leaf by its curvature, which is at most a quarter for each row.
        "xgboost": lambda: import_module("xgboost").XGBClassifier(
            min_child_weight=spec.min_leaf_size / 4, **boosting, **sampled
        ),
        "catboost": lambda: import_module("catboost").CatBoostClassifier(
            border_count=63, thread_count=1, verbose=False, allow_writing_files=False, **boosting
        ),
        "svm": lambda: SVC(C=0.5),
        "nearest_neighbours": lambda: KNeighborsClassifier(min(NEIGHBOURS, len(task.target))),
        "naive_bayes": lambda: GaussianNB(var_smoothing=0.01),
        "mlp": lambda: MLPClassifier(
            (32,), alpha=1.0, learning_rate_init=0.003, max_iter=20, random_state=SEED
        ),
    }
    return makers[name]()


def _fit_classifier(classifier: Any, task: Task) -> Scorer:
    prepare = make_pipeline(SimpleImputer(strategy="median", add_indicator=True), StandardScaler())
    # The boosting libraries take missing values as they are.
    if not type(classifier).__module__.startswith("sklearn"):
        prepare = make_pipeline("passthrough")
    takes_weights = has_fit_parameter(classifier, "sample_weight")
    weights = {"sample_weight": task.weights} if takes_weights else {}
    classifier.fit(prepare.fit_transform(task.values), task.target.astype(int), **weights)
    return Scorer(lambda values: _score(classifier, prepare.transform(values)))


def _score(classifier: Any, values: np.ndarray) -> Any:
    if isinstance(classifier, SVC):
        return classifier.decision_function(values)
    if isinstance(classifier, GaussianNB):
        # Its probabilities round to 0 and 1, which would tie most students.
        return np.arcsinh(np.diff(classifier.predict_joint_log_proba(values)).ravel())
    return logit(classifier.predict_proba(values)[:, 1].astype(float).clip(SUREST, 1 - SUREST))


def _fit_mark(task: Task, spec: ModelSpec, cutoffs: tuple[float, float]) -> Scorer:
    """The score is the mark, negated for risk. A result with no mark is its band's middle."""
    low, high = cutoffs
    middles = {"at_risk": low / 2, "middle": (low + high) / 2, "high": (high + 100) / 2}
    marks = task.rows["final_mark"].fillna(task.rows["band"].map(middles))
    regressor = HistGradientBoostingRegressor(
        max_iter=spec.trees,
        max_depth=spec.max_depth,
        min_samples_leaf=spec.min_leaf_size,
        max_bins=63,
        early_stopping=False,
        random_state=SEED,
    ).fit(task.values, marks)
    sign = -1 if (task.rows["band"] == "at_risk").any() else 1
    return Scorer(lambda values: sign * regressor.predict(values))


def _fit_oversampled(task: Task, spec: ModelSpec) -> Fitted:
    """Synthetic rows even out the bands. Being missing is a category, so they inherit it."""
    bands = task.rows["band"]
    neighbours = min(SMOTE_NEIGHBOURS, int(bands.value_counts().min()) - 1)
    is_missing = np.isnan(task.values)
    filled = np.where(is_missing, np.nanmedian(task.values, axis=0), task.values)
    is_number = np.array([len(np.unique(column)) > 2 for column in filled.T])
    if neighbours < 1 or not is_number.any():
        return fit_deployable(task, spec)

    # Features that go missing together share one category, which keeps the distances cheap.
    patterns, pattern_of = np.unique(is_missing, axis=1, return_inverse=True)
    scaler = StandardScaler()
    categories = np.flatnonzero([*~is_number, *[True] * patterns.shape[1]]).tolist()
    smote = import_module("imblearn.over_sampling").SMOTENC(
        categories, k_neighbors=neighbours, random_state=SEED
    )
    grown, grown_bands = smote.fit_resample(
        np.hstack([scaler.fit_transform(filled), patterns]), bands.to_numpy(str)
    )
    values, grown_patterns = np.hsplit(grown, [filled.shape[1]])
    values = np.where(grown_patterns[:, pattern_of] == 1, np.nan, scaler.inverse_transform(values))
    target = grown_bands == bands[task.target].iloc[0]
    balanced = replace(task, values=values, target=target, weights=np.ones(len(target)))
    return fit_deployable(balanced, spec)
