"""Decides, for each checkpoint, whether a stored version will do, and fits one if not."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import pandas as pd
import pyarrow as pa

from early_warning.errors import EarlyWarningError
from early_warning.model.deployed import Model
from early_warning.model.features import PROGRAMME
from early_warning.model.spec import TrainingSettings
from early_warning.training.examples import Examples, load_examples, load_groups
from early_warning.training.records import FIT_SCHEMA
from early_warning.training.versions import Identity, StoredVersion
from early_warning.warehouse.tables import Relation, read, to_arrow

if TYPE_CHECKING:
    from early_warning.training.fit import Fit


@dataclass(frozen=True, kw_only=True)
class _Checkpoint:
    """One checkpoint's data today, beside its stored versions, the newest first."""

    examples: Examples
    today: Identity
    stored: list[StoredVersion]
    known_rows: int
    known_through: pd.Timestamp
    candidate: str | None
    reason_to_refit: str

    @property
    def serving(self) -> StoredVersion | None:
        return next((version for version in self.stored if version.is_serving), None)

    @property
    def last_approved(self) -> StoredVersion | None:
        """It need not be scoring: a lapsed override must not wipe the slate clean."""
        return self.serving or next((each for each in self.stored if each.was_ever_approved), None)

    @property
    def emptied_features(self) -> str | None:
        """The features that the incumbent reads, and that no finished term has any more."""
        if self.incumbent is None:
            return None
        rows, model = self.examples.rows, Model.from_json(self.incumbent.model_json)
        # A programme, or one value of a category, may come and go.
        measures = [n for n in model.risk.features if "=" not in n and not n.startswith(PROGRAMME)]
        return ", ".join(n for n in measures if n not in rows or rows[n].isna().all()) or None

    @property
    def incumbent(self) -> StoredVersion | None:
        """The version to beat, unless it was fitted for features that mean something else."""
        serving = self.serving
        return serving if serving and serving.identity.can_score(self.today) else None


def refit(
    *,
    settings: dict[str, Any],
    training_rows: Relation,
    signals: Relation,
    groups: Relation,
    earlier_versions: Relation,
) -> pa.Table:
    training = TrainingSettings.from_settings(settings)
    earlier = read(earlier_versions).sort_values("nomination_number", ascending=False)
    records, stale = [], []
    for examples in load_examples(training_rows, signals, settings["features"]).values():
        _check_feature_names(training, examples)
        checkpoint = _compare(examples, earlier, settings)
        if checkpoint.candidate is None and checkpoint.known_rows:
            print(f"Fitting {examples.checkpoint}: {checkpoint.reason_to_refit}.", flush=True)
            stale.append(checkpoint)
        else:
            records.append(_standing(checkpoint, checkpoint.candidate))

    if stale:
        # Imported here because scikit-learn is slow to load, and most nights fit nothing.
        from early_warning.training.fit import fit_versions

        jobs = [(checkpoint.examples, checkpoint.incumbent) for checkpoint in stale]
        as_of = pd.Timestamp(settings["as_of_date"])
        fits = fit_versions(jobs, training, as_of, load_groups(groups))
        for checkpoint, fit in zip(stale, fits, strict=True):
            records += _new_version(checkpoint, fit, training)
    return to_arrow(records, FIT_SCHEMA)


def _compare(examples: Examples, earlier: pd.DataFrame, settings: dict[str, Any]) -> _Checkpoint:
    stored = [
        StoredVersion(
            row["model_version"],
            Identity.from_json(row["identity_json"]),
            row["model_json"],
            row["is_serving"],
            row["was_ever_approved"],
        )
        for row in earlier[earlier["checkpoint"] == examples.checkpoint].to_dict("records")
    ]
    known = examples.rows[examples.known_before(pd.Timestamp(settings["as_of_date"]))]
    today = Identity.of(examples.checkpoint, known, settings)
    reasons = {
        version.name: version.identity.reason_to_refit(today, is_forced=settings["force_refit"])
        for version in stored
    }
    return _Checkpoint(
        examples=examples,
        today=today,
        stored=stored,
        known_rows=len(known),
        known_through=known["finished_on"].max(),
        candidate=next((name for name, reason in reasons.items() if reason is None), None),
        reason_to_refit=next(iter(reasons.values()), None) or "it has no model yet",
    )


def _standing(checkpoint: _Checkpoint, candidate: str | None) -> pd.DataFrame:
    can_score = {each.name: each.identity.can_score(checkpoint.today) for each in checkpoint.stored}
    can_score |= {candidate: True} if candidate else {}
    standing = pd.DataFrame(can_score.items(), columns=["model_version", "can_score"])
    return standing.assign(
        record="standing",
        checkpoint=checkpoint.examples.checkpoint,
        is_candidate=standing["model_version"] == candidate,
    )


def _new_version(
    checkpoint: _Checkpoint, fit: "Fit", training: TrainingSettings
) -> list[pd.DataFrame]:
    name = checkpoint.today.version(remedies=fit.chosen_remedies)
    version = {
        "family": training.model.family,
        "refit_reason": checkpoint.reason_to_refit,
        "replaces_version": checkpoint.last_approved.name if checkpoint.last_approved else None,
        "emptied_features": checkpoint.emptied_features,
        "finished_terms": len(checkpoint.today.terms),
        "training_rows": min(checkpoint.known_rows, training.max_training_rows),
        "trained_through": checkpoint.known_through,
        "identity_json": checkpoint.today.to_json(),
        "model_json": fit.model.to_json(),
    }
    frames = {
        "version": pd.DataFrame([version]),
        "prediction": fit.predictions,
        "remedy": fit.trials,
    }
    labels = {"model_version": name, "checkpoint": checkpoint.examples.checkpoint}
    return [
        *(frame.assign(record=record, **labels) for record, frame in frames.items()),
        _standing(checkpoint, name),
    ]


def _check_feature_names(settings: TrainingSettings, examples: Examples) -> None:
    known = {*examples.families, *examples.families.values(), "signals"}
    for name in settings.model.without_features:
        if name not in known and not name.startswith("signal:"):
            raise EarlyWarningError(
                f"ews_model: without_features has {name}, which is no feature or family."
                " The columns of ews__features are the features."
            )
