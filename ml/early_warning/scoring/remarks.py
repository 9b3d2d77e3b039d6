"""What could truthfully be said of each student, from their own figures and their classmates'."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from string import Formatter
from typing import Any

import numpy as np
import pandas as pd

from early_warning.model.features import SIGNAL, STOPPED, matrix

HAS_STOPPED = "No activity or work in any module for two weeks or more"
GONE = "Away from the module's site for {days_since_active:day}, with no recent work anywhere"
NO_CONTACT = "Has been on the platform on one day at most"
NOT_SEEN = "No visit to the platform is on record so far"
OFFLINE = "Seldom on the platform, and may be studying offline"
# A figure stands out when this share of the class, of at least this many, is on one side of it.
STANDS_OUT = 2 / 3
FEWEST_CLASSMATES = 5


@dataclass(frozen=True)
class Remark:
    subject: str
    is_concern: bool
    holds: np.ndarray
    # Where several hold on one subject, the highest is said.
    preference: np.ndarray | float
    # The sentences for the rows at these places.
    words: Callable[[np.ndarray], Any]


def remarks(
    rows: pd.DataFrame, added: pd.DataFrame, declared: list[dict[str, Any]]
) -> Iterator[Remark]:
    """`rows` are whole classes. `added` is what each feature adds to their scores."""
    classes = rows["module_id"].factorize()[0]
    is_stopped, is_thin = (matrix(rows, [STOPPED, "is_record_too_thin"]) == 1).T
    is_absent = (rows["engagement_status"] == "no_contact").to_numpy()
    is_unseen = ~(matrix(rows, ["own_events"])[:, 0] > 0)
    away = matrix(rows, ["days_since_active"])[:, 0]
    yield Remark("activity", True, is_absent, 4, lambda _: NO_CONTACT)
    yield Remark("activity", True, is_stopped & (away > 20), 3, partial(_fill, GONE, rows, away))
    yield Remark("activity", True, is_stopped, 2, lambda _: HAS_STOPPED)
    yield Remark("activity", True, is_thin & is_unseen, 1, lambda _: NOT_SEEN)
    yield Remark("activity", True, is_thin & ~is_unseen, 1, lambda _: OFFLINE)
    for feature in declared:
        if "stands_out" in feature:
            # A module is hard beside other modules, and a student is behind their own class.
            yield from _of_feature(rows, feature, classes * (feature["family"] != "module"))
    for name in added.columns:
        if name.startswith(SIGNAL) and name in rows:
            yield from _of_signal(name, rows[name].to_numpy(float), added[name].to_numpy(), classes)


def _of_feature(rows: pd.DataFrame, feature: dict[str, Any], peers: np.ndarray) -> Iterator[Remark]:
    rule, values = feature["stands_out"], rows[feature["name"]].to_numpy(float)
    better, worse = _shares_beyond(values if rule["worse"] == "low" else -values, peers)
    holds = {"concern": better >= STANDS_OUT, "strength": worse >= STANDS_OUT}
    for side, is_within in (("under", np.less), ("over", np.greater)):
        for name, limit in rule.get(side, {}).items():
            holds["concern"] &= is_within(rows[name].to_numpy(float), limit)
    if rule.get("is_count"):
        holds = {"concern": values > 0, "strength": values == 0}
    for kind, share in (("concern", better), ("strength", worse)):
        if kind in feature:
            words = partial(_fill, feature[kind], rows, share)
            preference = share - rule.get("order", 2)
            yield Remark(feature["subject"], kind == "concern", holds[kind], preference, words)


def _of_signal(
    name: str, values: np.ndarray, added: np.ndarray, peers: np.ndarray
) -> Iterator[Remark]:
    """Nobody declares which way a signal is bad, so that is read from what it does to the scores.

    Its name and values are the user's text, and never pass through a format.
    """
    subject, is_category, category = name.partition("=")
    opening = f"Recorded {subject.removeprefix(SIGNAL).replace('_', ' ')}: "
    if not (is_known := ~np.isnan(values)).any():
        return
    if is_category:
        is_concern = added[is_known].mean() > 0
        yield Remark(subject, is_concern, is_known, 0, lambda _: opening + category)
        return

    def words(side: str, share: np.ndarray, places: np.ndarray) -> list[str]:
        return [
            f"{opening}{value:g}, {side} than {_percent(beyond)} of classmates"
            for value, beyond in zip(values[places], share[places], strict=True)
        ]

    is_low_worse = (values[is_known] - values[is_known].mean()) @ added[is_known] < 0
    for side, share in zip(("lower", "higher"), _shares_beyond(values, peers), strict=True):
        is_concern = (side == "lower") == is_low_worse
        yield Remark(subject, is_concern, share >= STANDS_OUT, 0, partial(words, side, share))


def _shares_beyond(values: np.ndarray, peers: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The shares of each row's classmates that are strictly above it, and strictly below."""
    classes = pd.Series(values).groupby(peers)
    size = classes.transform("count")
    above, below = size - classes.rank(method="max"), classes.rank(method="min") - 1
    others = (size - 1).where(size > FEWEST_CLASSMATES)
    return (above / others).fillna(0).to_numpy(), (below / others).fillna(0).to_numpy()


def _fill(wording: str, rows: pd.DataFrame, share: np.ndarray, places: np.ndarray) -> np.ndarray:
    sentences = np.full(len(places), "", dtype=object)
    for text, name, style, _ in Formatter().parse(wording):
        sentences += text
        if name:
            own = share if name == "share" else rows[name].to_numpy()
            figures, figure_of = np.unique(own[places], return_inverse=True)
            written = [_figure(figure, style) if style else _percent(figure) for figure in figures]
            sentences += np.array(written, dtype=object)[figure_of]
    return sentences


def _percent(share: float) -> str:
    """Rounded down, so that it is never more than the truth."""
    return f"{min(int(100 * share + 1e-9), 99)}%"


def _figure(value: float, style: str) -> str:
    if style == "days_before":
        side = "before" if value > 0 else "after"
        return f"{_figure(abs(value), 'day')} {side}" if value else "on the day that"
    if style[0].isalpha():
        return f"{round(value, 1):g} {style}{'s' * int(value != 1)}"
    return format(value, style)
