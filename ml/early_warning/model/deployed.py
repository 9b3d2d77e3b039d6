"""A whole model, from features to a band, and its stored form."""

import json
from dataclasses import asdict, dataclass, replace
from typing import Self

import numpy as np
import pandas as pd

from early_warning.model.calibration import Calibration, probability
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

    def risk_scores(self, rows: pd.DataFrame) -> np.ndarray:
        """The calibrated log-odds of an at-risk result."""
        return self.risk_calibration.log_odds(self.risk.score(rows), self.risk.pool_of(rows))

    def explain(self, rows: pd.DataFrame) -> tuple[np.ndarray, pd.DataFrame]:
        """A baseline and each feature's contribution, which add up to the risk score."""
        slope, intercept = self.risk_calibration.lines_for(self.risk.pool_of(rows))
        baselines, added = self.risk.explain(rows)
        return slope * baselines + intercept, added.mul(slope, axis=0)

    def chances_of_high(self, rows: pd.DataFrame) -> np.ndarray:
        """The chance of a high result for a student who turns out not to be at risk."""
        scores = self.high.score(rows)
        return probability(self.high_calibration.log_odds(scores, self.high.pool_of(rows)))

    def decide(self, rows: pd.DataFrame, risk: np.ndarray, high: np.ndarray) -> pd.DataFrame:
        """One answer for each row. Flags go by rank, so `rows` are whole populations."""
        is_flagged = Ranking(rows, risk, self.levels).flags(self.shares)
        p_at_risk = probability(risk)
        unflagged_band = np.where(high >= self.high_cutoff, "high", "middle")
        answers = {
            "point_key": rows["point_key"],
            "risk_score": risk,
            "p_at_risk": p_at_risk,
            "p_middle": (1 - p_at_risk) * (1 - high),
            "p_high": (1 - p_at_risk) * high,
            "is_flagged": is_flagged,
            "predicted_band": np.where(is_flagged, "at_risk", unflagged_band),
        }
        return pd.DataFrame(answers, index=rows.index)

    def predict(self, rows: pd.DataFrame) -> pd.DataFrame:
        return self.decide(rows, self.risk_scores(rows), self.chances_of_high(rows))

    def to_json(self) -> str:
        plain = replace(self, risk=self.risk.export(), high=self.high.export())
        return json.dumps({**asdict(plain), "shares": list(self.shares.items())}, allow_nan=False)

    @classmethod
    def from_json(cls, text: str) -> Self:
        data = json.loads(text)
        return cls(
            risk=Head.from_data(data["risk"]),
            risk_calibration=Calibration(**data["risk_calibration"]),
            high=Head.from_data(data["high"]),
            high_calibration=Calibration(**data["high_calibration"]),
            high_cutoff=data["high_cutoff"],
            levels=data["levels"],
            shares={tuple(path): share for path, share in data["shares"]},
        )
