"""The fit's one table. A Python model can write only one, so `record` says what a row is."""

import pyarrow as pa

from early_warning.scoring.records import ANSWER_FIELDS

_KEYS = dict.fromkeys(["record", "model_version", "checkpoint", "fold"], pa.string())
_NEW_VERSION = dict.fromkeys(
    ["family", "emptied_features", "identity_json", "model_json"], pa.string()
)
_REMEDY_TRIAL = {
    **dict.fromkeys(["remedy", "detail", "attribute", "group_value", "outcome"], pa.string()),
    **dict.fromkeys(["gap_before", "gap_after", "precision_cost"], pa.float64()),
}


def fit_schema(families: list[str]) -> pa.Schema:
    figures = [f"{family}_{name}" for family in families for name in ("observed", "contribution")]
    backtest_prediction = {
        **ANSWER_FIELDS,
        "actual_band": pa.string(),
        **dict.fromkeys(["train_balanced_accuracy", "incumbent_score", *figures], pa.float64()),
    }
    return pa.schema({**_KEYS, **_NEW_VERSION, **backtest_prediction, **_REMEDY_TRIAL})
