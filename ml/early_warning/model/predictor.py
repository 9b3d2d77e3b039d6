"""Three classes as two questions: at risk or not, and if not, high or middle.

The risk score is then a plain sum, so its attributions are exact, and it can be calibrated and
remedied without touching the other question.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, Protocol, Self

import numpy as np
import pandas as pd

from early_warning.model.additive import AdditiveScore
from early_warning.model.features import ELAPSED, PROGRAMME, matrix, varies
from early_warning.model.spec import ModelSpec

# The pool of every programme that has no model of its own. No programme_id is blank.
SHARED = ""
# Each is a column. Smaller programmes have too few rows to pay for one.
NAMED_PROGRAMMES = 30


@dataclass(frozen=True)
class Task:
    """One yes-or-no question to learn. `rows` are the examples that `values` came from."""

    values: np.ndarray
    target: np.ndarray
    weights: np.ndarray
    rows: pd.DataFrame
    clock: int | None


class Fitted(Protocol):
    def score(self, values: np.ndarray) -> np.ndarray: ...

    def export(self) -> AdditiveScore: ...


Learner = Callable[[Task, ModelSpec], Fitted]


@dataclass(frozen=True)
class Head:
    """The answer to one question: a fitted score for each pool of programmes."""

    features: list[str]
    pools: dict[str, tuple[list[int], Fitted]]

    def pool_of(self, rows: pd.DataFrame) -> np.ndarray:
        programmes = rows["programme_id"]
        return programmes.where(programmes.isin(list(self.pools)), SHARED).to_numpy()

    def score(self, rows: pd.DataFrame) -> np.ndarray:
        scores = np.zeros(len(rows))
        for members, _, values, fitted in self._by_pool(rows):
            scores[members] = fitted.score(values)
        return scores

    def explain(self, rows: pd.DataFrame) -> tuple[np.ndarray, pd.DataFrame]:
        """Each row's baseline, and what each feature adds to it."""
        baselines = np.zeros(len(rows))
        added = np.zeros((len(rows), len(self.features)), order="F")
        for members, columns, values, fitted in self.export()._by_pool(rows):
            exported = fitted.export()
            baselines[members] = exported.baseline
            added[members[:, None], columns] = exported.contributions(values)
        return baselines, pd.DataFrame(added, index=rows.index, columns=self.features)

    def export(self) -> "Head":
        return Head(self.features, {pool: self._exported(pool) for pool in self.pools})

    def plus(self, added: AdditiveScore) -> "Head":
        """With linear terms on this head's features added to every pool's score."""
        pools: dict[str, tuple[list[int], Fitted]] = {}
        for pool in self.pools:
            used, score = self._exported(pool)
            used = used + [column for column in range(len(self.features)) if column not in used]
            terms = [replace(term, feature=used.index(term.feature)) for term in added.terms]
            own = replace(added, terms=terms, clock=clock_among(self.features, used))
            pools[pool] = (used, score.plus(own))
        return Head(self.features, pools)

    @classmethod
    def from_data(cls, data: dict[str, Any]) -> Self:
        pools = data["pools"].items()
        return cls(
            data["features"],
            {pool: (used, AdditiveScore.from_data(score)) for pool, (used, score) in pools},
        )

    def _exported(self, pool: str) -> tuple[list[int], AdditiveScore]:
        used, fitted = self.pools[pool]
        return used, replace(fitted.export(), clock=clock_among(self.features, used))

    def _by_pool(
        self, rows: pd.DataFrame
    ) -> Iterator[tuple[np.ndarray, list[int], np.ndarray, Fitted]]:
        pool_of = self.pool_of(rows)
        for pool, (columns, fitted) in self.pools.items():
            if len(members := np.flatnonzero(pool_of == pool)):
                names = [self.features[column] for column in columns]
                pool_rows = rows if len(members) == len(rows) else rows.iloc[members]
                yield members, columns, matrix(pool_rows, names), fitted


def fit_head(
    rows: pd.DataFrame,
    *,
    band: str,
    features: Sequence[str],
    learner: Learner,
    spec: ModelSpec,
) -> Head:
    """Learn whether a row is in `band`, with weights that balance the bands among `rows`."""
    programmes = sorted(rows["programme_id"].unique())
    features = [*features, ELAPSED]
    if spec.knows_programme:
        sizes = rows["programme_id"].value_counts().reindex(programmes)
        largest = sizes.nlargest(NAMED_PROGRAMMES).index
        features = [*features, *(PROGRAMME + programme for programme in largest)]
    values = matrix(rows, features)
    is_used = varies(values)
    names = [name for name, used in zip(features, is_used, strict=True) if used]
    values, target = values[:, is_used], (rows["band"] == band).to_numpy()

    pools: dict[str, tuple[list[int], Fitted]] = {}
    for pool in [SHARED, *(name for name in programmes if name in spec.own_model_programmes)]:
        members = np.flatnonzero((rows["programme_id"] == pool) | (pool == SHARED))
        own, examples = (values, rows) if pool == SHARED else (values[members], rows.iloc[members])
        columns = np.flatnonzero(varies(own)).tolist()
        if columns and 0 < target[members].sum() < len(members):
            weights = _class_weights(examples["band"], spec.class_weighting)
            clock = clock_among(names, columns)
            task = Task(own[:, columns], target[members], weights, examples, clock)
            pools[pool] = (columns, learner(task, spec))
    # With nothing to learn from, everyone scores alike, and the gate blocks the model.
    pools.setdefault(SHARED, ([], AdditiveScore(0.0)))
    return Head(names, pools)


def clock_among(features: list[str], columns: Sequence[int]) -> int | None:
    """Which of these columns tells the time of term. At its start, none does."""
    return next((at for at, column in enumerate(columns) if features[column] == ELAPSED), None)


def _class_weights(bands: pd.Series, strength: float) -> np.ndarray:
    weights = bands.map(bands.value_counts()).to_numpy(float) ** -strength
    return np.asarray(weights / weights.mean())
