"""A whole model, from features to a band, and its stored form."""

import json
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
import pandas as pd

from early_warning.model.calibration import Calibration, probability
from early_warning.model.features import clock
from early_warning.model.flags import Ranking, Shares
from early_warning.model.predictor import Head


@dataclass(frozen=True, kw_only=True)
class Model:
    risk: Head
    risk_calibration: Calibration
    high: Head
    high_calibration: Calibration
    # The mean chance of a high result among those not at risk, which balances the two bands.
    high_cutoff: float
    levels: list[str]
    shares: Shares
    # Those are shares of expected risk. In a model stored in format 1, they are shares of students.
    by_risk: bool = True

    def risk_scores(self, rows: pd.DataFrame) -> np.ndarray:
        """The calibrated log-odds of an at-risk result."""
        scores = self.risk.score(rows)
        return self.risk_calibration.log_odds(scores, self.risk.pool_of(rows), clock(rows))

    def explain(self, rows: pd.DataFrame) -> tuple[np.ndarray, pd.DataFrame]:
        """A baseline and each feature's contribution, which add up to the risk score."""
        slope, intercept = self.risk_calibration.lines_for(self.risk.pool_of(rows), clock(rows))
        baselines, added = self.risk.explain(rows)
        return slope * baselines + intercept, added.mul(slope, axis=0)

    def chances_of_high(self, rows: pd.DataFrame) -> np.ndarray:
        """The chance of a high result for a student who turns out not to be at risk."""
        scores, pools = self.high.score(rows), self.high.pool_of(rows)
        return probability(self.high_calibration.log_odds(scores, pools, clock(rows)))

    def decide(self, rows: pd.DataFrame, risk: np.ndarray, high: np.ndarray) -> pd.DataFrame:
        """One answer for each row. Flags go by rank, so `rows` are whole populations."""
        is_flagged = Ranking(rows, self.levels, by_risk=self.by_risk).flags(risk, self.shares)
        p_at_risk = probability(risk)
        p_high = (1 - p_at_risk) * high
        is_high = (high >= self.high_cutoff) & (p_high >= p_at_risk)
        answers = {
            "point_key": rows["point_key"],
            "risk_score": risk,
            "p_at_risk": p_at_risk,
            "p_middle": (1 - p_at_risk) * (1 - high),
            "p_high": p_high,
            "is_flagged": is_flagged,
            "predicted_band": np.select([is_flagged, is_high], ["at_risk", "high"], "middle"),
        }
        return pd.DataFrame(answers, index=rows.index)

    def predict(self, rows: pd.DataFrame) -> pd.DataFrame:
        return self.decide(rows, self.risk_scores(rows), self.chances_of_high(rows))

    def to_json(self) -> str:
        plain = replace(self, risk=self.risk.export(), high=self.high.export())
        return json.dumps(
            {**vars(plain), "shares": list(self.shares.items())}, default=vars, allow_nan=False
        )

    @classmethod
    def from_json(cls, text: str) -> Self:
        data = json.loads(text)
        return cls(
            risk=Head.from_data(data["risk"]),
            risk_calibration=Calibration.from_data(data["risk_calibration"]),
            high=Head.from_data(data["high"]),
            high_calibration=Calibration.from_data(data["high_calibration"]),
            high_cutoff=data["high_cutoff"],
            levels=data["levels"],
            shares={tuple(path): share for path, share in data["shares"]},
            by_risk=data.get("by_risk", False),
        )
