"""What the results allow one to say. Every choice reads them through `earlier`."""

from dataclasses import dataclass
from statistics import NormalDist
from typing import Any

import pandas as pd

# A loss of less AUC than this counts as no worse.
MARGIN = 0.01
# Two almost identical models can differ beyond noise, and still by nothing that matters.
NEGLIGIBLE = 0.001

Row = dict[Any, Any]


@dataclass(frozen=True)
class Gain:
    """A difference from the reference, with its standard error."""

    size: float
    error: float

    def is_real(self, among: int = 1) -> bool:
        """Above zero by more than noise, allowing for the number of comparisons made."""
        return self.size > max(_margin(self.error, among), NEGLIGIBLE)

    def is_loss(self, among: int = 1) -> bool:
        return (-self).is_real(among)

    def is_no_worse(self) -> bool:
        return self.size - _margin(self.error) > -MARGIN

    def __neg__(self) -> "Gain":
        return Gain(-self.size, self.error)

    def __str__(self) -> str:
        margin = _margin(self.error)
        return f"{self.size:+.3f} ({self.size - margin:+.3f} to {self.size + margin:+.3f})"


def earlier(results: pd.DataFrame) -> pd.DataFrame:
    """The results without the newest fold."""
    return results[(results["scope"] == "earlier") & results["auc_difference"].notna()]


def gains(
    results: pd.DataFrame, by: str = "variant", measure: str = "auc_difference"
) -> dict[str, Gain]:
    """Each `by`'s mean gain over the checkpoints, best first.

    Checkpoints share their students, so the errors are averaged and not shrunk.
    """
    means = earlier(results).groupby(by)[[measure, f"{measure}_error"]].mean()
    ranked = means.sort_values(measure, ascending=False, kind="stable")
    return {str(name): Gain(size, error) for name, size, error in ranked.itertuples()}


def by_checkpoint(results: pd.DataFrame) -> list[tuple[str, pd.DataFrame]]:
    return [(str(name), rows) for name, rows in earlier(results).groupby("checkpoint", sort=False)]


def by_variant(results: pd.DataFrame) -> dict[str, Row]:
    """One checkpoint's results in one scope."""
    return {row["variant"]: row for row in results.to_dict("records")}


def points(share: float) -> str:
    return f"{100 * share:.1f} points"


def listed(names: Any) -> str:
    return ", ".join(names) or "none"


def widest_gap(row: Row) -> str:
    if pd.isna(row["recall_gap"]):
        return "unknown, as no group is large enough"
    low, high = 100 * row["recall_gap_low"], 100 * row["recall_gap_high"]
    return f"{points(row['recall_gap'])} ({low:.1f} to {high:.1f}), for {row['widest_gap_group']}"


def _margin(error: float, among: int = 1) -> float:
    return NormalDist().inv_cdf(1 - 0.025 / among) * error
