"""Which kind of model? The current one stays unless a deployable family measurably beats it."""

from dataclasses import replace

import pandas as pd

from early_warning.model.spec import FAMILIES, ModelSpec
from early_warning.study.bench import BANDS, Variant, with_bands
from early_warning.study.evidence import Row, by_checkpoint, by_variant, gains, listed
from early_warning.study.learners import is_installed
from early_warning.study.notebook import Notebook

OTHERS = (
    *("lightgbm", "xgboost", "catboost", "svm", "nearest_neighbours", "naive_bayes", "mlp"),
    "mark_regression",
)
FORESTS = ("extra_trees", "random_forest")
# The time that these take grows with the square of the rows.
ROW_LIMITS = {"svm": 2_000, "nearest_neighbours": 5_000}
BASELINES = ("majority_class", "prior_gpa")


def run(notebook: Notebook) -> None:
    current = notebook.spec.family
    variants = {family: Variant(_usual_spec(notebook.spec, family)) for family in FAMILIES}
    variants[current] = notebook.variant()
    for name in filter(is_installed, OTHERS):
        variants[name] = Variant(_usual_spec(notebook.spec, current), name, ROW_LIMITS.get(name))
    variants["prior_gpa"] = _prior_gpa(notebook)
    predictions = {name: notebook.run(name, variant) for name, variant in variants.items()}
    predictions["majority_class"] = _majority_class(predictions[current])
    results = notebook.compare(predictions, reference=current)

    _say_what_was_left_out(notebook)
    for checkpoint, rows in by_checkpoint(results):
        notebook.conclude(_standings(by_variant(rows), current), checkpoint)
    if not (gained := gains(results)):
        return

    better = [name for name, gain in gained.items() if gain.is_real(len(gained))]
    chosen = next((name for name in better if name in FAMILIES), current)
    notebook.spec = variants[chosen].spec
    notebook.conclude(
        f"Keep {current}: no deployable family beats it by more than noise."
        if chosen == current
        else f"Change to {chosen}: it gains {gained[chosen]} of AUC on {current}."
    )
    if better and better[0] not in FAMILIES:
        notebook.conclude(
            f"{better[0]} cannot be deployed, but beats {current} by more than noise:"
            f" {gained[better[0]]} of AUC."
        )


def _usual_spec(spec: ModelSpec, family: str) -> ModelSpec:
    """A forest's trees work alone, so they start deeper than boosted ones."""
    usual = (
        ModelSpec(trees=40, max_depth=10, min_leaf_size=20) if family in FORESTS else ModelSpec()
    )
    capacity = {name: getattr(usual, name) for name in ("trees", "max_depth", "min_leaf_size")}
    return replace(spec, family=family, learning_rate=usual.learning_rate, **capacity)


def _prior_gpa(notebook: Notebook) -> Variant:
    features = {name for bench in notebook.benches.values() for name in bench.examples.families}
    others = tuple(sorted(features - {"cumulative_gpa"}))
    spec = ModelSpec(family="logistic_regression", without_features=others, knows_programme=False)
    return Variant(spec)


def _majority_class(predictions: pd.DataFrame) -> pd.DataFrame:
    """Everyone gets the commonest band of their fold's training rows."""
    keys = ["checkpoint", "fold"]
    bands = predictions[predictions["part"] == "training"].groupby(keys)["actual_band"]
    learned = bands.agg(
        commonest=lambda band: band.mode().iloc[0], rate=lambda band: (band == "at_risk").mean()
    )
    rows = predictions.join(learned, on=keys)
    return with_bands(predictions.assign(p_at_risk=rows["rate"]), rows["commonest"])


def _say_what_was_left_out(notebook: Notebook) -> None:
    if skipped := [name for name in OTHERS if not is_installed(name)]:
        notebook.conclude(f"Skipped {listed(skipped)}: install early-warning's study extra.")
    most = max(
        len(bench.walk(notebook.variant()).training_rows(bench.folds[-1].cutoff))
        for bench in notebook.benches.values()
    )
    if cut := [f"{name} to {limit:,}" for name, limit in ROW_LIMITS.items() if limit < most]:
        notebook.conclude(f"For speed, training rows were subsampled further: {listed(cut)}.")


def _standings(rows: dict[str, Row], current: str) -> str:
    families = {name: row for name, row in rows.items() if name not in BASELINES}
    best = max(families, key=lambda name: families[name]["at_risk_auc"])
    worst = min(families, key=lambda name: families[name]["balanced_accuracy"])
    lost = min(
        BANDS, key=lambda band: rows[worst][f"{band}_recall"] - rows[current][f"{band}_recall"]
    )
    return (
        f"{best} has the best AUC, {rows[best]['at_risk_auc']:.3f}; {current} has"
        f" {rows[current]['at_risk_auc']:.3f} and prior GPA alone"
        f" {rows['prior_gpa']['at_risk_auc']:.3f}. {worst} has the lowest balanced accuracy,"
        f" {rows[worst]['balanced_accuracy']:.3f} against {rows[current]['balanced_accuracy']:.3f}:"
        f" it finds {rows[worst][f'{lost}_recall']:.0%} of the {lost} band against"
        f" {rows[current][f'{lost}_recall']:.0%}."
    )
