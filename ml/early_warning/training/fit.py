"""Fits one model version: every fold in turn, then the model that will score."""

from dataclasses import asdict, dataclass

import pandas as pd
from threadpoolctl import threadpool_limits

from early_warning.model.deployed import Model
from early_warning.model.learners import fit_deployable
from early_warning.model.spec import TrainingSettings
from early_warning.training.backtest import family_contributions, predict_fold
from early_warning.training.examples import Examples
from early_warning.training.remedies import remedied_model
from early_warning.training.walk_forward import WalkForward

EXPLAINED_FOLDS = 2


@dataclass(frozen=True)
class Incumbent:
    model: Model
    training_terms: list[str]


@dataclass(frozen=True)
class Fit:
    model: Model
    predictions: pd.DataFrame
    trials: pd.DataFrame
    chosen_remedies: list[str]


# Trees this small gain little from more threads, and stall badly when another job has the cores.
@threadpool_limits.wrap(limits=1)  # type: ignore[untyped-decorator]
def fit_version(
    examples: Examples,
    settings: TrainingSettings,
    as_of: pd.Timestamp,
    groups: pd.DataFrame,
    incumbent: Incumbent | None,
) -> Fit:
    walk = WalkForward(examples, settings, fit_deployable)
    predictions, trials = [], []
    for number, fold in enumerate(walk.folds, start=1):
        print(f"  fold {number} of {len(walk.folds)}: {fold.term_id}", flush=True)
        model, tried = remedied_model(walk, fold.cutoff, groups)
        trials += [{"fold": fold.term_id, **asdict(trial)} for trial in tried]
        predicted = predict_fold(walk, fold, model)
        if fold in walk.folds[-EXPLAINED_FOLDS:]:
            predicted = predicted.join(family_contributions(walk, fold, model))
        if incumbent and fold.term_id not in incumbent.training_terms:
            rows = examples.rows.loc[predicted.index]
            predicted["incumbent_score"] = incumbent.model.risk_scores(rows)
        predictions.append(predicted)

    model, tried = remedied_model(walk, as_of, groups)
    trials += [{"fold": "deployed", **asdict(trial)} for trial in tried]
    return Fit(
        model,
        pd.concat(predictions) if predictions else pd.DataFrame(),
        pd.DataFrame(trials),
        [
            f"{trial['fold']}: {trial['remedy']}, {trial['detail']}, {trial['group_value']}"
            for trial in trials
            if trial["outcome"] == "chosen"
        ],
    )
