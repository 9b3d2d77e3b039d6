"""What fitting writes. A Python model has only one table, so `record` says what a row is."""

import pyarrow as pa

from early_warning.scoring.records import ANSWER_FIELDS

_KEYS = dict.fromkeys(["record", "model_version", "checkpoint", "fold"], pa.string())
_NEW_VERSION = dict.fromkeys(
    ["family", "emptied_features", "identity_json", "model_json"], pa.string()
)
_FOLD_MODEL = {
    **dict.fromkeys(["scores_from", "scores_until"], pa.date32()),
    "train_balanced_accuracy": pa.float64(),
}
_REMEDY_TRIAL = {
    **dict.fromkeys(["remedy", "detail", "attribute", "group_value", "outcome"], pa.string()),
    **dict.fromkeys(["gap_before", "gap_after", "precision_cost"], pa.float64()),
}
FIT_SCHEMA = pa.schema({**_KEYS, **_NEW_VERSION, **_FOLD_MODEL, **_REMEDY_TRIAL})


def backtest_schema(families: list[str]) -> pa.Schema:
    figures = [f"{family}_{name}" for family in families for name in ("observed", "contribution")]
    numbers = dict.fromkeys(["incumbent_score", *figures], pa.float64())
    return pa.schema({"model_version": pa.string(), **ANSWER_FIELDS, **numbers})
