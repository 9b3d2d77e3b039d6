"""Runs one variant of the model through the walk-forward folds, and remembers what it predicted."""

import hashlib
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import pandas as pd
import sklearn

from early_warning.model.deployed import Model
from early_warning.model.spec import ModelSpec, TrainingSettings
from early_warning.study.learners import learner
from early_warning.training.examples import Examples, Fold
from early_warning.training.fit import predict_sample
from early_warning.training.walk_forward import WalkForward
from early_warning.warehouse.exports import replacing
from early_warning.warehouse.project import PACKAGE

# Older folds still teach and calibrate, as they do in production.
JUDGED_TERMS = 4
GAP_ROWS = 4_000
HELD_OUT_ONE_IN = 4
BANDS = np.array(["at_risk", "middle", "high"])
_ANSWERS = ["p_at_risk", "p_middle", "p_high", "is_flagged", "predicted_band"]
_FACTS = ["student_id", "enrolment_key", "programme_id", "band"]


@dataclass(frozen=True)
class Variant:
    spec: ModelSpec
    learner: str = "deployable"
    # For a learner that is too slow for all of the study's rows.
    row_limit: int | None = None
    candidates: tuple[str, ...] = ()
    # Learn from this programme alone, and judge on students who were never in it.
    taught_by: str | None = None
    # Keep some students out of training, and judge them in the training terms too.
    holds_out: bool = False


def sampled(examples: Examples, rows_per_fold: int) -> Examples:
    """Each fold cut to its first rows, which are a seeded sample."""
    rows = examples.rows
    is_kept = ~rows["is_fold"] | (rows.groupby("term_id").cumcount() < rows_per_fold)
    return replace(examples, rows=rows[is_kept].reset_index(drop=True))


class Bench:
    """One model. Its cache holds row numbers and answers, and no student's id.

    It is judged on its folds' own rows, or else on `reported`: the same terms on other days.
    """

    def __init__(
        self,
        examples: Examples,
        settings: TrainingSettings,
        *,
        cutoffs: tuple[float, float],
        cache: Path,
        reported: pd.DataFrame | None = None,
    ) -> None:
        own = len(examples.rows)
        if reported is not None:
            examples = replace(
                examples, rows=pd.concat([examples.rows, reported], ignore_index=True)
            )
        self._is_judged = (examples.rows.index >= own) == (reported is not None)
        self.examples, self.settings, self._cutoffs = examples, settings, cutoffs
        folds = examples.folds()
        self.terms = list(dict.fromkeys(fold.term_id for fold in folds))[-JUDGED_TERMS:]
        self.folds = [fold for fold in folds if fold.term_id in self.terms]
        self.files_used: set[Path] = set()
        self._cache = cache
        self._fingerprint = hashlib.sha256(
            pd.util.hash_pandas_object(examples.rows).to_numpy().tobytes()
            + repr((examples.families, cutoffs, sklearn.__version__)).encode()
            + b"".join(path.read_bytes() for path in _fitting_code())
        )

    def is_cached(self, variant: Variant) -> bool:
        return self._file(variant).exists()

    def predictions(self, variant: Variant) -> pd.DataFrame:
        """One row per fold, `part` (validation, training or held_out) and example."""
        path = self._file(variant)
        self.files_used.add(path)
        if not path.exists():
            with replacing(path) as draft:
                self._predict(variant).to_parquet(draft)
        answers = pd.read_parquet(path)
        rows = answers.join(self.examples.rows[_FACTS], on="example")
        scope = np.where(rows["fold"] == self.terms[-1], "newest", "earlier")
        return rows.rename(columns={"band": "actual_band"}).assign(scope=scope)

    def walk(self, variant: Variant) -> WalkForward:
        rows = self.examples.rows
        teaches = pd.Series(True, rows.index)
        if variant.taught_by is not None:
            teaches = rows["programme_id"] == variant.taught_by
        if variant.holds_out:
            teaches = rows["student_key"] % HELD_OUT_ONE_IN > 0
        # A cohort that never finishes is never learned from.
        examples = Examples(
            rows.assign(finished_on=rows["finished_on"].where(teaches)),
            self.examples.families | dict.fromkeys(variant.candidates, "candidates"),
        )
        return WalkForward(
            examples, self._settings(variant), learner(variant.learner, self._cutoffs)
        )

    def population(self, fold: Fold) -> pd.DataFrame:
        """Everyone whom the fold's model would have scored, with today's label."""
        rows = self.examples.rows
        is_scored: pd.Series = fold.holds(rows) & rows["is_in_population"] & self._is_judged
        return rows[is_scored]

    def _predict(self, variant: Variant) -> pd.DataFrame:
        rows, walk = self.examples.rows, self.walk(variant)
        is_judged = rows["band"].notna() & rows["is_finished"]
        taught = rows.loc[rows["programme_id"] == variant.taught_by, "student_key"]
        is_stranger = ~rows["student_key"].isin(taught)

        answers = [pd.DataFrame(columns=["example", "fold", "part", *_ANSWERS])]
        for fold in [fold for fold in self.folds if len(walk.training_rows(fold.cutoff))]:
            model = walk.model(fold.cutoff)
            for part, members in self._parts(variant, walk, fold).items():
                kept = is_judged & is_stranger if part == "validation" else is_judged
                predict = Model.predict if part == "validation" else predict_sample
                answer = predict(model, members)[_ANSWERS]
                if variant.learner == "mark_regression":
                    marks = -model.risk.score(members)
                    answer = with_bands(answer, BANDS[np.digitize(marks, self._cutoffs)])
                answer = answer[kept[members.index]]
                answers.append(answer.assign(example=answer.index, fold=fold.term_id, part=part))
        return pd.concat(answers[1:] or answers, ignore_index=True)

    def _parts(self, variant: Variant, walk: WalkForward, fold: Fold) -> dict[str, pd.DataFrame]:
        training = walk.training_rows(fold.cutoff)
        earlier = {"training": training}
        if variant.holds_out:
            known = self.examples.rows[self.examples.known_before(fold.cutoff)]
            is_as_recent = known["lot"] <= training["lot"].max()
            earlier["held_out"] = known[is_as_recent & ~known.index.isin(training.index)]
        samples = {part: rows.head(GAP_ROWS) for part, rows in earlier.items()}
        parts = {"validation": self.population(fold), **samples}
        return {part: rows for part, rows in parts.items() if len(rows)}

    def _settings(self, variant: Variant) -> TrainingSettings:
        rows = self.settings.max_training_rows
        return replace(
            self.settings,
            model=variant.spec,
            max_training_rows=min(rows, variant.row_limit or rows),
        )

    def _file(self, variant: Variant) -> Path:
        key = self._fingerprint.copy()
        key.update(repr((variant, self._settings(variant))).encode())
        return self._cache / f"{key.hexdigest()[:24]}.parquet"


def with_bands(predictions: pd.DataFrame, bands: np.ndarray | pd.Series) -> pd.DataFrame:
    """The same probabilities, under another rule for the band."""
    return predictions.assign(predicted_band=bands, is_flagged=bands == "at_risk")


def _fitting_code() -> list[Path]:
    """A new release must not be answered from an old one's cache."""
    own = [PACKAGE / "study" / name for name in ("bench.py", "learners.py")]
    return sorted([*own, *PACKAGE.glob("model/*.py"), *PACKAGE.glob("training/*.py")])
