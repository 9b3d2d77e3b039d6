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
from early_warning.training.examples import Examples, load_examples, load_groups
from early_warning.training.records import fit_schema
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
    training, schema = TrainingSettings.from_settings(settings), fit_schema(settings["families"])
    if not (due := read(due_fits).fillna("").sort_values("checkpoint").to_dict("records")):
        return schema.empty_table()
    # Imported here because scikit-learn is slow to load, and most nights fit nothing.
    from early_warning.training.fit import Incumbent, fit_versions

    examples = load_examples(training_rows, signals, settings["features"])
    jobs = []
    for each in due:
        _check_feature_names(training, examples[each["checkpoint"]])
        print(f"Fitting {each['checkpoint']}: {each['refit_reason']}.", flush=True)
        incumbent = each["incumbent_json"] and Incumbent(
            Model.from_json(each["incumbent_json"]),
            json.loads(each["incumbent_identity_json"])["terms"],
        )
        jobs.append((examples[each["checkpoint"]], incumbent or None))
    as_of = pd.Timestamp(settings["as_of_date"])
    fits = fit_versions(jobs, training, as_of, load_groups(groups))

    records = []
    for each, (own, incumbent), fit in zip(due, jobs, fits, strict=True):
        terms = sorted(own.rows.loc[own.known_before(as_of), "term_id"].unique())
        version = {
            "family": training.model.family,
            "emptied_features": incumbent and _emptied_features(incumbent.model, own.rows),
            "identity_json": _identity(each, terms),
        }
        records += _records(each["checkpoint"], version, fit)
    return to_arrow(records, schema)


def _identity(due: Due, terms: list[str]) -> str:
    data = {"terms": terms, "data_hash": due["data_hash"]}
    return json.dumps(json.loads(due["identity_json"]) | data, sort_keys=True)


def _records(checkpoint: str, version: dict[str, Any], fit: "Fit") -> list[pd.DataFrame]:
    # Attributes shape a model only through its remedies, so those stand in for them.
    shaped_by = json.dumps([version["identity_json"], fit.chosen_remedies])
    # The letter stops a spreadsheet or a dbt seed from reading a version as a number.
    name = f"v{hashlib.sha256(shaped_by.encode()).hexdigest()[:12]}"
    frames = {
        "new_version": pd.DataFrame([{**version, "model_json": fit.model.to_json()}]),
        "backtest_prediction": fit.predictions,
        "remedy_trial": fit.trials,
    }
    labels = {"model_version": name, "checkpoint": checkpoint}
    return [frame.assign(record=record, **labels) for record, frame in frames.items()]


def _emptied_features(incumbent: Model, rows: pd.DataFrame) -> str | None:
    """The features that the version in use reads, and that no finished term has any more."""
    # A programme, or one value of a category, may come and go.
    measures = [n for n in incumbent.risk.features if "=" not in n and not n.startswith(PROGRAMME)]
    return ", ".join(n for n in measures if n not in rows or rows[n].isna().all()) or None


def _check_feature_names(settings: TrainingSettings, examples: Examples) -> None:
    known = {*examples.families, *examples.families.values(), "signals"}
    for name in settings.model.without_features:
        if name not in known and not name.startswith("signal:"):
            raise EarlyWarningError(
                f"ews_model: without_features has {name}, which is no feature or family."
                " The columns of ews__features are the features."
            )
