"""Fits model versions: one model for each fold, then the one that will score."""

import os
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict, dataclass

import pandas as pd
from threadpoolctl import threadpool_limits

from early_warning.model.deployed import Model
from early_warning.model.learners import fit_deployable
from early_warning.model.spec import TrainingSettings
from early_warning.training.examples import Examples, Fold
from early_warning.training.remedy import remedied_model
from early_warning.training.walk_forward import WalkForward

SAMPLE_ROWS = 10_000
MOST_THREADS = 4


@dataclass(frozen=True)
class Fit:
    model: Model
    fold_models: pd.DataFrame
    trials: pd.DataFrame


def fit_versions(
    jobs: list[Examples], settings: TrainingSettings, as_of: pd.Timestamp, groups: pd.DataFrame
) -> list[Fit]:
    """One thread for each set of trees, and none within it.

    Trees this small gain little from OpenMP, and it stalls badly when another job has the cores.
    BLAS takes its limit once for the process, and OpenMP once for each thread.
    """
    threads = min(os.cpu_count() or 1, MOST_THREADS)
    with (
        threadpool_limits(1),
        ThreadPoolExecutor(threads, initializer=threadpool_limits, initargs=(1, "openmp")) as pool,
    ):
        walks = [WalkForward(examples, settings, fit_deployable) for examples in jobs]
        heads = [
            pool.submit(walk.head, walk.training_rows(cutoff), band)
            for walk in walks
            for cutoff in _distinct(walk, as_of)
            for band in ("at_risk", "high")
        ]
        for head in heads:
            head.result()
        return list(pool.map(lambda walk: fit_version(walk, as_of, groups), walks))


def fit_version(walk: WalkForward, as_of: pd.Timestamp, groups: pd.DataFrame) -> Fit:
    fold_models, trials = [], []
    for number, fold in enumerate(walk.folds, start=1):
        name = _name(fold, walk.folds)
        # One write, so that threads do not mix lines.
        progress = f"  {walk.examples.name}, fold {number} of {len(walk.folds)}: {name}\n"
        print(progress, end="", flush=True)
        model, tried = remedied_model(walk, fold.cutoff, groups)
        trials += [{"fold": name, **asdict(trial)} for trial in tried]
        sample = walk.training_rows(fold.cutoff).head(SAMPLE_ROWS)
        is_right = predict_sample(model, sample)["predicted_band"] == sample["band"]
        fold_models.append(
            {
                "fold": fold.term_id,
                "scores_from": fold.cutoff,
                "scores_until": fold.until,
                "model_json": model.to_json(),
                "train_balanced_accuracy": is_right.groupby(sample["band"]).mean().mean(),
            }
        )

    model, tried = remedied_model(walk, as_of, groups)
    trials += [{"fold": "deployed", **asdict(trial)} for trial in tried]
    return Fit(model, pd.DataFrame(fold_models), pd.DataFrame(trials))


def predict_sample(model: Model, rows: pd.DataFrame) -> pd.DataFrame:
    """Answers for rows of the training terms, ranked among themselves."""
    return model.predict(rows.assign(is_in_population=True))


def _distinct(walk: WalkForward, as_of: pd.Timestamp) -> list[pd.Timestamp]:
    """One cut-off for each different set of training rows."""
    cutoffs = [*(fold.cutoff for fold in walk.folds), as_of]
    return list(
        {walk.training_rows(day).index.to_numpy().tobytes(): day for day in cutoffs}.values()
    )


def _name(fold: Fold, folds: list[Fold]) -> str:
    is_first = fold == next(other for other in folds if other.term_id == fold.term_id)
    return fold.term_id if is_first else f"{fold.term_id} from {fold.cutoff:%Y-%m-%d}"
