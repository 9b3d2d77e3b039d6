"""Decides, for each checkpoint, whether a stored version will do, and fits one if not."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Any

import pandas as pd
import pyarrow as pa

from early_warning.errors import EarlyWarningError
from early_warning.model.deployed import Model
from early_warning.model.spec import TrainingSettings
from early_warning.tables import Relation, read, to_arrow
from early_warning.training.examples import Examples, load_examples, load_groups
from early_warning.training.records import FIT_SCHEMA
from early_warning.training.versions import Identity


@dataclass(frozen=True)
class StoredVersion:
    name: str
    identity: Identity
    model_json: str
    is_serving: bool


def refit(
    *,
    settings: dict[str, Any],
    training_rows: Relation,
    signals: Relation,
    groups: Relation,
    earlier_versions: Relation,
) -> pa.Table:
    earlier = read(earlier_versions).sort_values("nomination_number", ascending=False)
    # Attributes are read only if there is something to fit.
    load = cache(lambda: load_groups(groups))
    records = []
    by_checkpoint = load_examples(training_rows, signals, settings["features"])
    for checkpoint in filter(by_checkpoint.__contains__, settings["checkpoints"]):
        examples = by_checkpoint.pop(checkpoint)
        _check_feature_names(TrainingSettings.from_settings(settings), examples)
        stored = [
            StoredVersion(
                row["model_version"],
                Identity.from_json(row["identity_json"]),
                row["model_json"],
                row["is_serving"],
            )
            for row in earlier[earlier["checkpoint"] == checkpoint].to_dict("records")
        ]
        frames = _checkpoint_records(checkpoint, examples, stored, settings, load)
        records += [frame.assign(checkpoint=checkpoint) for frame in frames]
    return to_arrow(records, FIT_SCHEMA)


def _checkpoint_records(
    checkpoint: str,
    examples: Examples,
    stored: list[StoredVersion],
    settings: dict[str, Any],
    groups: Callable[[], pd.DataFrame],
) -> list[pd.DataFrame]:
    as_of = pd.Timestamp(settings["as_of_date"])
    known = examples.rows[examples.known_before(as_of)]
    today = Identity.of(checkpoint, known, settings)
    reasons = {
        version.name: version.identity.reason_to_refit(today, is_forced=settings["force_refit"])
        for version in stored
    }
    candidate = next((name for name, reason in reasons.items() if reason is None), None)
    can_score = {version.name: version.identity.can_score(today) for version in stored}

    records: list[pd.DataFrame] = []
    if candidate is None and len(known):
        # Imported here because scikit-learn is slow to load, and most nights fit nothing.
        from early_warning.training.fit import Incumbent, fit_version

        reason = next(iter(reasons.values()), None) or "it is the first"
        print(f"Fitting a model for {checkpoint}: {reason}.", flush=True)
        serving = next((version for version in stored if version.is_serving), None)
        incumbent = None
        if serving and can_score[serving.name]:
            incumbent = Incumbent(Model.from_json(serving.model_json), serving.identity.terms)
        fit = fit_version(
            examples, TrainingSettings.from_settings(settings), as_of, groups(), incumbent
        )
        candidate = today.version(remedies=fit.chosen_remedies)
        can_score[candidate] = True
        version = {
            "record": "version",
            "family": TrainingSettings.from_settings(settings).model.family,
            "refit_reason": reason,
            "replaces_version": serving.name if serving else None,
            "finished_terms": len(today.terms),
            "training_rows": min(len(known), settings["max_training_rows"]),
            "trained_through": known["finished_on"].max(),
            "identity_json": today.to_json(),
            "model_json": fit.model.to_json(),
        }
        frames = [
            pd.DataFrame([version]),
            fit.predictions.assign(record="prediction"),
            fit.trials.assign(record="remedy"),
        ]
        records = [frame.assign(model_version=candidate) for frame in frames]

    standing = pd.DataFrame(can_score.items(), columns=["model_version", "can_score"])
    is_candidate = standing["model_version"] == candidate
    return [*records, standing.assign(record="standing", is_candidate=is_candidate)]


def _check_feature_names(settings: TrainingSettings, examples: Examples) -> None:
    known = {*examples.families, *examples.families.values(), "signals"}
    for name in settings.model.without_features:
        if name not in known and not name.startswith("signal:"):
            raise EarlyWarningError(
                f"ews_model: without_features has {name}, which is no feature or family."
                " The columns of ews__features are the features."
            )
