"""The joint remedy: raises the scores of records like those of every overlooked group, together.

It learns only from what was known before the fold that will be judged. Attributes shape the weights
here. What comes out is linear terms on the features, and scoring reads no attribute.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd

from early_warning.model.deployed import Model
from early_warning.model.features import ELAPSED, clock
from early_warning.model.flags import Ranking
from early_warning.training.gaps import Gaps
from early_warning.training.likeness import Likenesses, at_each_knot
from early_warning.training.walk_forward import WalkForward

# A weight is in log-odds for each standard deviation of how much a record is like the group's.
STEP = 0.04
MOST_STEPS = 100
WHOLE_TERM = "pooled"


@dataclass(frozen=True, kw_only=True)
class Trial:
    """What the remedy did for one overlooked group, measured on earlier folds."""

    detail: str
    attribute: str
    group_value: str
    gap_before: float
    gap_after: float
    precision_cost: float
    outcome: str
    remedy: str = "joint"


@dataclass(frozen=True)
class _Step:
    weights: pd.Series  # By part of term, attribute and group.
    gaps: pd.DataFrame
    precision: float


def remedied_model(
    walk: WalkForward, cutoff: pd.Timestamp, groups: pd.DataFrame
) -> tuple[Model, list[Trial]]:
    """The model for `cutoff`, remedied if earlier data shows a gap that is beyond chance."""
    if not walk.settings.remedies or groups.empty:
        return walk.model(cutoff), []
    search = _Search(walk, cutoff, groups)
    *steps, last = search.steps()
    objection = search.objection(steps[0], last) if steps else None
    steps += [] if objection else [last]
    chased = last.weights.index
    if chased.empty:
        return walk.model(cutoff), []

    def excess(step: _Step) -> float:
        over = step.gaps["recall_gap"][chased] - walk.settings.remedy_trigger_gap
        return float((over.clip(lower=0) ** 2).sum())

    best = min(steps, key=excess)
    if best is steps[0]:
        return walk.model(cutoff), _trials(steps[0], last, objection or "does not narrow the gap")
    model = walk.model(cutoff, remedy=search.likenesses.score(best.weights))
    return model, _trials(steps[0], best, "chosen")


class _Search:
    """Tries weights on the scores that earlier folds got from models that had never seen them."""

    def __init__(self, walk: WalkForward, cutoff: pd.Timestamp, groups: pd.DataFrame) -> None:
        self._settings, self._groups = walk.settings, groups
        self._training = walk.training_rows(cutoff)
        self._features = walk.head(self._training, "at_risk").features
        self._has_parts = ELAPSED in self._features
        self._evidence = evidence = walk.evidence(cutoff, "at_risk")
        self._ranking = Ranking(evidence.rows, walk.settings.threshold_groups)
        self._is_at_risk = evidence.has("at_risk")
        at_risk = evidence.rows[self._is_at_risk]
        is_early = at_risk[ELAPSED].to_numpy() < 1 / 3
        scopes = {WHOLE_TERM: np.ones(len(at_risk), bool)}
        if self._has_parts:
            scopes |= {"early": is_early, "later": ~is_early}
        self._gaps = Gaps(at_risk, groups, scopes, limit=walk.settings.remedy_trigger_gap)

    def steps(self) -> Iterator[_Step]:
        """From no remedy, until the gaps are closed or a step goes too far."""
        no_groups = pd.MultiIndex.from_tuples([], names=["scope", "attribute", "group_value"])
        first = step = self._measure(pd.Series(0.0, no_groups))
        for _ in range(MOST_STEPS):
            gaps = self._open_gaps(step)
            if gaps.empty or not self._features or self.objection(first, step):
                break
            yield step
            # Precision is spent where it does most: on wide gaps, in groups that stand out.
            worth = gaps * [self.likenesses.of(key).strength for key in gaps.index] + 1e-12
            step = self._measure(step.weights.add(STEP * worth / worth.max(), fill_value=0))
        yield step

    def objection(self, first: _Step, step: _Step) -> str | None:
        floors = first.gaps["recall"].clip(upper=self._settings.target_recall)
        if (step.gaps["recall_high"] < floors).any():
            return "lowers another group"
        is_costly = first.precision - step.precision > self._settings.max_precision_cost
        return "costs too much precision" if is_costly else None

    def _open_gaps(self, step: _Step) -> pd.Series:
        """How far over the aim each gap is, for groups that have been overlooked beyond chance."""
        gaps = step.gaps
        is_chased = gaps["is_overlooked"] | gaps.index.isin(step.weights.index)
        if self._has_parts:
            is_whole = gaps.index.isin([WHOLE_TERM], level="scope")
            groups = ["attribute", "group_value"]
            is_chased |= (gaps["is_overlooked"] & is_whole).groupby(groups).transform("any")
            is_chased &= ~is_whole
        is_open = gaps["recall_gap"] > self._settings.remedy_trigger_gap
        return gaps.loc[is_chased & is_open, "recall_gap"] - self._settings.remedy_trigger_gap

    def _measure(self, weights: pd.Series) -> _Step:
        """At the target recall, so that no gap is closed just by flagging more."""
        evidence, is_at_risk = self._evidence, self._is_at_risk
        if len(weights):
            design, knots = self._design
            added = (design @ self.likenesses.slopes(weights) * knots).sum(axis=1)
            evidence = replace(evidence, scores=evidence.scores + added)
        calibration = evidence.calibration("at_risk", "middle", "high")
        log_odds = calibration.log_odds(evidence.scores, evidence.pools, clock(evidence.rows))
        flags = self._ranking.flags_at(log_odds, is_at_risk, self._settings.target_recall)
        flagged = (flags & evidence.rows["band"].notna().to_numpy()).sum()
        precision = flags[is_at_risk].sum() / max(flagged, 1)
        return _Step(weights, self._gaps.of(flags[is_at_risk]), float(precision))

    @cached_property
    def likenesses(self) -> Likenesses:
        levels = self._settings.threshold_groups
        return Likenesses(self._training, self._features, self._groups, levels)

    @cached_property
    def _design(self) -> tuple[np.ndarray, np.ndarray]:
        return self.likenesses.design(self._evidence.rows), at_each_knot(self._evidence.rows)


def _trials(before: _Step, after: _Step, outcome: str) -> list[Trial]:
    trials = []
    for (attribute, value), weights in after.weights.groupby(["attribute", "group_value"]):
        parts = weights.index.get_level_values("scope").map({"early": " early", "later": " later"})
        each = [f"{size:.2f}{when}" for size, when in zip(weights, parts.fillna(""), strict=True)]
        trials.append(
            Trial(
                detail=f"weight {' and '.join(each)}",
                attribute=str(attribute),
                group_value=str(value),
                gap_before=before.gaps["recall_gap"][weights.index].max(),
                gap_after=after.gaps["recall_gap"][weights.index].max(),
                precision_cost=before.precision - after.precision,
                outcome=outcome,
            )
        )
    return trials
