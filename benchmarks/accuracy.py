"""The accuracy tables of docs/study.md, through the code that production uses.

python benchmarks/accuracy.py --oulad FOLDER --transcripts FOLDER
"""

import argparse
import sys
import tempfile
from pathlib import Path
from typing import Any

import duckdb
import pandas as pd
from measure import build, opened, show
from sklearn.metrics import roc_auc_score

from early_warning.model.learners import fit_deployable
from early_warning.model.spec import TrainingSettings
from early_warning.training.examples import load_examples
from early_warning.training.walk_forward import WalkForward
from early_warning.warehouse.project import load_macros
from early_warning.warehouse.tables import read, read_settings

# github.com/undagie/oulad-early-warning-audit, commit 5a3accb: cut-off day, test rows, best AUC.
PUBLISHED = ((13, 14_351, 0.705), (27, 14_137, 0.754), (41, 13_895, 0.773), (55, 13_629, 0.805))
DAYS = (1, 14, 33, 56, 96, 120, 180)
FEATURES = "+int_ews__training_rows +int_ews__training_signals int_ews__settings"
BACKTEST = "+ews__backtest_predictions"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--oulad", type=Path, help="the folder of OULAD's seven CSV files")
    parser.add_argument("--transcripts", type=Path, help="the MIDFIELD data, in the input layout")
    options = parser.parse_args()
    if not (options.oulad or options.transcripts):
        parser.error("give --oulad, --transcripts or both")

    with tempfile.TemporaryDirectory() as scratch:
        if options.oulad:
            oulad = {"source": "oulad", "data_dir": options.oulad.absolute()}
            oulad["as_of_date"] = "2015-09-01"
            show("OULAD 2014J", by_day(Path(scratch, "days"), oulad))
            show("OULAD, published protocol", published_protocol(Path(scratch, "protocol"), oulad))
        if options.transcripts:
            folder, data = Path(scratch, "transcripts"), options.transcripts.absolute()
            build(folder, BACKTEST, source="files", data_dir=data, as_of_date="2019-06-01")
            with opened(folder) as warehouse:
                show(
                    "Transcripts", _metrics(warehouse, "term_id in ('20171', '20173', '20181')"), 4
                )


def by_day(folder: Path, oulad: dict[str, Any]) -> pd.DataFrame:
    """The one model on each day, with and without the remedy, and a model fitted for that day."""
    oulad = {**oulad, "checkpoints": {f"{day:03}": day for day in DAYS}}
    build(folder, BACKTEST, **oulad, remedies=[])
    with opened(folder) as warehouse:
        plain = _metrics(warehouse, "term_id = '2014J'")
        walk, rows = _walk(warehouse), _labelled(warehouse)
    own = {}
    for day in DAYS:
        that_day = rows[rows["term_day"] == day].assign(term_elapsed=0.0)
        is_test = that_day["term_id"] == "2014J"
        own[f"{day:03}"] = _auc(walk, that_day[~is_test], that_day[is_test])
    build(folder, "int_ews__settings int_ews__wanted_models+,+ews__backtest_predictions", **oulad)
    with opened(folder) as warehouse:
        newest = "model_version in (select model_version from int_ews__new_versions)"
        remedied = _metrics(warehouse, f"term_id = '2014J' and {newest}")
    plain = plain.assign(own_day_auc=plain["checkpoint"].map(own), remedy="none")
    return pd.concat([plain, remedied.assign(remedy="joint")])


def published_protocol(folder: Path, oulad: dict[str, Any]) -> pd.DataFrame:
    """Train on 2013 and test on 2014's new students, although some results were not yet out.

    Scores count from submission, every withdrawal is at risk, and the cut-off day is included.
    """
    checkpoints = {f"day_{day}": day + 1 for day, _, _ in PUBLISHED}
    build(folder, FEATURES, **oulad, marking_lag_days=0, census_day=0, checkpoints=checkpoints)
    with opened(folder) as warehouse:
        walk, rows = _walk(warehouse), _labelled(warehouse)
        seen = warehouse.sql(
            "select student_id from int_ews__spells where term_id like '2013%'"
        ).df()
    examples = walk.examples.rows
    training = examples[examples["term_id"].str.startswith("2013") & examples["band"].notna()]
    training = training[training["is_in_population"]].head(walk.settings.max_training_rows)
    rows = rows[rows["days_enrolled_before_start"].notna()]

    figures = []
    for day, published_rows, published_auc in PUBLISHED:
        test = rows[(rows["term_day"] == day + 1) & ~rows["student_id"].isin(seen["student_id"])]
        if len(test) != published_rows:
            sys.exit(f"Day {day} has {len(test)} test rows, and {published_rows} were published.")
        figures.append((day, len(test), _auc(walk, training, test), published_auc))
    return pd.DataFrame(figures, columns=["day", "test_rows", "at_risk_auc", "best_published"])


def _walk(warehouse: duckdb.DuckDBPyConnection) -> WalkForward:
    settings = read_settings(warehouse.table("int_ews__settings"))
    tables = (warehouse.table(f"int_ews__training_{name}") for name in ("rows", "signals"))
    examples = load_examples(*tables, settings["features"])["in_term"]
    return WalkForward(examples, TrainingSettings.from_settings(settings), fit_deployable)


def _labelled(warehouse: duckdb.DuckDBPyConnection) -> pd.DataFrame:
    rows = "select *, actual_band as band from int_ews__point_features where band is not null"
    return read(warehouse.sql(f"{rows} order by point_key"))


def _auc(walk: WalkForward, training: pd.DataFrame, test: pd.DataFrame) -> float:
    return roc_auc_score(test["band"] == "at_risk", walk.head(training, "at_risk").score(test))


def _metrics(warehouse: duckdb.DuckDBPyConnection, where: str) -> pd.DataFrame:
    """Of the build's own walk-forward predictions."""
    macros = load_macros("dialects", "features", "evaluation")
    return warehouse.sql(f"""
        with judged as (from ews__backtest_predictions where {where})
        select checkpoint, enrolments as test_rows, at_risk_auc, balanced_accuracy, at_risk_recall,
            at_risk_precision, calibration_error
        from ({macros.ews_metrics("judged", ["checkpoint"])})
        order by checkpoint
    """).df()


if __name__ == "__main__":
    main()
