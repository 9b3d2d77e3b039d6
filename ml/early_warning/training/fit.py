"""Fits model versions: one model for each fold, then the one that will score."""

import os
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import asdict, dataclass

import pandas as pd
from threadpoolctl import threadpool_limits

from early_warning.model.deployed import Model
from early_warning.model.learners import fit_deployable
from early_warning.model.spec import TrainingSettings
from early_warning.training.examples import Examples, Fold
from early_warning.training.remedy import Trial, remedied_model
from early_warning.training.walk_forward import WalkForward

SAMPLE_ROWS = 10_000
MOST_THREADS = 4


@dataclass(frozen=True)
class Fit:
    model: Model
    fold_models: pd.DataFrame
    trials: pd.DataFrame


@dataclass(frozen=True)
class _Stage:
    """The model that one cut-off gives."""

    model: Model
    model_json: str
    trials: list[Trial]
    train_balanced_accuracy: float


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
        # The slowest pieces go first, and the stages then find them ready.
        for walk in walks:
            for cutoff in _cutoffs(walk, as_of).values():
                pool.submit(walk.head, walk.training_rows(cutoff), "at_risk")
        stages = [
            {
                known: pool.submit(_fit_stage, walk, cutoff, groups)
                for known, cutoff in _cutoffs(walk, as_of).items()
            }
            for walk in walks
        ]
        return [_gather(walk, as_of, own) for walk, own in zip(walks, stages, strict=True)]


def _cutoffs(walk: WalkForward, as_of: pd.Timestamp) -> dict[bytes, pd.Timestamp]:
    """One cut-off for each different set of known results."""
    return {walk.knowledge(day): day for day in [*(fold.cutoff for fold in walk.folds), as_of]}


def _fit_stage(walk: WalkForward, cutoff: pd.Timestamp, groups: pd.DataFrame) -> _Stage:
    model, trials = remedied_model(walk, cutoff, groups)
    sample = walk.training_rows(cutoff).head(SAMPLE_ROWS)
    is_right = predict_sample(model, sample)["predicted_band"] == sample["band"]
    return _Stage(model, model.to_json(), trials, is_right.groupby(sample["band"]).mean().mean())


def _gather(walk: WalkForward, as_of: pd.Timestamp, stages: dict[bytes, Future[_Stage]]) -> Fit:
    fold_models, trials = [], []
    for number, fold in enumerate(walk.folds, start=1):
        name = _name(fold, walk.folds)
        print(f"  {walk.examples.name}, fold {number} of {len(walk.folds)}: {name}", flush=True)
        stage = stages[walk.knowledge(fold.cutoff)].result()
        trials += [{"fold": name, **asdict(trial)} for trial in stage.trials]
        fold_models.append(
            {
                "fold": fold.term_id,
                "scores_from": fold.cutoff,
                "scores_until": fold.until,
                "model_json": stage.model_json,
                "train_balanced_accuracy": stage.train_balanced_accuracy,
            }
        )

    stage = stages[walk.knowledge(as_of)].result()
    trials += [{"fold": "deployed", **asdict(trial)} for trial in stage.trials]
    return Fit(stage.model, pd.DataFrame(fold_models), pd.DataFrame(trials))


def predict_sample(model: Model, rows: pd.DataFrame) -> pd.DataFrame:
    """Answers for rows of the training terms, ranked among themselves."""
    return model.predict(rows.assign(is_in_population=True))


def _name(fold: Fold, folds: list[Fold]) -> str:
    is_first = fold == next(other for other in folds if other.term_id == fold.term_id)
    return fold.term_id if is_first else f"{fold.term_id} from {fold.cutoff:%Y-%m-%d}"
