"""Fits a model as it could have been fitted on a given day. Production and the study share it."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from threading import Lock
from typing import Any

import numpy as np
import pandas as pd

from early_warning.model.additive import AdditiveScore
from early_warning.model.calibration import Calibration, probability
from early_warning.model.deployed import Model
from early_warning.model.features import ELAPSED, clock, matrix
from early_warning.model.flags import Ranking
from early_warning.model.predictor import Head, Learner, fit_head
from early_warning.model.spec import TrainingSettings
from early_warning.training.examples import Examples, Fold

# Calibration, shares and the remedy are learned from the folds of this many earlier terms.
EVIDENCE_TERMS = 3
# With fewer at-risk outcomes than this in those folds, cross-fitting says more.
SMALLEST_EVIDENCE = 100
CROSS_FITS = 3
CROSS_FITTED_ROWS = 40_000
# Telling high from middle decides no flag, so it gets fewer rows.
HIGH_ROWS = 15_000
CUTOFF_ROWS = 5_000
SCALE_ROWS = 4_000
# A module's difficulty is one figure for a whole cohort. Among fewer, it only names the cohort.
FEWEST_DIFFICULTIES = 20
_LABELS = ["point_key", "band", ELAPSED]


@dataclass(frozen=True)
class Evidence:
    """Scores for rows that the scoring head had never seen, with the labels known at the time."""

    rows: pd.DataFrame
    scores: np.ndarray
    pools: np.ndarray

    def has(self, *bands: str) -> np.ndarray:
        return self.rows["band"].isin(bands).to_numpy()

    def calibration(self, band: str, *others: str) -> Calibration:
        facts = (self.scores, self.has(band), self.pools, clock(self.rows))
        known = self.has(band, *others)
        return Calibration.learn(*(each[known] for each in facts))


class WalkForward:
    """Each head is fitted once for each set of training rows, however many folds ask for it."""

    def __init__(self, examples: Examples, settings: TrainingSettings, learner: Learner) -> None:
        self.examples, self.settings, self._learner = examples, settings, learner
        self.folds = examples.folds()
        self._remembered: dict[object, Any] = {}
        self._locks: dict[object, Lock] = {}

    def model(self, cutoff: pd.Timestamp, *, remedy: AdditiveScore | None = None) -> Model:
        """The model that what was known before `cutoff` gives, with a remedy added to its risk."""
        training = self.training_rows(cutoff)
        risk, evidence = self.head(training, "at_risk"), self.evidence(cutoff, "at_risk")
        if remedy:
            added = remedy.score(matrix(evidence.rows, risk.features))
            risk, evidence = risk.plus(remedy), replace(evidence, scores=evidence.scores + added)
        calibration = evidence.calibration("at_risk", "middle", "high")
        log_odds = calibration.log_odds(evidence.scores, evidence.pools, clock(evidence.rows))
        levels, target = list(self.settings.threshold_groups), self.settings.target_recall
        ranking = Ranking(evidence.rows, levels)
        high = self.head(training, "high")
        high_calibration = self.evidence(cutoff, "high").calibration("high", "middle")
        return Model(
            risk=risk,
            risk_calibration=calibration,
            high=high,
            high_calibration=high_calibration,
            high_cutoff=_high_cutoff(high, high_calibration, training),
            levels=levels,
            shares=ranking.learn_shares(log_odds, evidence.has("at_risk"), target),
        )

    def knowledge(self, cutoff: pd.Timestamp) -> bytes:
        """The same for two cut-offs that know the same results, and so give the same model."""
        known: bytes = self._once(
            ("known", cutoff), lambda: np.packbits(self.examples.known_before(cutoff)).tobytes()
        )
        return known

    def training_rows(self, cutoff: pd.Timestamp) -> pd.DataFrame:
        def draw() -> pd.DataFrame:
            known = np.flatnonzero(self.examples.known_before(cutoff))
            drawn = np.argsort(self.examples.rows["lot"].to_numpy()[known], kind="stable")
            return self.examples.rows.iloc[np.sort(known[drawn[: self.settings.max_training_rows]])]

        rows: pd.DataFrame = self._once(("training", self.knowledge(cutoff)), draw)
        return rows

    def head(self, training: pd.DataFrame, band: str) -> Head:
        def fit() -> Head:
            rows = training if band == "at_risk" else _not_at_risk(training, HIGH_ROWS)
            left_out = set(self.settings.model.without_features)
            families = self.examples.families.items()
            difficulty = [name for name, family in families if family == "module"]
            cohorts = rows.drop_duplicates(["module_id", "term_id"]) if difficulty else rows
            if difficulty and len(cohorts[difficulty].drop_duplicates()) < FEWEST_DIFFICULTIES:
                left_out.add("module")
            # A signal's name stands for all of its categories.
            features = [
                name
                for name, family in families
                if not {name, name.partition("=")[0], family} & left_out
            ]
            return fit_head(
                rows, band=band, features=features, learner=self._learner, spec=self.settings.model
            )

        head: Head = self._once(("head", training.index.to_numpy().tobytes(), band), fit)
        return head

    def evidence(self, cutoff: pd.Timestamp, band: str) -> Evidence:
        """Earlier folds' scores, or where there are none, cross-fitted ones."""
        key = ("evidence", self.knowledge(cutoff), band)
        scored = self._once(key, lambda: self._unseen_scores(cutoff, band))
        # Only the risk is remedied, which takes the features.
        rows = self.examples.rows if band == "at_risk" else self.examples.rows[_LABELS]
        seen = rows.loc[scored.index]
        # Which of a regraded enrolment's rows stands for it must not depend on a later regrade.
        seen = seen.assign(
            band=seen["band"].where(self.examples.known_before(cutoff)),
            is_in_population=~seen["point_key"].duplicated(),
        )
        return Evidence(seen, scored["score"].to_numpy(), scored["pool"].to_numpy())

    def _unseen_scores(self, cutoff: pd.Timestamp, band: str) -> pd.DataFrame:
        rows, is_known = self.examples.rows, self.examples.known_before(cutoff)
        known_terms = set(rows.loc[is_known, "term_id"].unique())
        terms = list(dict.fromkeys(f.term_id for f in self.folds if f.term_id in known_terms))
        parts = [
            self._fold_scores(fold, band)
            for fold in self.folds
            if fold.term_id in terms[-EVIDENCE_TERMS:]
        ]
        in_folds = rows.index.isin(pd.concat(parts).index if parts else [])
        outcomes = rows.loc[is_known & in_folds & (rows["band"] == "at_risk"), "enrolment_key"]
        if outcomes.nunique() < SMALLEST_EVIDENCE:
            parts = self._cross_fitted_scores(self.training_rows(cutoff), band)
        head = self.head(self.training_rows(cutoff), band)
        return pd.concat(_on_scale_of(head, part, rows) for part in parts if len(part))

    def _fold_scores(self, fold: Fold, band: str) -> pd.DataFrame:
        def score() -> pd.DataFrame:
            rows = self.examples.rows
            head = self.head(self.training_rows(fold.cutoff), band)
            return _scores(head, rows[fold.holds(rows) & rows["is_fold"]])

        scores: pd.DataFrame = self._once(("scores", fold, band), score)
        return scores

    def _cross_fitted_scores(self, training: pd.DataFrame, band: str) -> list[pd.DataFrame]:
        training = training.head(CROSS_FITTED_ROWS)
        part = training["student_key"] % CROSS_FITS
        return [
            _scores(self.head(training[part != number], band), training[part == number])
            for number in range(CROSS_FITS)
        ]

    def _once(self, key: object, compute: Callable[[], object]) -> Any:
        with self._locks.setdefault(key, Lock()):
            if key not in self._remembered:
                self._remembered[key] = compute()
        return self._remembered[key]


