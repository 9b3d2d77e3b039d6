"""Puts a model's attributions into words, with the student's own figures."""

from collections import defaultdict
from dataclasses import dataclass
from string import Formatter
from typing import Any

import numpy as np
import pandas as pd

from early_warning.model.features import PROGRAMME, SIGNAL, STOPPED, matrix
from early_warning.scoring.records import REASONS

NOT_OBSERVED = "Engagement with the platform was not observed"
HAS_STOPPED = "No activity or work in any module for two weeks or more"


@dataclass(frozen=True)
class _Topic:
    """The features that make one reason. `wording` is a format string, or a signal's name."""

    family: str
    wording: str


def top_reasons(
    rows: pd.DataFrame, added: pd.DataFrame, declared: list[dict[str, Any]]
) -> dict[str, np.ndarray]:
    """The topics that moved each score furthest in the direction that it went."""
    by_topic = _by_topic(rows, added, declared)
    topics = list(by_topic)
    if not topics:
        return {}
    contributions = np.column_stack(list(by_topic.values()))
    direction = np.where(contributions.sum(axis=1, keepdims=True) >= 0, 1, -1)
    # Someone who has stopped is flagged for it, however well they were doing, so it comes first.
    is_stop = (contributions > 0) & [topic.wording == HAS_STOPPED for topic in topics]
    direction[is_stop.any(axis=1)] = 1
    pull = np.select([is_stop, contributions == 0], [np.inf, -np.inf], contributions * direction)
    order = np.argsort(-pull, axis=1, kind="stable")[:, :REASONS]

    columns = {}
    for rank, chosen in enumerate(order.T, start=1):
        contribution = contributions[np.arange(len(rows)), chosen]
        reasons = np.full(len(rows), None, dtype=object)
        for place in np.unique(chosen):
            members = (chosen == place) & (contribution != 0)
            reasons[members] = _sentences(topics[place], rows, members)
        columns[f"reason_{rank}"] = reasons
        columns[f"family_{rank}"] = np.array([topic.family for topic in topics])[chosen]
        columns[f"contribution_{rank}"] = contribution
    return columns


def _by_topic(
    rows: pd.DataFrame, added: pd.DataFrame, declared: list[dict[str, Any]]
) -> dict[_Topic, np.ndarray]:
    """Sum the features that would be put in the same words, so that no reason comes twice."""
    features = {feature["name"]: feature for feature in declared}
    is_unobserved = (rows["engagement_status"] == "not_observed").to_numpy()
    is_stopped = matrix(rows, [STOPPED])[:, 0] == 1
    sums: dict[_Topic, np.ndarray] = defaultdict(lambda: np.zeros(len(rows)))
    for name in added.columns:
        contribution = added[name].to_numpy()
        if name.startswith(SIGNAL):
            sums[_Topic("signals", name.partition("=")[0])] += contribution
        elif name.startswith(PROGRAMME):
            sums[_Topic("enrolment", "How earlier students on this programme fared")] += (
                contribution
            )
        else:
            family = features[name]["family"]
            wording = features[name].get("wording", "The platform has a record of this student")
            if family == "engagement":
                of_stopping = contribution.clip(min=0) * is_stopped
                sums[_Topic(family, HAS_STOPPED)] += of_stopping
                contribution = contribution - of_stopping
                sums[_Topic(family, NOT_OBSERVED)] += contribution * is_unobserved
                contribution = contribution * ~is_unobserved
            is_missing = rows[_fields(wording)].isna().any(axis="columns").to_numpy()
            sums[_Topic(family, features[name]["when_missing"])] += contribution * is_missing
            sums[_Topic(family, wording)] += contribution * ~is_missing
    return sums


def _sentences(topic: _Topic, rows: pd.DataFrame, members: np.ndarray) -> list[str] | np.ndarray:
    if topic.family == "signals":
        return _signal_sentences(topic.wording, rows, members)
    sentences = np.full(members.sum(), "", dtype=object)
    for text, name, style, _ in Formatter().parse(topic.wording):
        sentences += text
        if name:
            figures, places = np.unique(rows[name].to_numpy()[members], return_inverse=True)
            sentences += np.array([_figure(each, style) for each in figures], dtype=object)[places]
    return sentences


def _figure(value: float, style: str | None) -> str:
    if style not in ("days_before", "days_after"):
        return format(value, style or "")
    days = round(value if style == "days_after" else -value)
    if days == 0:
        return "on the day of" if style == "days_after" else "on the day that"
    return f"{abs(days)} day{'s' * (abs(days) > 1)} {'after' if days > 0 else 'before'}"


def _signal_sentences(signal: str, rows: pd.DataFrame, members: np.ndarray) -> np.ndarray:
    """A signal's name and values are the user's text, so they never pass through a format."""
    label = signal.removeprefix(SIGNAL).replace("_", " ")
    sentences = np.full(members.sum(), f"No {label} on record", dtype=object)
    for column in rows.columns:
        name, is_category, category = column.partition("=")
        if name == signal:
            values = rows[column].to_numpy()[members]
            is_known = ~np.isnan(values)
            sentences[is_known] = [
                f"Recorded {label}: {category if is_category else format(value, 'g')}"
                for value in values[is_known]
            ]
    return sentences


def _fields(wording: str) -> list[str]:
    return [name for _, name, _, _ in Formatter().parse(wording) if name]
