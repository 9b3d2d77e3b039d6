"""Calibration, and recall against list length, in steps too large to give anyone away."""

from dataclasses import dataclass
from itertools import accumulate

from early_warning.report.source import Exports


@dataclass(frozen=True)
class Step:
    """Enrolments with neighbouring scores."""

    enrolments: int = 0
    at_risk: int = 0
    predicted: float = 0.0

    def __add__(self, other: "Step") -> "Step":
        return Step(
            self.enrolments + other.enrolments,
            self.at_risk + other.at_risk,
            self.predicted + other.predicted,
        )


def calibration(source: Exports, version: str) -> list[tuple[float, float]]:
    """The mean predicted risk and the share that ended at risk, by tenth of the scores."""
    steps = _steps(source, version, "ceil(10 * cume_dist() over (order by p_at_risk))")
    return [(step.predicted / step.enrolments, step.at_risk / step.enrolments) for step in steps]


def reach(source: Exports, version: str) -> list[tuple[float, float]]:
    """The share listed and the share of at-risk outcomes reached, going down each term's list."""
    rank = "ceil(20 * cume_dist() over (partition by term_id order by p_at_risk desc))"
    lists = list(accumulate(_steps(source, version, rank)))
    return [
        (top.enrolments / lists[-1].enrolments, top.at_risk / lists[-1].at_risk) for top in lists
    ]


def merge_small(steps: list[Step], min_cell_size: int) -> list[Step]:
    """Join neighbours until each step has enough enrolments of either outcome."""
    merged, pending = [], Step()
    for step in steps:
        pending += step
        if min(pending.at_risk, pending.enrolments - pending.at_risk) >= max(min_cell_size, 1):
            merged.append(pending)
            pending = Step()
    return [*merged[:-1], merged[-1] + pending] if merged else []


def _steps(source: Exports, version: str, step: str) -> list[Step]:
    rows = source.rows(
        f"""
        select
            count(*) as enrolments,
            count(*) filter (actual_band = 'at_risk') as at_risk,
            sum(p_at_risk) as predicted
        from (
            select actual_band, p_at_risk, {step} as step
            from backtest_predictions
            where model_version = $version and actual_band is not null
        )
        group by step
        order by step
        """,
        version=version,
    )
    return merge_small([Step(**row) for row in rows], source.build["min_cell_size"])
