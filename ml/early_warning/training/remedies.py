"""Tries to close a recall gap, using only what was known before the fold that will be judged.

Attributes choose and weight here. The model that comes out reads none of them.
"""

from dataclasses import dataclass, replace
from statistics import NormalDist

import numpy as np
import pandas as pd

from early_warning.model.deployed import Model
from early_warning.training.walk_forward import PLAIN, Recipe, WalkForward

# A gap that chance could explain will not be there next term, and chasing it only costs accuracy.
SMALLEST_GROUP = 100
SIGNIFICANCE = 0.05
# A remedy has to narrow the worst gap by this much to be worth its risk.
SMALLEST_GAIN = 0.01
EXPLAINED_ROWS = 3000
# A remedy may raise the overall recall by these steps, so that no other group pays for it.
RECALL_LIFTS = np.arange(0, 0.11, 0.01)


@dataclass(frozen=True, kw_only=True)
class Trial:
    """One remedy, measured on earlier folds."""

    remedy: str
    detail: str
    attribute: str
    group_value: str
    gap_before: float
    gap_after: float
    precision_cost: float
    outcome: str


@dataclass(frozen=True)
class _Plan:
    recipe: Recipe
    levels: list[str]
    target_recall: float


@dataclass(frozen=True)
class _Measured:
    precision: float
    groups: pd.DataFrame  # By attribute and group: recall, gap, and the gap that chance allows.

    @property
    def worst_gap(self) -> float:
        return float(self.groups["gap"].max())


def remedied_model(
    walk: WalkForward, cutoff: pd.Timestamp, groups: pd.DataFrame
) -> tuple[Model, list[Trial]]:
    """The model for `cutoff`, with the remedy that earlier data favours if it shows a gap."""
    settings = walk.settings
    plain = _Plan(PLAIN, list(settings.threshold_groups), settings.target_recall)
    plan, trials = plain, list[Trial]()
    if settings.remedies and len(groups.columns):
        plan, trials = _choose(_Bench(walk, cutoff, groups), plain)
    model = walk.model(
        cutoff, recipe=plan.recipe, levels=plan.levels, target_recall=plan.target_recall
    )
    return model, trials


def _choose(bench: "_Bench", plain: _Plan) -> tuple[_Plan, list[Trial]]:
    settings = bench.walk.settings
    _, before = bench.measure(plain, floors=None)
    gaps = before.groups["gap"]
    gaps = gaps[(gaps > settings.remedy_trigger_gap) & (gaps > before.groups["chance"])]
    if gaps.empty:
        return plain, []
    attribute, group = overlooked = gaps.index[int(gaps.argmax())]
    floors = before.groups["recall"].clip(upper=settings.target_recall)

    trials: list[Trial] = []
    best: tuple[float, _Plan, int] | None = None
    for remedy in settings.remedies:
        proposed, detail = bench.propose(remedy, plain, attribute, group)
        plan, after = bench.measure(proposed, floors=floors)
        cost = before.precision - after.precision
        objections = {
            "lowers another group": (after.groups["recall"] < floors).any(),
            "costs too much precision": cost > settings.max_precision_cost,
            "does not narrow the gap": after.worst_gap > before.worst_gap - SMALLEST_GAIN
            or after.groups["recall"][overlooked] <= before.groups["recall"][overlooked],
        }
        outcome = next((text for text, holds in objections.items() if holds), "bettered")
        if outcome == "bettered" and (best is None or after.worst_gap < best[0]):
            best = after.worst_gap, plan, len(trials)
        trials.append(
            Trial(
                remedy=remedy,
                detail=detail,
                attribute=attribute,
                group_value=group,
                gap_before=before.worst_gap,
                gap_after=after.worst_gap,
                precision_cost=cost,
                outcome=outcome,
            )
        )
        if best and best[0] <= settings.remedy_trigger_gap:
            break
    if best is None:
        return plain, trials
    _, plan, place = best
    trials[place] = replace(trials[place], outcome="chosen")
    return plan, trials


@dataclass(frozen=True)
class _Bench:
    """The earlier folds on which remedies are tried."""

    walk: WalkForward
    cutoff: pd.Timestamp
    groups: pd.DataFrame

    def propose(self, remedy: str, plain: _Plan, attribute: str, group: str) -> tuple[_Plan, str]:
        members = frozenset(self.groups.index[self.groups[attribute] == group].tolist())
        if remedy == "thresholds_by_engagement":
            levels = ["is_record_too_thin", *plain.levels]
            return replace(plain, levels=levels), "unobserved students ranked among themselves"
        if remedy == "reweight":
            recipe = Recipe(emphasised_students=members)
            return replace(plain, recipe=recipe), "more weight on the group's at-risk outcomes"
        family = self._least_telling_family(members)
        return replace(plain, recipe=Recipe(without_family=family)), f"without {family}"

    def measure(self, plan: _Plan, *, floors: pd.Series | None) -> tuple[_Plan, _Measured]:
        """The plan at the lowest overall recall that keeps every group on its floor."""
        evidence = self.walk.evidence(self.cutoff, "at_risk", plan.recipe)
        _, ranking = evidence.ranking(plan.levels)
        is_at_risk, is_known = evidence.has("at_risk"), evidence.rows["band"].notna().to_numpy()
        groups = self.groups.reindex(evidence.rows["student_key"][is_at_risk])
        for lift in RECALL_LIFTS:
            target = min(plan.target_recall + float(lift), 0.99)
            flags = ranking.flags(ranking.learn_shares(is_at_risk, target))
            recalls = _recalls(flags[is_at_risk], groups)
            if floors is None or (recalls["recall"] >= floors).all():
                break
        precision = (flags & is_at_risk).sum() / max((flags & is_known).sum(), 1)
        return replace(plan, target_recall=target), _Measured(float(precision), recalls)

    def _least_telling_family(self, members: frozenset[int]) -> str:
        """The family that most understates the risk of the group's at-risk students."""
        training = self.walk.training_rows(self.cutoff)
        at_risk = training[training["band"] == "at_risk"].head(EXPLAINED_ROWS)
        _, added = self.walk.head(training, "at_risk").explain(at_risk)
        is_member = at_risk["student_key"].isin(members)
        shortfall = (added[~is_member].mean() - added[is_member].mean()).fillna(0)
        by_family = shortfall.groupby(self.walk.examples.families.get).sum()
        return str(by_family.idxmax()) if len(by_family) else "signals"


def _recalls(is_flagged: np.ndarray, groups: pd.DataFrame) -> pd.DataFrame:
    """Recall and its gap to everyone else, for each group that is large enough to judge."""
    flagged = pd.Series(is_flagged, index=groups.index)
    counts = pd.concat(
        {
            name: flagged.groupby(groups[name].array, observed=True).agg(["sum", "size"])
            for name in groups.columns
        }
    )
    counts = counts[counts["size"].between(SMALLEST_GROUP, len(flagged) - SMALLEST_GROUP)]
    rest, overall = len(flagged) - counts["size"], flagged.mean()
    recall = counts["sum"] / counts["size"]
    # A student's modules are missed together, so the errors are summed by student.
    variance = ((flagged - overall).groupby(level=0).sum() ** 2).sum() / max(len(flagged), 1)
    critical = NormalDist().inv_cdf(1 - SIGNIFICANCE / max(len(counts), 1))
    return pd.DataFrame(
        {
            "recall": recall,
            "gap": (flagged.sum() - counts["sum"]) / rest - recall,
            "chance": critical * (variance * (1 / counts["size"] + 1 / rest)) ** 0.5,
        }
    )
