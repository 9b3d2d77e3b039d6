"""The study's tables. A Python model can write only one, so `record` says what a row is."""

from typing import Any

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from early_warning.warehouse.exports import export_folder, replacing
from early_warning.warehouse.tables import BATCH_ROWS, Relation

SETTINGS_FILE = "study_settings.yml"

_WITH_INTERVALS = (
    *("at_risk_auc", "auc_difference", "balanced_accuracy", "balanced_accuracy_difference"),
    "recall_gap",
)
_FIGURES = (
    *(name + end for name in _WITH_INTERVALS for end in ("", "_low", "_high")),
    *(
        f"{band}_{rate}"
        for band in ("at_risk", "middle", "high")
        for rate in ("recall", "precision")
    ),
    *("flag_rate", "calibration_error"),
    *("train_validation_gap", "gap_from_memorising", "gap_from_change"),
)
_KEYS = {"experiment": pa.string(), "checkpoint": pa.string()}
TABLES = {
    "findings": {"place": pa.int64(), **_KEYS, "verdict": pa.string()},
    "results": {
        **_KEYS,
        **dict.fromkeys(("scope", "programme_id", "variant", "reference"), pa.string()),
        **dict.fromkeys(("enrolments", "at_risk_outcomes"), pa.int64()),
        **dict.fromkeys(_FIGURES, pa.float64()),
        "widest_gap_group": pa.string(),
    },
}
STUDY_SCHEMA = pa.schema({"record": pa.string(), **TABLES["findings"], **TABLES["results"]})


def publish(record: str, study: Relation, settings: dict[str, Any]) -> pa.Table:
    """One kind of record as a table of its own, with a copy among the exports."""
    rows = study.to_arrow_reader(BATCH_ROWS).read_all()
    table = rows.filter(pc.field("record") == record).select(list(TABLES[record]))
    with replacing(export_folder(settings) / f"ews__study_{record}.parquet") as draft:
        pq.write_table(table, draft)
    return table
