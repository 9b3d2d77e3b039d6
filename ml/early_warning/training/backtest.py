"""What each fold's stored model would have published, with what the gate needs to judge it."""

from collections import defaultdict
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa

from early_warning.model.deployed import Model
from early_warning.model.features import SIGNAL, STOPPED, matrix, with_signals
from early_warning.training.records import backtest_schema
from early_warning.warehouse.tables import Relation, read, read_in_batches, to_arrow

KEPT = ["model_version", "point_key", "enrolment_key", "student_key", "term_id", "term_day"]


def backtest(
    *, settings: dict[str, Any], rows: Relation, signals: Relation, fold_models: Relation
) -> pa.Table:
    """Features pass through in batches. Only scores are kept, since flags need every rank."""
    schema, folds = backtest_schema(settings["families"]), read(fold_models).set_index("fold_key")
    if folds.empty:
        return schema.empty_table()
    models = {key: Model.from_json(text) for key, text in folds["model_json"].items()}
    incumbents = {
        key: Model.from_json(text) for key, text in folds["incumbent_json"].dropna().items()
    }
    families = {feature["name"]: feature["family"] for feature in settings["features"]}
    signal_rows, scored = read(signals), defaultdict(list)
    for batch in read_in_batches(rows):
        for key, own in with_signals(batch, signal_rows).groupby("fold_key"):
            scored[key].append(_score(models[key], incumbents.get(key), own, families))

    frames = []
    for key, batches in scored.items():
        own = pd.concat(batches, ignore_index=True).assign(is_in_population=True)
        risk, high = own["risk_score"].to_numpy(), own["chance_of_high"].to_numpy()
        frames.append(own.assign(**models[key].decide(own, risk, high)))
    return to_arrow(frames, schema)


def _score(
    model: Model, incumbent: Model | None, rows: pd.DataFrame, families: dict[str, str]
) -> pd.DataFrame:
    scores = rows[[*KEPT, STOPPED, *model.levels]].assign(
        risk_score=model.risk_scores(rows),
        chance_of_high=model.chances_of_high(rows),
        incumbent_score=incumbent.risk_scores(rows) if incumbent else np.nan,
    )
    return scores.join(_family_contributions(model, rows[rows["is_explained"]], families))


def _family_contributions(
    model: Model, rows: pd.DataFrame, families: dict[str, str]
) -> pd.DataFrame:
    """What each family of features added to a score, and how much of it was seen."""
    _, added = model.explain(rows)
    families = families | {n: "signals" for n in model.risk.features if n.startswith(SIGNAL)}
    columns: dict[str, Any] = {}
    for family in dict.fromkeys(families.values()):
        used = [name for name in model.risk.features if families.get(name) == family]
        # A flag that says "not observed" is always there, and is no observation.
        if measures := [name for name in used if not name.startswith("is_")]:
            columns[f"{family}_observed"] = 1 - np.isnan(matrix(rows, measures)).mean(axis=1)
            columns[f"{family}_contribution"] = added[used].sum(axis="columns")
    return pd.DataFrame(columns, index=rows.index, dtype=np.float64)
