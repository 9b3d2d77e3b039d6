"""The fit's one table. A Python model can write only one, so `record` says what a row is."""

import pyarrow as pa

from early_warning.scoring.records import ANSWER_FIELDS

_FAMILIES = ("enrolment", "history", "module", "coursework", "engagement", "signals")

FIT_SCHEMA = pa.schema(
    {
        "record": pa.string(),
        "model_version": pa.string(),
        "checkpoint": pa.string(),
        "fold": pa.string(),
        # standing: how a version, stored or new, relates to today's data and settings
        "is_candidate": pa.bool_(),
        "can_score": pa.bool_(),
        # version
        "family": pa.string(),
        "refit_reason": pa.string(),
        "replaces_version": pa.string(),
        "emptied_features": pa.string(),
        "finished_terms": pa.int64(),
        "training_rows": pa.int64(),
        "trained_through": pa.date32(),
        "identity_json": pa.string(),
        "model_json": pa.string(),
        # prediction
        **ANSWER_FIELDS,
        "actual_band": pa.string(),
        "train_balanced_accuracy": pa.float64(),
        "incumbent_score": pa.float64(),
        **{f"{family}_observed": pa.float64() for family in _FAMILIES},
        **{f"{family}_contribution": pa.float64() for family in _FAMILIES},
        # remedy
        "remedy": pa.string(),
        "detail": pa.string(),
        "attribute": pa.string(),
        "group_value": pa.string(),
        "gap_before": pa.float64(),
        "gap_after": pa.float64(),
        "precision_cost": pa.float64(),
        "outcome": pa.string(),
    }
)
