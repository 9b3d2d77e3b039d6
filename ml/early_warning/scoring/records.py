"""The columns that scoring writes."""

import pyarrow as pa

REASONS = 3

ANSWER_FIELDS = {
    "point_key": pa.int64(),
    "risk_score": pa.float64(),
    "p_at_risk": pa.float64(),
    "p_middle": pa.float64(),
    "p_high": pa.float64(),
    "is_flagged": pa.bool_(),
    "predicted_band": pa.string(),
}

SCORE_SCHEMA = pa.schema(
    {
        "model_version": pa.string(),
        **ANSWER_FIELDS,
        **{
            f"{name}_{rank}": kind
            for rank in range(1, REASONS + 1)
            for name, kind in (
                ("reason", pa.string()),
                ("family", pa.string()),
                ("contribution", pa.float64()),
            )
        },
    }
)
