import re

import duckdb
import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from sklearn.calibration import calibration_curve

from support.report import HOSTILE, text

BY_TERM = 'svg[aria-label^="Recall by term"]'


def rows(page, table):
    found = page.select(f'[aria-label="{table}"] tbody tr')
    return [[text(cell) for cell in row.select("th, td")] for row in found]


def test_the_curves_agree_with_scikit_learn_and_pandas_and_are_on_the_page(exports):
    tested = exports.query(
        "backtest_predictions", "from t where checkpoint = 'in_term'"
    ).to_pandas()
    curves = exports.query("model_curves", "from t where checkpoint = 'in_term' order by step")
    calibration, reach = (steps for _, steps in curves.to_pandas().groupby("curve"))
    outcome, score = tested.actual_band == "at_risk", tested.p_at_risk

    observed, predicted = calibration_curve(outcome, score, n_bins=10, strategy="quantile")
    assert calibration.outcome_rate.to_numpy() == pytest.approx(observed, abs=1e-3)
    assert calibration.predicted_risk.to_numpy() == pytest.approx(predicted, abs=1e-3)
    place = score.groupby(tested.as_of_date).rank(ascending=False, method="max", pct=True)
    lists = [place <= np.round(20 * share) / 20 for share in reach.listed_share]
    assert len(lists) > 15
    assert reach.listed_share.tolist() == pytest.approx([top.mean() for top in lists])
    assert reach.reached_share.tolist() == pytest.approx([top[outcome].mean() for top in lists])
    assert [row[1:] for row in rows(exports.page(), "Calibration") if row[0] == "During term"] == [
        [f"{step.predicted_risk:.0%}", f"{step.outcome_rate:.0%}"]
        for step in calibration.itertuples()
    ]


def test_curves_are_carried_over_until_the_smallest_cell_changes(approved):
    def steps(**settings):
        approved.build("--select", "ews__model_curves", **settings)
        return approved.table("ews__model_curves")

    before = approved.table("ews__model_curves")
    with duckdb.connect(approved.database) as connection:
        connection.execute("update ews__backtest_predictions set p_at_risk = p_at_risk / 2")
    assert steps().equals(before)
    coarser = steps(min_cell_size=40)
    assert 0 < len(coarser) < len(before)
    assert coarser["at_risk_outcomes"].min() >= 40


def test_a_group_shows_its_own_figures_and_a_suppressed_one_is_withheld(exports):
    where = "where checkpoint = 'in_term' and scope = 'pooled' and attribute ="
    exports.edit(
        "fairness_audit",
        "update t set is_suppressed = true, enrolments = null, flag_rate = null, "
        f"recall_gap = null {where} 'disability'",
    )
    (women,) = exports.query(
        "fairness_audit", f"from t {where} 'gender' and group_value = 'female'"
    ).to_pylist()
    page = exports.page()
    shown = {
        row[0]: row[3:] for row in rows(page, "Audit of During term") if row[1] == "all test terms"
    }
    assert shown["Gender: female"][:4] == [
        f"{women['at_risk_outcomes']:,}",
        *(f"{women[rate]:.1%}" for rate in ("outcome_rate", "flag_rate", "recall")),
    ]
    assert shown["Disability: yes"] == ["withheld"]
    assert text(page.select("#fairness svg")[-1]).count("withheld") == 2


