"""Chooses each student's reasons: subjects that moved their score, and that their figures bear out.

A score is a sum of correlated features, so one of them can push it up while the student's own
figure is good. That is true of the model and of no use to an adviser, so it is left unsaid.
"""

from collections import defaultdict
from typing import Any

import numpy as np
import pandas as pd

from early_warning.model.features import SIGNAL, STOPPED, matrix
from early_warning.scoring.records import REASONS
from early_warning.scoring.remarks import Remark, remarks

NOTHING_STANDS_OUT = "Nothing about this student stands out"
# In log-odds. Less than this moves a probability by under a point.
SMALLEST_REASON = 0.04
# What a student can still change comes first, unless their past counts for three times as much.
# How the module usually goes is no fact about them, and comes last.
EMPHASIS = {"coursework": 3, "engagement": 3, "module": 1e-6}
_NOTHING = "nothing"


def top_reasons(
    rows: pd.DataFrame, added: pd.DataFrame, declared: list[dict[str, Any]], is_flagged: np.ndarray
) -> dict[str, np.ndarray]:
    """Concerns for a student on the worklist or above the mean risk, and strengths for the rest."""
    is_stopped = matrix(rows, [STOPPED])[:, 0] == 1
    is_gone = is_stopped | (rows["engagement_status"] == "no_contact").to_numpy()
    is_concern = is_flagged | is_gone | (added.to_numpy().sum(axis=1) >= 0)
    direction = np.where(is_concern, 1, -1)
    possible = [*remarks(rows, added, declared)]
    chosen = _best_on_each_subject(possible, is_concern)
    sums, families = _by_subject(added, declared, chosen, is_gone)

    pulls = {}
    for subject, total in sums.items():
        pull = total * direction
        # A student who has gone is listed for it, however well they were doing.
        is_first = is_gone & (subject == "activity") & (pull > 0)
        is_said = (chosen[subject] >= 0) & (pull >= SMALLEST_REASON)
        emphasised = pull * EMPHASIS.get(families[subject], 1)
        pulls[subject] = np.select([is_first, is_said], [np.inf, emphasised], 0)

    has_own = sum(pull for subject, pull in pulls.items() if families[subject] != "module") > 0
    small_things = (added.to_numpy() * direction[:, None]).clip(min=0).sum(axis=1)
    sums[_NOTHING], families[_NOTHING] = small_things * direction, "other"
    pulls[_NOTHING] = np.where(has_own | (small_things == 0), 0, np.inf)
    chosen[_NOTHING] = np.full(len(rows), len(possible))
    words = [*(remark.words for remark in possible), lambda _: NOTHING_STANDS_OUT]

    pull, total, remark = (np.column_stack([of[s] for s in sums]) for of in (pulls, sums, chosen))
    every, columns = np.arange(len(rows)), {}
    for rank, subjects in enumerate(np.argsort(-pull, axis=1, kind="stable").T[:REASONS], start=1):
        said = np.where(pull[every, subjects] > 0, remark[every, subjects], -1)
        reasons = np.full(len(rows), None, dtype=object)
        for number in np.unique(said[said >= 0]):
            places = np.flatnonzero(said == number)
            reasons[places] = words[number](places)
        columns[f"reason_{rank}"] = reasons
        columns[f"family_{rank}"] = np.array([families[subject] for subject in sums])[subjects]
        columns[f"contribution_{rank}"] = total[every, subjects]
    return columns


def _best_on_each_subject(possible: list[Remark], is_concern: np.ndarray) -> dict[str, np.ndarray]:
    """For each row, the place in `possible` of what to say on a subject, or -1 for nothing."""
    chosen: dict[str, np.ndarray] = defaultdict(lambda: np.full(len(is_concern), -1))
    best: dict[str, np.ndarray] = defaultdict(lambda: np.full(len(is_concern), -np.inf))
    for number, remark in enumerate(possible):
        is_better = remark.preference > best[remark.subject]
        is_better &= remark.holds & (is_concern == remark.is_concern)
        chosen[remark.subject][is_better] = number
        best[remark.subject] = np.where(is_better, remark.preference, best[remark.subject])
    return chosen


def _by_subject(
    added: pd.DataFrame,
    declared: list[dict[str, Any]],
    chosen: dict[str, np.ndarray],
    is_gone: np.ndarray,
) -> tuple[dict[str, np.ndarray], dict[str, str]]:
    """What each subject adds to each score, and its family. A student's programme is no subject."""
    features = {feature["name"]: feature for feature in declared} | {
        name: {"family": "signals", "subject": name.partition("=")[0]}
        for name in added.columns
        if name.startswith(SIGNAL)
    }
    sums: dict[str, np.ndarray] = defaultdict(lambda: np.zeros(len(added)))
    families: dict[str, str] = {}
    for name in added.columns.intersection(list(features)):
        family, left = features[name]["family"], added[name].to_numpy()
        if family == "engagement":
            # How active someone was before they went is beside the point.
            left = np.where(is_gone, left.clip(min=0), left)
        *first_choices, last = np.ravel(features[name]["subject"]).tolist()
        for subject in [*first_choices, last]:
            taken = left if subject == last else left * (chosen[subject] >= 0)
            sums[subject] += taken
            left = left - taken
            families.setdefault(subject, family)
    return sums, families
