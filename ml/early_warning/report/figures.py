"""Gathers what the page shows from the exports."""

from dataclasses import dataclass

from early_warning.report import queries
from early_warning.report.source import Exports, Row
from early_warning.report.verdict import STATES, Checkpoint

# More lines than this cannot be told apart. Every model has its tables all the same.
MOST_CHARTED = 4


@dataclass(frozen=True)
class Model:
    """The evidence on a version that is proposed or in use."""

    label: str
    version: Row
    metrics: list[Row]
    audit: list[Row]
    diagnosis: list[Row]
    remedies: list[Row]
    persistence: list[Row]
    curves: list[Row]

    @property
    def pooled(self) -> Row | None:
        return next((row for row in self.metrics if row["fold"] == "pooled"), None)

    @property
    def terms(self) -> list[Row]:
        return [row for row in self.metrics if row["fold"] != "pooled"]

    @property
    def judged(self) -> list[Row]:
        """The rows of the audit that can block."""
        return [row for row in self.audit if row["kind"] == "attribute"]

    @property
    def calibration(self) -> list[tuple[float, float]]:
        return self._points("calibration", "predicted_risk", "outcome_rate")

    @property
    def reach(self) -> list[tuple[float, float]]:
        return self._points("reach", "listed_share", "reached_share")

    def _points(self, curve: str, across: str, up: str) -> list[tuple[float, float]]:
        return [(row[across], row[up]) for row in self.curves if row["curve"] == curve]


def models(source: Exports, checkpoints: list[Checkpoint]) -> list[Model]:
    def evidence(version: str) -> dict[str, list[Row]]:
        return {name: source.rows(sql, version) for name, sql in queries.BY_VERSION.items()}

    return [
        Model(_label(checkpoint, version), version, **evidence(version["model_version"]))
        for checkpoint in checkpoints
        for version in checkpoint.versions
    ]


def charted(models: list[Model], checkpoints: list[Checkpoint]) -> list[Model]:
    tested = {model.version["model_version"] for model in models if model.pooled}
    chosen = [key for key in _by_interest(checkpoints) if key in tested][:MOST_CHARTED]
    return [model for model in models if model.version["model_version"] in chosen]


def _label(checkpoint: Checkpoint, version: Row) -> str:
    if len(checkpoint.versions) == 1:
        return checkpoint.name
    return f"{checkpoint.name}, {'in use' if version['is_serving'] else 'proposed'}"


def _by_interest(checkpoints: list[Checkpoint]) -> list[str]:
    """Versions that need a decision come first, then a spread from across the term."""
    last = len(checkpoints) - 1
    spread = {round(last * step / (MOST_CHARTED - 1)) for step in range(MOST_CHARTED)}
    ranked = sorted(
        enumerate(checkpoints),
        key=lambda item: (STATES.index(item[1].state), item[0] not in spread),
    )
    return [version["model_version"] for _, checkpoint in ranked for version in checkpoint.versions]
