"""A blocked model publishes nothing, however dbt is run."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import roc_auc_score

from support.data import REMOTE, small_settings, two_campuses
from support.warehouse import Warehouse

STUDENT_TABLES = ("predictions", "prediction_history", "prediction_reasons", "worklist")
GATE_ONWARDS = ("--select", "int_ews__settings", "int_ews__judged_audits+")


def assert_nothing_is_published(warehouse):
    for name in STUDENT_TABLES:
        assert warehouse.table(f"ews__{name}").empty
        assert pd.read_parquet(warehouse.exports / f"ews__{name}.parquet").empty


def test_a_blocked_model_publishes_nothing_until_a_valid_override_names_it(tmp_path):
    inputs = two_campuses(overlooked_in=["2026-spring"])
    warehouse = Warehouse(tmp_path, small_settings(tmp_path / "data", inputs))

    run = warehouse.dbt("build")
    failing = warehouse.query("""
        from ews__fairness_audit
        where status = 'fail' and scope = 'pooled' and checkpoint = 'in_term'
    """)
    version, gap = failing["model_version"].item(), failing["recall_gap"].item()
    assert run.code == 1
    assert "FAIL" in run.output
    for words in (f"Campus ({REMOTE})", f"a gap of {100 * gap:.1f} points", "ews override"):
        assert words in run.output
    assert run.output.count(f"a gap of {100 * gap:.1f} points") == 1
    assert_nothing_is_published(warehouse)

    for arguments in (["run"], ["run", "--select", "int_ews__scores+"]):
        assert warehouse.dbt(*arguments).code == 0
        assert_nothing_is_published(warehouse)

    Path(tmp_path, "data/fairness_overrides.csv").write_text(
        "model_version,attribute,group_value,approved_by,reason,expires_on\n"
        f"{version},campus,{REMOTE},Provost,Lapsed,2026-11-01\n"
        f"{version},campus,{REMOTE},,Unsigned,2027-06-30\n"
        f"{version},campus,city,Provost,Wrong group,2027-06-30\n"
        f"v000000000000,campus,{REMOTE},Provost,Wrong version,2027-06-30\n"
    )
    run = warehouse.dbt("build", "--full-refresh")
    assert run.code == 1
    assert "Fitting" not in run.output
    for words in ("has expired", "is incomplete", "matches no failing group", "another version"):
        assert words in run.output
    assert_nothing_is_published(warehouse)

    approval = ["--approved-by", "Provost", "--reason", "=Tutors call them"]
    assert warehouse.ews("override", *approval, "--expires-on", "2027-06-30").code == 0
    warehouse.build()
    assert warehouse.serving() == version
    decisions = warehouse.of_model("ews__deployments").sort_values(
        "decision_number", ignore_index=True
    )
    assert decisions["decision"].tolist() == ["blocked", "overridden"]
    assert "Accepted by Provost until 2027-06-30: =Tutors call them" in decisions["reason"][1]
    assert {"overridden", "pass"} <= set(warehouse.table("ews__fairness_audit")["status"])


def test_approval_lapses_when_the_limit_is_tightened(approved):
    version, history = approved.serving(), approved.table("ews__prediction_history")

    assert approved.dbt("build", *GATE_ONWARDS, max_recall_gap=0).code == 1
    assert approved.serving() is None
    approved.build(*GATE_ONWARDS)

    assert approved.serving() == version
    decisions = approved.of_model("ews__deployments").sort_values("decision_number")["decision"]
    assert decisions.tolist() == ["approved", "blocked", "approved"]
    pd.testing.assert_frame_equal(approved.table("ews__prediction_history"), history)


def test_a_worse_model_that_lost_an_attribute_is_blocked_and_the_last_one_keeps_scoring(approved):
    # A term later the incumbent has a term to be compared on; replay up to it first.
    approved.database.unlink()
    approved.build(as_of_date="2026-03-25")
    version = approved.serving()
    approved.edit_input("students", lambda students: students[["student_id"]])

    run = approved.dbt(
        "build",
        accept_input_changes=True,
        model={"trees": 20, "without_features": ["engagement", "coursework"]},
    )

    assert run.code == 1
    assert approved.serving() == version
    findings = approved.table("ews__gate_findings")["group_value"]
    assert {"lost_campus", "worse_than_current"} <= set(findings)
    assert "take out of ews_expected_attributes: campus." in run.output
    rows = approved.query("from int_ews__new_predictions where checkpoint = 'in_term'")
    rows = rows.assign(**rows.groupby("term_day")[["risk_score", "incumbent_score"]].rank(pct=True))
    own, incumbent = (
        roc_auc_score(rows["actual_band"] == "at_risk", rows[score])
        for score in ("risk_score", "incumbent_score")
    )
    newest = approved.of_model("stored_ews__versions").dropna(subset="replaces_version")
    assert newest["auc_gain"].item() == pytest.approx(own - incumbent, abs=1e-4)
    assert newest["auc_gain_standard_error"].item() == pytest.approx(bootstrap_error(rows), rel=0.2)


def test_a_worse_refit_within_a_term_is_blocked_and_shown_beside_the_one_in_use(approved):
    version = approved.serving()

    run = approved.dbt("build", model={"without_features": ["engagement", "coursework", "history"]})

    assert run.code == 1
    assert "worse_than_current" in set(approved.of_model("ews__gate_findings")["group_value"])
    assert approved.serving() == version
    blocked, serving = approved.of_model("ews__blocked_models").itertuples()
    assert (blocked.standing, serving.model_version) == ("blocked", version)
    assert blocked.at_risk_auc < serving.at_risk_auc - 0.1
    assert f"In its place: in_term version {version}. Recall" in run.output


def bootstrap_error(rows):
    random = np.random.default_rng(0)
    student, ids = pd.factorize(rows["student_id"])
    differences = []
    for _ in range(150):
        weights = random.poisson(1, len(ids))[student]
        own, incumbent = (
            roc_auc_score(rows["actual_band"] == "at_risk", rows[score], sample_weight=weights)
            for score in ("risk_score", "incumbent_score")
        )
        differences.append(own - incumbent)
    return np.std(differences)


def test_a_cut_worklist_is_audited_before_it_is_published(approved):
    # Skipping the audit of the cut list must not pass for a clean audit.
    selection = (*GATE_ONWARDS, "int_ews__audit_subjects")
    assert approved.dbt("run", *selection, worklist_capacity=5).code == 0
    assert approved.serving() is None

    approved.build(*GATE_ONWARDS, "int_ews__audit_subjects+", worklist_capacity=5)

    sizes = approved.table("ews__worklist").groupby(["programme_id", "study_mode"]).size()
    assert sizes.max() == 5
    recalls = approved.query("""
        select scope, max(recall) as recall from ews__fairness_audit
        where kind = 'attribute' and checkpoint = 'in_term' group by scope
    """).set_index("scope")["recall"]
    assert 0 < recalls["worklist_pooled"] < recalls["pooled"] - 0.2
    (summary,) = approved.table("ews__prediction_summary").itertuples()
    assert summary.worklist_students == sizes.sum()
    assert 0 < summary.worklist_recall <= recalls["worklist_pooled"]


def test_a_lost_feed_blocks_the_refit_that_it_causes(approved):
    version = approved.serving()
    Path(approved.settings["data_dir"], "activity.parquet").unlink()

    run = approved.dbt("build", accept_input_changes=True)

    assert run.code == 1
    assert "emptied_features" in run.output
    assert "activity_percentile" in run.output
    assert approved.serving() == version


def test_an_audit_made_with_most_students_missing_is_made_again_when_they_arrive(tmp_path):
    inputs = two_campuses(overlooked_in=["2026-spring"])
    settings = small_settings(
        tmp_path / "data", {**inputs, "students": inputs["students"].head(60)}
    )
    warehouse = Warehouse(tmp_path, settings)
    warehouse.dbt("build")
    assert "fail" not in set(warehouse.table("ews__fairness_audit")["status"])

    warehouse.edit_input("students", lambda _: inputs["students"])

    assert f"Campus ({REMOTE})" in warehouse.dbt("build").output
    assert "fail" in set(warehouse.table("ews__fairness_audit")["status"])
    assert warehouse.serving() is None
    assert set(warehouse.table("stored_ews__audits")["audit_number"]) == {1, 2}


def test_a_blocked_model_gains_no_approval_from_less_evidence(tmp_path):
    inputs = two_campuses(overlooked_in=["2026-spring"])
    warehouse = Warehouse(tmp_path, small_settings(tmp_path / "data", inputs))
    assert warehouse.dbt("build").code == 1

    def night(students, **settings):
        warehouse.edit_input("students", lambda _: students)
        assert warehouse.dbt("build", accept_input_changes=True, **settings).code == 1
        assert_nothing_is_published(warehouse)
        return " ".join(warehouse.query("from ews__model_versions where is_candidate")["reason"])

    cut = inputs["students"].head(60)
    assert f"Campus ({REMOTE})" in night(cut, force_refit=True)
    assert "lost_campus" in night(cut, target_recall=0.81)
    assert "no longer has" in night(inputs["students"][["student_id"]], target_recall=0.82)
