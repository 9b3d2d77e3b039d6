"""Gathers what the page shows from the exports."""

from collections import defaultdict
from dataclasses import dataclass

from early_warning.report import curves, queries
from early_warning.report.source import Exports, Row
from early_warning.report.verdict import STATES, Checkpoint

# More lines than this cannot be told apart. Every model has its tables all the same.
MOST_CHARTED = 4


@dataclass(frozen=True)
class Model:
    """The evidence on a version that is proposed or in use."""

    label: str
    version: Row
    is_charted: bool
    pooled: Row | None
    terms: list[Row]
    audit: list[Row]
    diagnosis: list[Row]
    remedies: list[Row]
    persistence: list[Row]
    calibration: list[tuple[float, float]]
    reach: list[tuple[float, float]]

    @property
    def judged(self) -> list[Row]:
        """The rows of the audit that can block."""
        return [row for row in self.audit if row["kind"] == "attribute"]


def versions(source: Exports) -> list[Row]:
    return source.rows("from model_versions order by fitted_on desc, checkpoint, model_version")


def alerts(source: Exports) -> list[Row]:
    # An input's alert quotes a record, and a measure's drift alert may describe a small cell.
    # The page tells of both from their own tables.
    return source.rows("""
        from alerts
        where topic <> 'input' and not starts_with(message, 'Drift in ')
        order by topic, message
    """)


def models(source: Exports, checkpoints: list[Checkpoint]) -> list[Model]:
    def by_version(sql: str) -> dict[str, list[Row]]:
        rows = defaultdict(list)
        for row in source.rows(sql, versions=list(labels)):
            rows[row["model_version"]].append(row)
        return rows

    def metrics(where: str) -> dict[str, list[Row]]:
        cells = source.without_small_cells(
            f"from model_metrics where {where}",
            within="model_version",
            cell="fold",
            size="at_risk_outcomes",
        )
        return by_version(f"from ({cells}) where {queries.SHOWN} order by cutoff_date, fold")

    shown = {v["model_version"]: v for checkpoint in checkpoints for v in checkpoint.versions}
    labels = {v["model_version"]: _label(c, v) for c in checkpoints for v in c.versions}
    if not shown:
        return []
    pooled, terms = metrics("fold = 'pooled'"), metrics("fold <> 'pooled'")
    audit, diagnosis = by_version(queries.AUDIT), by_version(queries.DIAGNOSIS)
    remedies, persistence = by_version(queries.REMEDIES), by_version(queries.PERSISTENCE)
    charted = [key for key in _by_interest(checkpoints) if key in pooled][:MOST_CHARTED]
    return [
        Model(
            label=labels[key],
            version=version,
            is_charted=key in charted,
            pooled=next(iter(pooled[key]), None),
            terms=terms[key],
            audit=audit[key],
            diagnosis=diagnosis[key],
            remedies=remedies[key],
            persistence=persistence[key],
            calibration=curves.calibration(source, key) if key in charted else [],
            reach=curves.reach(source, key) if key in charted else [],
        )
        for key, version in shown.items()
    ]


def overall(source: Exports) -> dict[str, list[Row]]:
    """The tables that are about the build as a whole rather than one version."""
    smallest = source.build["min_cell_size"]
    live = source.without_small_cells(
        "from live_metrics", within="checkpoint", cell="term_id", size="at_risk_outcomes"
    )
    programmes = source.without_small_cells(
        "from drift where measure = 'expected_at_risk'",
        within="(term_id, checkpoint)",
        cell="subject",
        size="expected_at_risk",
    )
    return {
        "gate_findings": source.rows(queries.GATE_FINDINGS),
        "published": source.rows(queries.PUBLISHED, smallest=smallest),
        "live_metrics": source.rows(f"from ({live}) order by term_id desc, checkpoint"),
        "live_gaps": source.rows(queries.LIVE_GAPS),
        "drift": source.rows(queries.DRIFT, smallest=smallest),
        "drifting": source.rows(queries.DRIFTING, smallest=smallest),
        "programmes": source.rows(
            f"from ({programmes}) order by expected_at_risk desc, subject, term_id, checkpoint"
        ),
        "input_problems": source.rows(queries.INPUT_PROBLEMS),
        "overrides": source.rows(queries.OVERRIDES),
        "study": source.rows("select experiment, checkpoint, verdict from study_findings"),
    }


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
