"""A model version's identity, and whether a stored one still answers today's question."""

import base64
import hashlib
import json
from dataclasses import asdict, dataclass
from typing import Any, Self

import numpy as np
import pandas as pd

from early_warning.model.features import SIGNAL
from early_warning.model.spec import TrainingSettings

# Raise it when a change to this package would fit another model to the same rows and settings.
METHOD_REVISION = 1
TOLERATED_CHANGE = 0.01


@dataclass(frozen=True, kw_only=True)
class Identity:
    """Stored as JSON with each version. It holds no date, path, gate setting or student id."""

    # A version may score only while its `meaning` and `features` are still today's.
    meaning: dict[str, Any]
    features: list[str]
    training_settings: dict[str, Any]
    terms: list[str]
    data_hash: str
    row_hashes: str

    @classmethod
    def of(cls, checkpoint: str, rows: pd.DataFrame, settings: dict[str, Any]) -> Self:
        """`rows` are the labelled examples known today."""
        declared = settings["features"]
        signals = sorted(name for name in rows.columns if name.startswith(SIGNAL))
        # One corrected mark moves every peer's percentile, so only a row's own record counts.
        own = [feature["name"] for feature in declared if not feature["from_peers"]]
        from_peers = [feature["name"] for feature in declared if feature["from_peers"]]
        record = ["point_key", "band", "programme_id", "study_mode", "own_events"]
        own_hashes = _hash_rows(rows, [*record, *own])
        for name in signals:  # One by one, so that a new signal changes only the rows that have it.
            salted = _hash_rows(rows.assign(signal=name), ["signal", name])
            own_hashes = own_hashes + salted * rows[name].notna().to_numpy()
        other_hashes = _hash_rows(rows, ["known_on", "finished_on", *from_peers])
        meaning = ["band_cutoffs", "max_mark", "marking_lag_days", "unobserved_engagement"]
        identity = {
            "meaning": {
                "checkpoint": [checkpoint, settings["checkpoints"][checkpoint]],
                **{name: settings[name] for name in meaning},
            },
            "features": sorted(f"{each['name']}@{each['revision']}" for each in declared),
            "training_settings": {
                **asdict(TrainingSettings.from_settings(settings)),
                "census_day": settings["census_day"],
                "method_revision": METHOD_REVISION,
            },
            "terms": sorted(rows["term_id"].unique()),
            "data_hash": hashlib.sha256(own_hashes.tobytes() + other_hashes.tobytes()).hexdigest(),
            "row_hashes": base64.b64encode(own_hashes.astype("<u4").tobytes()).decode(),
        }
        return cls.from_json(json.dumps(identity))

    @classmethod
    def from_json(cls, text: str) -> Self:
        return cls(**json.loads(text))

    def to_json(self) -> str:
        return json.dumps(asdict(self), sort_keys=True)

    def version(self, *, remedies: list[str]) -> str:
        """Attributes shape a model only through its remedies, so those stand in for them."""
        digest = hashlib.sha256(json.dumps([self.to_json(), remedies]).encode()).hexdigest()
        # The letter stops a spreadsheet or a dbt seed from reading a version as a number.
        return f"v{digest[:12]}"

    def can_score(self, today: "Identity") -> bool:
        return self.meaning == today.meaning and set(self.features) <= set(today.features)

    def reason_to_refit(self, today: "Identity", *, is_forced: bool) -> str | None:
        if (self.meaning, self.training_settings) != (today.meaning, today.training_settings):
            return "the model settings changed"
        if self.features != today.features:
            return "the features changed"
        if set(today.terms) - set(self.terms):
            return "a term finished"
        if self._changed_share(today) > TOLERATED_CHANGE:
            return f"over {TOLERATED_CHANGE:.0%} of the training rows changed"
        return "ews_force_refit is set" if is_forced else None

    def _changed_share(self, today: "Identity") -> float:
        then, now = (
            np.frombuffer(base64.b64decode(identity.row_hashes), "<u4")
            for identity in (self, today)
        )
        changed = max((~np.isin(now, then)).sum(), (~np.isin(then, now)).sum())
        return float(changed / max(len(then), 1))


@dataclass(frozen=True)
class StoredVersion:
    name: str
    identity: Identity
    model_json: str
    is_serving: bool
    was_ever_approved: bool


def _hash_rows(rows: pd.DataFrame, columns: list[str]) -> np.ndarray:
    return pd.util.hash_pandas_object(rows[columns], index=False).to_numpy()
