"""Scores each population with the version that serves its checkpoint."""

from collections import defaultdict
from typing import Any

import pandas as pd
import pyarrow as pa

from early_warning.model.deployed import Model
from early_warning.model.features import with_signals
from early_warning.scoring.reasons import top_reasons
from early_warning.scoring.records import SCORE_SCHEMA
from early_warning.warehouse.tables import Relation, read, read_in_batches, to_arrow

PLATFORM_FAMILIES = ("coursework", "engagement")


def score(
    *, settings: dict[str, Any], scoring_rows: Relation, signals: Relation, models: Relation
) -> pa.Table:
    """Features pass through in batches. Only scores are kept, since flags need every rank."""
    stored = read(models).set_index("model_version")["model_json"]
    signal_rows = read(signals)
    loaded: dict[str, Model] = {}
    scored = defaultdict(list)
    for batch in read_in_batches(scoring_rows):
        for version, rows in with_signals(batch, signal_rows).groupby("model_version"):
            if (name := str(version)) not in loaded:
                loaded[name] = Model.from_json(stored[name])
            scored[name].append(_score_batch(loaded[name], rows, settings["features"]))

    frames = []
    for name, batches in scored.items():
        rows = pd.concat(batches, ignore_index=True)
        risk, high = rows["risk_score"].to_numpy(), rows["chance_of_high"].to_numpy()
        frames.append(rows.assign(model_version=name, **loaded[name].decide(rows, risk, high)))
    return to_arrow(frames, SCORE_SCHEMA)


def _score_batch(model: Model, rows: pd.DataFrame, declared: list[dict[str, Any]]) -> pd.DataFrame:
    baselines, added = model.explain(rows)
    # A late joiner had no chance to leave a trace, so the lack of one counts for nothing.
    platform = [each["name"] for each in declared if each["family"] in PLATFORM_FAMILIES]
    added.loc[rows["is_late_joiner"], added.columns.intersection(platform)] = 0
    # Column by column, so that equal rows get exactly equal scores, whatever the batch.
    risk = sum((added[name].to_numpy() for name in added), start=baselines)
    return rows[["point_key", "term_id", "is_in_population", *model.levels]].assign(
        risk_score=risk,
        chance_of_high=model.chances_of_high(rows),
        **top_reasons(rows, added, declared),
    )
