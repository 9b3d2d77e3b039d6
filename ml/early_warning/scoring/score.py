"""Scores each current term with the version that serves it today."""

from typing import Any

import pandas as pd
import pyarrow as pa

from early_warning.model.deployed import Model
from early_warning.model.features import ELAPSED, with_signals
from early_warning.scoring.reasons import top_reasons
from early_warning.scoring.records import SCORE_SCHEMA
from early_warning.warehouse.tables import Relation, read, to_arrow


def score(
    *, settings: dict[str, Any], scoring_rows: Relation, signals: Relation, models: Relation
) -> pa.Table:
    stored = read(models).set_index("model_version")["model_json"]
    rows = with_signals(read(scoring_rows), read(signals)).sort_values("point_key")
    frames = [
        _score_term(Model.from_json(stored[str(version)]), own, settings["features"])
        for (version, _), own in rows.groupby(["model_version", "term_id"])
    ]
    return to_arrow(frames, SCORE_SCHEMA)


def _score_term(model: Model, rows: pd.DataFrame, declared: list[dict[str, Any]]) -> pd.DataFrame:
    # Everyone in a term is ranked together, whichever day their evidence is from.
    answers = model.predict(rows.assign(term_day=0, is_in_population=True))
    added, is_flagged = differences(model, rows), answers["is_flagged"].to_numpy()
    return answers.assign(
        model_version=rows["model_version"], **top_reasons(rows, added, declared, is_flagged)
    )


def differences(model: Model, rows: pd.DataFrame) -> pd.DataFrame:
    """How far each feature takes a risk score from the mean of these rows, which share a day.

    What they all have in common, such as the time of term or having no marks yet, is no reason.
    """
    _, added = model.explain(rows)
    return (added - added.mean()).round(12).drop(columns=ELAPSED, errors="ignore")