def _not_at_risk(training: pd.DataFrame, most: int) -> pd.DataFrame:
    return training.iloc[np.flatnonzero(training["band"] != "at_risk")[:most]]


def _scores(head: Head, rows: pd.DataFrame) -> pd.DataFrame:
    return pd.DataFrame({"score": head.score(rows), "pool": head.pool_of(rows)}, index=rows.index)


def _on_scale_of(head: Head, scored: pd.DataFrame, rows: pd.DataFrame) -> pd.DataFrame:
    """An older head's scores, moved to the mean and spread that this one gives each day's rows.

    Scores spread out as there is more to learn from. Without this, a calibration learned on
    older heads would make a newer one overconfident, and it would flag too few.
    """
    points = rows.loc[scored.index, "point_key"].drop_duplicates()
    sample = rows.loc[points.index[:SCALE_ROWS]]
    both = pd.DataFrame({"old": scored["score"][sample.index], "new": head.score(sample)})
    days = rows.loc[scored.index, "term_day"]
    mean, spread = (
        both.groupby(sample["term_day"]).agg(figure).reindex(days).set_axis(scored.index)
        for figure in ("mean", "std")
    )
    stretch = (spread["new"] / spread["old"].where(spread["old"] > 1e-9)).fillna(1)
    moved = (scored["score"] - mean["old"]) * stretch + mean["new"]
    return scored.assign(score=moved.fillna(scored["score"]))


def _high_cutoff(head: Head, calibration: Calibration, training: pd.DataFrame) -> float:
    """The share of high results that the model itself expects, unless it has seen only one band."""
    rows = _not_at_risk(training, CUTOFF_ROWS)
    if rows["band"].nunique() < 2:
        return 0.5
    log_odds = calibration.log_odds(head.score(rows), head.pool_of(rows), clock(rows))
    return float(probability(log_odds).mean())
