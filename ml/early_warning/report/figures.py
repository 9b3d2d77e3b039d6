"""Gathers what the page shows from the exports."""

from dataclasses import dataclass

from early_warning.report import queries, wording
from early_warning.report.verdict import Standing
from early_warning.warehouse.exported import Exports, Row


@dataclass(frozen=True)
class Model:
    """The evidence on a version that is proposed or in use."""

    label: str
    version: Row
    metrics: list[Row]
    audit: list[Row]
    diagnosis: list[Row]
    remedies: list[Row]
    curves: list[Row]
    weeks: list[Row]
    checkpoints: list[Row]

    @property
    def pooled(self) -> Row | None:
        return next((row for row in self.metrics if row["fold"] == "pooled"), None)

    @property
    def terms(self) -> list[Row]:
        return [row for row in self.metrics if row["fold"] != "pooled"]

    @property
    def judged(self) -> list[Row]:
        """The rows of the audit that can block."""
        rows = (row for row in self.audit if row["kind"] == "attribute")
        return [row for row in rows if not row["scope"].startswith("this_week")]

    @property
    def weekly(self) -> list[Row]:
        """The audit of this week's list, which only warns."""
        rows = (row for row in self.audit if not row["is_one_day"])
        return [row for row in rows if row["scope"].startswith("this_week")]

    @property
    def own_test(self) -> list[Row]:
        """Those, less the single days of its checkpoints."""
        return [row for row in self.judged if not row["is_one_day"]]

    @property
    def calibration(self) -> list[tuple[float, float]]:
        return self._points("calibration", "predicted_risk", "outcome_rate")

    @property
    def reach(self) -> list[tuple[float, float]]:
        return self._points("reach", "listed_share", "reached_share")

    def _points(self, curve: str, across: str, up: str) -> list[tuple[float, float]]:
        return [(row[across], row[up]) for row in self.curves if row["curve"] == curve]


def models(source: Exports, standings: list[Standing]) -> list[Model]:
    def evidence(version: str) -> dict[str, list[Row]]:
        return {name: source.rows(sql, version) for name, sql in queries.BY_VERSION.items()}

    return [
        Model(_label(standing, version), version, **evidence(version["model_version"]))
        for standing in standings
        for version in standing.versions
    ]


def _label(standing: Standing, version: Row) -> str:
    name = wording.model_name(standing.name)
    if len(standing.versions) == 1:
        return name
    return f"{name}, {'in use' if version['is_serving'] else 'proposed'}"
