"""Fits the models that int_ews__due_fits lists, and names each version."""

import hashlib
import json
from typing import TYPE_CHECKING, Any

import pandas as pd
import pyarrow as pa

from early_warning.errors import EarlyWarningError
from early_warning.model.deployed import Model
from early_warning.model.features import PROGRAMME
from early_warning.model.spec import TrainingSettings
from early_warning.training.examples import Examples, load_examples
from early_warning.training.records import FIT_SCHEMA
from early_warning.warehouse.tables import Relation, read, to_arrow

if TYPE_CHECKING:
    from early_warning.training.fit import Fit

Due = dict[Any, Any]


def refit(
    *,
    settings: dict[str, Any],
    due_fits: Relation,
    training_rows: Relation,
    signals: Relation,
    groups: Relation,
) -> pa.Table:
    training = TrainingSettings.from_settings(settings)
    if not (due := read(due_fits).fillna("").sort_values("checkpoint").to_dict("records")):
        return FIT_SCHEMA.empty_table()
    # Imported here because scikit-learn is slow to load, and most nights fit nothing.
    from early_warning.training.fit import fit_versions

    examples = load_examples(training_rows, signals, settings["features"])
    jobs = [examples[each["checkpoint"]] for each in due]
    _check_feature_names(training, jobs[0])
    for each in due:
        print(f"Fitting {each['checkpoint']}: {each['refit_reason']}.", flush=True)
    as_of = pd.Timestamp(settings["as_of_date"])
    fits = fit_versions(jobs, training, as_of, read(groups))

    records = []
    for each, own, fit in zip(due, jobs, fits, strict=True):
        terms = sorted(own.rows.loc[own.known_before(as_of), "term_id"].unique())
        version = {
            "family": training.model.family,
            "emptied_features": _emptied_features(each["incumbent_json"], own.rows),
            "identity_json": _identity(each, terms),
        }
        records += _records(each["checkpoint"], version, fit)
    return to_arrow(records, FIT_SCHEMA)


def _identity(due: Due, terms: list[str]) -> str:
    data = {"terms": terms, "data_hash": due["data_hash"]}
    return json.dumps(json.loads(due["identity_json"]) | data, sort_keys=True)


def _records(checkpoint: str, version: dict[str, Any], fit: "Fit") -> list[pd.DataFrame]:
    # Attributes shape a model only through the remedy, so what that did stands in for them.
    shaped_by = version["identity_json"] + fit.trials.to_csv(float_format="%.4f")
    # The letter stops a spreadsheet or a dbt seed from reading a version as a number.
    name = f"v{hashlib.sha256(shaped_by.encode()).hexdigest()[:12]}"
    frames = {
        "new_version": pd.DataFrame([{**version, "model_json": fit.model.to_json()}]),
        "fold_model": fit.fold_models,
        "remedy_trial": fit.trials,
    }
    labels = {"model_version": name, "checkpoint": checkpoint}
    return [frame.assign(record=record, **labels) for record, frame in frames.items()]


def _emptied_features(incumbent_json: str, rows: pd.DataFrame) -> str | None:
    """The features that the version in use reads, and that no finished term has any more."""
    features = Model.from_json(incumbent_json).risk.features if incumbent_json else []
    # A programme, or one value of a category, may come and go.
    measures = [n for n in features if "=" not in n and not n.startswith(PROGRAMME)]
    return ", ".join(n for n in measures if n not in rows or rows[n].isna().all()) or None


def _check_feature_names(settings: TrainingSettings, examples: Examples) -> None:
    known = {*examples.families, *examples.families.values(), "signals"}
    for name in settings.model.without_features:
        if name not in known and not name.startswith("signal:"):
            raise EarlyWarningError(
                f"ews_model: without_features has {name}, which is no feature or family."
                " The columns of ews__features are the features."
            )
