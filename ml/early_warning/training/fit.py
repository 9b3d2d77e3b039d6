"""Fits model versions: every fold in turn, then the model that will score."""

import os
from concurrent.futures import ThreadPoolExecutor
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
MOST_THREADS = 4


@dataclass(frozen=True)
class Incumbent:
    """The version in use, and the terms that it learned from."""

    model: Model
    terms: list[str]


@dataclass(frozen=True)
class Fit:
    model: Model
    predictions: pd.DataFrame
    trials: pd.DataFrame
    chosen_remedies: list[str]


def fit_versions(
    jobs: list[tuple[Examples, Incumbent | None]],
    settings: TrainingSettings,
    as_of: pd.Timestamp,
    groups: pd.DataFrame,
) -> list[Fit]:
    """One thread for each checkpoint, and none within it.

    Trees this small gain little from OpenMP, and it stalls badly when another job has the cores.
    BLAS takes its limit once for the process, and OpenMP once for each thread.
    """
    threads = min(os.cpu_count() or 1, MOST_THREADS)
    with (
        threadpool_limits(1),
        ThreadPoolExecutor(threads, initializer=threadpool_limits, initargs=(1, "openmp")) as pool,
    ):
        return list(
            pool.map(lambda job: fit_version(job[0], settings, as_of, groups, job[1]), jobs)
        )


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
        progress = f"{examples.checkpoint}, fold {number} of {len(walk.folds)}: {fold.term_id}"
        print(f"  {progress}\n", end="", flush=True)  # One write, so that threads do not mix lines.
        model, tried = remedied_model(walk, fold.cutoff, groups)
        trials += [{"fold": fold.term_id, **asdict(trial)} for trial in tried]
        predicted = predict_fold(walk, fold, model)
        if fold in walk.folds[-EXPLAINED_FOLDS:]:
            predicted = predicted.join(family_contributions(walk, fold, model))
        if incumbent and fold.term_id not in incumbent.terms:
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