def test_small_cells_of_tables_without_their_own_mark_are_withheld(exports):
    (version,) = exports.query("model_versions", "from t where checkpoint = 'in_term'")[
        "model_version"
    ]
    (term,) = exports.query("drift", "select distinct term_id from t")["term_id"]
    drawn = str(exports.page().select_one(BY_TERM))
    exports.edit(
        "small_cells",
        f"insert into t values ('ews__model_metrics', '{version}', 'in_term', '2025-spring', null)"
        f", ('ews__drift', null, 'mid', '{term}', 'nursing')",
    )
    exports.alert("drift", "Drift in a term: expected_at_risk of nursing is 0.4321.")
    exports.edit("model_curves", "delete from t")
    exports.edit("prediction_summary", "update t set is_suppressed = true")
    page = exports.page()
    terms = [row[:2] for row in rows(page, "Accuracy by term") if row[2] == "withheld"]
    assert terms == [["During term", "2025-spring"]]
    assert str(page.select_one(BY_TERM)).count("<use") == drawn.count("<use") - 1
    assert [row[0] for row in rows(page, "Expected at risk") if row[-1] == "withheld"] == [
        "nursing"
    ]
    assert "0.4321" not in text(page.main)
    assert rows(page, "Calibration") == rows(page, "Recall against list length") == []
    assert "Today" not in text(page.select_one("#students"))


def test_no_student_is_named_even_by_an_input_warning(exports):
    students = set(exports.query("features", "select student_id from t")[0].to_pylist())
    example = f"Student {min(students)} is repeated."
    exports.alert("input", f"enrolments: {example}")
    exports.edit(
        "input_problems",
        f"insert into t values ('enrolments', null, 1, '{example}', 'warning', 'Remove repeats.')",
    )
    page = exports.page()
    assert "enrolments: Remove repeats." in text(page.select_one("#warnings"))
    assert students.isdisjoint(re.findall(r"[\w-]+", str(page)))


def test_live_results_a_stalled_feed_and_the_study_appear_when_there_are_any(exports):
    exports.edit(
        "live_metrics",
        "insert into t values ('past', 'mid', 900, 200, 0.6, 0.75, 0.3, 0.812, 0.4, 0.01)",
    )
    exports.edit(
        "live_fairness",
        "insert into t (term_id, checkpoint, attribute, group_value, recall, recall_gap, gap_low, "
        "gap_high, status, is_suppressed) "
        "values ('past', 'mid', 'gender', 'male', 0.7, 0.11, 0.07, 0.15, 'fail', false)",
    )
    exports.alert("live_gap", "What was published overlooked a group.")
    exports.alert("drift", "The activity feed has stalled.")
    findings = {"experiment": ["model_family"], "checkpoint": [None], "verdict": ["Use `this`."]}
    pq.write_table(pa.table(findings), exports.path("study_findings"))
    page = exports.page()
    assert rows(page, "Accuracy of published flags") == [
        ["past", "mid", "900", "40.0%", "75.0%", "30.0%", "0.812"]
    ]
    assert rows(page, "Fairness of published flags") == [
        ["Gender: male", "Fail", "past", "mid", "70.0%", "11.0 (7.0 to 15.0)"]
    ]
    assert "overlooked a group" in text(page.select_one("#verdict"))
    assert "data looks unusual" in text(page.select_one("#verdict"))
    assert "feed has stalled" in text(page.select_one("#drift"))
    assert text(page.select_one("#study li code")) == "this"


@pytest.mark.filterwarnings("error::UserWarning")
def test_a_large_build_has_every_chart_and_table_and_its_names_as_text(exports):
    exports.enlarge()
    exports.block("in_term")
    page = exports.page()
    assert len(page.select("svg[role=img][aria-label]")) == len(page.select("svg")) == 16
    assert len(page.select('[aria-label^="Audit of"]')) == 4
    by_week = [row[0] for row in rows(page, "Accuracy by week at During term, proposed")]
    assert by_week[:2] == ["Week 0", "Week 1"]
    assert sum(name.startswith("Checkpoint") for name in by_week) == 13
    assert len(rows(page, "Expected at risk")) > 50
    assert f"Disability: {HOSTILE}" in [
        row[0] for row in rows(page, "Audit of During term, in use")
    ]
    assert f"{HOSTILE[:8]}…{HOSTILE[-8:]}" in text(page.svg)
    assert page.select("img, script") == []
    ids = [element["id"] for element in page.select("[id]")]
    assert len(ids) == len(set(ids))
    assert {link["href"][1:] for link in page.select("a")} <= set(ids)
