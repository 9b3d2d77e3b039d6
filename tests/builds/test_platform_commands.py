"""From an empty folder to predictions, with Moodle's tables and no registry."""

import subprocess
import sys

import pandas as pd

from support.platforms import moodle
from support.platforms.college import college, plain_inputs, write_csv


def test_a_college_with_only_moodle_gets_to_predictions(tmp_path, monkeypatch):
    def ews(*words, status=0):
        command = [sys.executable, "-m", "early_warning", *words]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
        assert done.returncode == status, done.stdout + done.stderr
        return done.stdout

    monkeypatch.delenv("EWS_DATABASE", raising=False)
    courses = college(class_size=48, is_tangled=False)
    assert "Put the platform's files in" in ews("init", "--platform", "moodle")
    write_csv(
        tmp_path / "moodle", {f"mdl_{n}": rows for n, rows in moodle.moodle_tables(courses).items()}
    )
    (tmp_path / "student_aliases.csv").write_text("alias_id,student_id\nmoodle-100,S00100\n")
    with (tmp_path / "early_warning.yml").open("a") as settings:
        settings.write("ews_as_of_date: 2026-11-02\news_time_zone: America/New_York\n")
        settings.write("ews_model: {trees: 20, max_depth: 3}\news_remedies: []\n")

    assert "Added 9 courses" in ews("init", "--platform", "moodle")
    plain = plain_inputs(courses)
    drafted = pd.read_csv(tmp_path / "courses.csv")
    assert len(drafted.merge(plain["courses"])) == len(drafted) == 9

    # The first term's students have no history, so the start model learns nothing and is blocked.
    output = ews("build", status=1)

    assert "The enrolments come from the platform" in output
    exports, ids = tmp_path / "early_warning_exports", ["student_id", "module_id", "term_id"]
    enrolments = plain["enrolments"]
    studying = enrolments[(enrolments["term_id"] == "2026-09") & enrolments["withdrawn_on"].isna()]
    predictions = pd.read_parquet(exports / "ews__predictions.parquet")
    assert len(predictions.merge(studying, on=ids)) == len(predictions) == len(studying)
    tested = pd.read_parquet(exports / "ews__backtest_predictions.parquet").merge(
        enrolments, on=ids
    )
    is_at_risk = tested["withdrawn_on"].notna() | (tested["final_mark"] < 60)
    assert tested["withdrawn_on"].notna().any()
    assert ((tested["actual_band"] == "at_risk") == is_at_risk).all()
