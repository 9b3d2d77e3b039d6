"""Fits a model as it could have been fitted on a given day. Production and the study share it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from early_warning.model.calibration import Calibration, probability
from early_warning.model.deployed import Model
from early_warning.model.flags import Ranking
from early_warning.model.predictor import Head, Learner, fit_head
from early_warning.model.spec import TrainingSettings
from early_warning.training.examples import Examples, Fold

# Calibration, shares and remedies are learned from the newest earlier folds, sampled if large.
EVIDENCE_FOLDS = 3
EVIDENCE_ROWS_PER_FOLD = 15_000
# With fewer at-risk outcomes than this in those folds, cross-fitting says more.
SMALLEST_EVIDENCE = 100
CROSS_FITS = 3
CUTOFF_ROWS = 5_000
OVERLOOKED_WEIGHT = 3.0
# A module's difficulty is one figure for a whole cohort. Among fewer, it only names the cohort.
FEWEST_DIFFICULTIES = 20


@dataclass(frozen=True, kw_only=True)
class Recipe:
    """What a remedy changes in the fit. The default changes nothing."""

    without_family: str | None = None
    emphasised_students: frozenset[int] = frozenset()


@dataclass(frozen=True)
class Evidence:
    """Scores for rows that the scoring head had never seen, with the labels known at the time."""

    rows: pd.DataFrame
    scores: np.ndarray
    pools: np.ndarray

    def has(self, *bands: str) -> np.ndarray:
        return self.rows["band"].isin(bands).to_numpy()

    def calibration(self, band: str, *others: str) -> Calibration:
        known = self.has(band, *others)
        return Calibration.learn(self.scores[known], self.has(band)[known], self.pools[known])

    def ranking(self, levels: list[str]) -> tuple[Calibration, Ranking]:
        calibration = self.calibration("at_risk", "middle", "high")
        log_odds = calibration.log_odds(self.scores, self.pools)
        return calibration, Ranking(self.rows, log_odds, levels)


PLAIN = Recipe()


class WalkForward:
    """Each head is fitted once for each set of training rows, however many folds ask for it."""

    def __init__(self, examples: Examples, settings: TrainingSettings, learner: Learner) -> None:
        self.examples, self.settings, self._learner = examples, settings, learner
        self.folds = examples.folds()
        self._remembered: dict[object, Any] = {}

    def model(
        self,
        cutoff: pd.Timestamp,
        *,
        recipe: Recipe = PLAIN,
        levels: list[str] | None = None,
        target_recall: float | None = None,
    ) -> Model:
        """The model that what was known before `cutoff` gives."""
        levels = list(self.settings.threshold_groups) if levels is None else levels
        training = self.training_rows(cutoff)
        risk, high = self.evidence(cutoff, "at_risk", recipe), self.evidence(cutoff, "high")
        risk_calibration, ranking = risk.ranking(levels)
        recall = target_recall or self.settings.target_recall
        high_head = self.head(training, "high")
        high_calibration = high.calibration("high", "middle")
        return Model(
            risk=self.head(training, "at_risk", recipe),
            risk_calibration=risk_calibration,
            high=high_head,
            high_calibration=high_calibration,
            high_cutoff=_high_cutoff(high_head, high_calibration, training),
            levels=levels,
            shares=ranking.learn_shares(risk.has("at_risk"), recall),
        )

    def training_rows(self, cutoff: pd.Timestamp) -> pd.DataFrame:
        def draw() -> np.ndarray:
            known = np.flatnonzero(self.examples.known_before(cutoff))
            drawn = np.argsort(self.examples.rows["lot"].to_numpy()[known], kind="stable")
            return np.sort(known[drawn[: self.settings.max_training_rows]])

        places: np.ndarray = self._once(("training", cutoff), draw)
        return self.examples.rows.iloc[places]

    def population(self, fold: Fold) -> pd.DataFrame:
        """Everyone who would have been scored at the fold's checkpoint, with today's label."""
        rows = self.examples.rows
        return rows[(rows["term_id"] == fold.term_id) & rows["is_in_population"]]

    def head(self, training: pd.DataFrame, band: str, recipe: Recipe = PLAIN) -> Head:
        def fit() -> Head:
            rows = training if band == "at_risk" else training[training["band"] != "at_risk"]
            left_out = {recipe.without_family, *self.settings.model.without_features}
            families = self.examples.families.items()
            difficulty = [name for name, family in families if family == "module"]
            if difficulty and len(rows[difficulty].drop_duplicates()) < FEWEST_DIFFICULTIES:
                left_out.add("module")
            is_emphasised = rows["student_key"].isin(recipe.emphasised_students)
            return fit_head(
                rows,
                band=band,
                # A signal's name stands for all of its categories.
                features=[
                    name
                    for name, family in families
                    if not {name, name.partition("=")[0], family} & left_out
                ],
                learner=self._learner,
                spec=self.settings.model,
                emphasis=np.where(is_emphasised & (rows["band"] == band), OVERLOOKED_WEIGHT, 1.0),
            )

        head: Head = self._once(("head", training.index.to_numpy().tobytes(), band, recipe), fit)
        return head

    def evidence(self, cutoff: pd.Timestamp, band: str, recipe: Recipe = PLAIN) -> Evidence:
        """Earlier folds' scores, or where there are none, cross-fitted ones."""
        rows, is_known = self.examples.rows, self.examples.known_before(cutoff)
        known_terms = set(rows.loc[is_known, "term_id"].unique())
        folds = [fold for fold in self.folds if fold.term_id in known_terms][-EVIDENCE_FOLDS:]
        in_folds = rows["term_id"].isin([fold.term_id for fold in folds])
        if (is_known & in_folds & (rows["band"] == "at_risk")).sum() >= SMALLEST_EVIDENCE:
            parts = [self._fold_scores(fold, band, recipe) for fold in folds]
        else:
            parts = self._cross_fitted_scores(self.training_rows(cutoff), band, recipe)
        scored = pd.concat(parts)
        seen = rows.loc[scored.index]
        # Which of a regraded enrolment's rows stands for it must not depend on a later regrade.
        seen = seen.assign(
            band=seen["band"].where(is_known), is_in_population=~seen["point_key"].duplicated()
        )
        return Evidence(seen, scored["score"].to_numpy(), scored["pool"].to_numpy())

    def _fold_scores(self, fold: Fold, band: str, recipe: Recipe) -> pd.DataFrame:
        def score() -> pd.DataFrame:
            rows = self.examples.rows
            sample = np.flatnonzero(rows["term_id"] == fold.term_id)[:EVIDENCE_ROWS_PER_FOLD]
            head = self.head(self.training_rows(fold.cutoff), band, recipe)
            return _scores(head, rows.iloc[sample])

        scores: pd.DataFrame = self._once(("scores", fold, band, recipe), score)
        return scores

    def _cross_fitted_scores(
        self, training: pd.DataFrame, band: str, recipe: Recipe
    ) -> list[pd.DataFrame]:
        training = training.head(EVIDENCE_ROWS_PER_FOLD)
        part = training["student_key"] % CROSS_FITS
        return [
            _scores(self.head(training[part != number], band, recipe), training[part == number])
            for number in range(CROSS_FITS)
        ]

    def _once(self, key: object, compute: Callable[[], object]) -> Any:
        if key not in self._remembered:
            self._remembered[key] = compute()
        return self._remembered[key]


def _scores(head: Head, rows: pd.DataFrame) -> pd.DataFrame:
    return pd.DataFrame({"score": head.score(rows), "pool": head.pool_of(rows)}, index=rows.index)


def _high_cutoff(head: Head, calibration: Calibration, training: pd.DataFrame) -> float:
    """The share of high results that the model itself expects, unless it has seen only one band.

    Calibration comes from older models, and repeats a drift in marks that this one has already
    learned. Its own expectation carries the same offset, which then cancels.
    """
    rows = training[training["band"] != "at_risk"].head(CUTOFF_ROWS)
    if rows["band"].nunique() < 2:
        return 0.5
    return float(probability(calibration.log_odds(head.score(rows), head.pool_of(rows))).mean())
