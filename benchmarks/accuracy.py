"""The accuracy table of docs/study.md, through the code that production uses.

python benchmarks/accuracy.py --oulad FOLDER --transcripts FOLDER
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import duckdb
import pandas as pd
from sklearn.metrics import roc_auc_score

from early_warning.model.learners import fit_deployable
from early_warning.model.spec import TrainingSettings
from early_warning.training.examples import load_examples
from early_warning.training.walk_forward import WalkForward
from early_warning.warehouse.project import load_macros, project_directory
from early_warning.warehouse.tables import read_settings

# github.com/undagie/oulad-early-warning-audit, commit 5a3accb: cut-off day, test rows, best AUC.
PUBLISHED = ((13, 14_351, 0.705), (27, 14_137, 0.754), (41, 13_895, 0.773), (55, 13_629, 0.805))
AFTER_OULAD, AFTER_TRANSCRIPTS = "2015-09-01", "2019-06-01"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--oulad", type=Path, help="the folder of OULAD's seven CSV files")
    parser.add_argument("--transcripts", type=Path, help="the MIDFIELD data, in the input layout")
    options = parser.parse_args()
    if not (options.oulad or options.transcripts):
        parser.error("give --oulad, --transcripts or both")

    if options.oulad:
        oulad = {"source": "oulad", "data_dir": options.oulad.absolute(), "as_of_date": AFTER_OULAD}
        show("OULAD, published protocol", published_protocol(oulad))
        show("OULAD 2014J at day 120", backtest(["2014J"], **oulad, checkpoints={"mid": 120}))
    if options.transcripts:
        terms = ["20171", "20173", "20181"]
        transcripts = {
            "source": "files",
            "data_dir": options.transcripts.absolute(),
            "as_of_date": AFTER_TRANSCRIPTS,
            "checkpoints": {"start": 0},
        }
        show(f"Transcripts at the start of {', '.join(terms)}", backtest(terms, **transcripts))
        show("The same, with no fairness remedy", backtest(terms, **transcripts, remedies=[]))


def published_protocol(oulad: dict[str, Any]) -> pd.DataFrame:
    """Train on 2013 and test on 2014's new students, although some results were not yet out.

    Scores count from submission, every withdrawal is at risk, and the cut-off day is included.
    """
    with built(
        "+int_ews__training_rows +int_ews__signal_features int_ews__settings",
        **oulad,
        marking_lag_days=0,
        census_day=0,
        checkpoints={f"day_{day}": day + 1 for day, _, _ in PUBLISHED},
    ) as warehouse:
        settings = read_settings(warehouse.table("int_ews__settings"))
        examples = load_examples(
            warehouse.table("int_ews__training_rows"),
            warehouse.table("int_ews__signal_features"),
            settings["features"],
        )
        enrolments = warehouse.table("stg_ews__enrolments").df()
    seen = enrolments.loc[enrolments["term_id"].str.startswith("2013"), "student_id"]

    figures = []
    for day, published_rows, published_auc in PUBLISHED:
        own = examples[f"day_{day}"]
        rows = own.rows[own.rows["is_in_population"] & own.rows["band"].notna()]
        rows = rows[rows["days_enrolled_before_start"].notna()]
        training = rows[rows["term_id"].str.startswith("2013")]
        test = rows[~rows["student_id"].isin(seen)]
        if len(test) != published_rows:
            sys.exit(f"Day {day} has {len(test)} test rows, and {published_rows} were published.")
        walk = WalkForward(own, TrainingSettings.from_settings(settings), fit_deployable)
        auc = roc_auc_score(test["band"] == "at_risk", walk.head(training, "at_risk").score(test))
        figures.append((day, len(test), auc, published_auc))
    return pd.DataFrame(figures, columns=["day", "test_rows", "at_risk_auc", "best_published"])


def backtest(terms: list[str], **settings: Any) -> pd.DataFrame:
    """The build's own walk-forward predictions for these terms, pooled."""
    with built("+ews__backtest_predictions", **settings) as warehouse:
        predictions = warehouse.table("ews__backtest_predictions").df()
        warehouse.register("judged", predictions[predictions["term_id"].isin(terms)])
        macros = load_macros("dialects", "features", "evaluation")
        metrics: pd.DataFrame = warehouse.sql(f"""
            select enrolments as test_rows, at_risk_auc, balanced_accuracy, at_risk_recall,
                calibration_error
            from ({macros.ews_metrics("judged", ["checkpoint"])})
        """).df()
    return metrics


@contextmanager
def built(selection: str, **settings: Any) -> Iterator[duckdb.DuckDBPyConnection]:
    """A throwaway warehouse. Tests are left out, because a blocked model is still measured."""
    project = project_directory()
    variables = json.dumps({f"ews_{name}": value for name, value in settings.items()}, default=str)
    with tempfile.TemporaryDirectory() as folder:
        database = Path(folder) / "accuracy.duckdb"
        command = [
            *(Path(sys.executable).with_name("dbt"), "build", "--quiet", "--vars", variables),
            *("--select", selection, "--exclude-resource-type", "test", "--target", "duckdb"),
            *("--project-dir", project, "--profiles-dir", project / "profiles"),
            *("--target-path", folder, "--log-path", folder),
        ]
        subprocess.run(command, env=os.environ | {"EWS_DATABASE": str(database)}, check=True)
        with duckdb.connect(database, read_only=True) as warehouse:
            warehouse.execute("set search_path = 'main,main_ews_internal'")
            yield warehouse


def show(title: str, figures: pd.DataFrame) -> None:
    print(f"\n{title}\n{figures.round(4).to_string(index=False)}\n", flush=True)


if __name__ == "__main__":
    main()
