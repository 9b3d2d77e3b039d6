"""What the default build publishes, checked against the inputs and against scikit-learn."""

import json

import numpy as np
import pandas as pd
import pytest
from sklearn import metrics

from early_warning.demo import simulate
from early_warning.scoring.remarks import NOT_SEEN, OFFLINE
from support.data import DEMO_AS_OF, university

KEYS = ["student_id", "module_id", "term_id"]


def test_the_build_shows_progress_and_ends_by_saying_what_it_published(demo):
    output = (demo.folder / "output.txt").read_text()
    assert "fold 6 of 6" in output
    assert f"Published {len(demo.table('ews__predictions'))} predictions" in output
    assert "simulated" in output


def test_other_users_can_read_neither_the_database_nor_the_exports(demo):
    paths = [demo.database, demo.exports, *demo.exports.iterdir()]
    assert [path.name for path in paths if path.stat().st_mode & 0o007] == []


def test_the_simulation_follows_its_seed():
    first, other, again = (simulate(intake=10, seed=seed)["activity"] for seed in (1, 2, 1))
    assert first.equals(again)
    assert not first.equals(other)


def test_about_sixty_percent_of_results_are_in_the_middle_band(demo):
    bands = demo.query("select actual_band from ews__backtest_predictions")["actual_band"]
    assert (bands == "middle").mean() == pytest.approx(0.6, abs=0.05)


def test_every_active_enrolment_has_one_prediction_and_nobody_else_has(demo):
    """Judged by the simulation itself, before its records were made untidy."""
    enrolments = university(intake=600)["enrolments"].sort_values(KEYS)
    is_active = (
        (enrolments["term_id"] == "2026-autumn")
        & (enrolments["enrolled_on"] < DEMO_AS_OF)
        & ~(enrolments["withdrawn_on"] < DEMO_AS_OF)
    )
    pd.testing.assert_frame_equal(
        demo.table("ews__predictions")[KEYS], enrolments[is_active][KEYS].reset_index(drop=True)
    )


def test_a_prediction_is_one_consistent_answer(demo):
    predictions = demo.table("ews__predictions")
    assert ((predictions["predicted_band"] == "at_risk") == predictions["is_flagged"]).all()
    assert np.allclose(predictions[["p_at_risk", "p_middle", "p_high"]].sum(axis=1), 1)
    assert predictions.query("predicted_band == 'high' and p_at_risk > p_high").empty
    assert set(predictions["predicted_band"]) == {"at_risk", "middle", "high"}
    for _, group in predictions.groupby(["programme_id", "study_mode"]):
        assert group.sort_values("priority_rank")["is_flagged"].is_monotonic_decreasing


def test_metrics_equal_scikit_learns(demo):
    backtest = demo.table("ews__backtest_predictions")
    for row in demo.table("ews__model_metrics").itertuples():
        rows = backtest.query("model_version == @row.model_version & checkpoint == @row.checkpoint")
        rows = rows if row.fold == "pooled" else rows[rows["term_id"] == row.fold]
        at_risk, flags, risk = (
            rows["actual_band"] == "at_risk",
            rows["is_flagged"],
            rows["p_at_risk"],
        )
        balanced = metrics.balanced_accuracy_score(rows["actual_band"], rows["predicted_band"])
        miscalibration = (risk - at_risk).groupby(np.floor(risk * 10)).sum().abs().sum()
        assert row.at_risk_outcomes == len(rows[at_risk].drop_duplicates(KEYS))
        assert row.balanced_accuracy == pytest.approx(balanced)
        assert row.at_risk_auc == pytest.approx(metrics.roc_auc_score(at_risk, risk))
        assert row.at_risk_recall == pytest.approx(metrics.recall_score(at_risk, flags))
        assert row.at_risk_precision == pytest.approx(metrics.precision_score(at_risk, flags))
        assert row.calibration_error == pytest.approx(miscalibration / len(rows))


def test_recall_holds_its_target_out_of_time_in_every_programme(demo):
    recalls = demo.query("""
        select avg(is_flagged::int) as recall from ews__backtest_predictions
        where actual_band = 'at_risk' group by checkpoint, programme_id
    """)["recall"]
    assert recalls.between(0.75, 0.87).all()


def test_unobserved_engagement_is_null_and_is_never_called_low(demo):
    unobserved = demo.query("""
        select distinct activity_percentile, login_percentile from ews__features
        where engagement_status = 'not_observed'
    """)
    assert len(unobserved) == 1
    assert unobserved.isna().all(axis=None)
    reasons = demo.query("""
        select distinct reason from ews__prediction_reasons join ews__predictions
        using (student_id, module_id, term_id)
        where engagement_status = 'not_observed' and family = 'engagement'
            and reason not like 'No activity or work%'
    """)
    assert set(reasons["reason"]) <= {NOT_SEEN, OFFLINE}


def test_every_prediction_has_its_reasons_and_the_worklists_all_raise_the_risk(demo):
    reasons = demo.table("ews__prediction_reasons")
    assert len(reasons.drop_duplicates(KEYS)) == len(demo.table("ews__predictions"))
    assert not reasons.duplicated([*KEYS, "reason"]).any()
    assert not reasons["reason"].str.contains(r"\bnan\b|[{}]").any()
    assert set(reasons.merge(demo.table("ews__worklist")[KEYS])["direction"]) == {"raises_risk"}


def test_the_worklist_has_each_flagged_student_once_with_no_contact_first(demo):
    predictions, worklist = demo.table("ews__predictions"), demo.table("ews__worklist")
    needs_a_call = predictions["is_flagged"] | (predictions["engagement_status"] == "no_contact")
    assert worklist["student_id"].tolist() == sorted(set(predictions["student_id"][needs_a_call]))
    assert worklist["is_no_contact"].any()
    for _, group in worklist.sort_values("worklist_rank").groupby(["programme_id", "study_mode"]):
        assert group["worklist_rank"].tolist() == list(range(1, len(group) + 1))
        assert group["is_no_contact"].is_monotonic_decreasing


def test_the_diagnosis_shows_that_first_generation_students_are_observed_less(demo):
    rows = demo.query("""
        select * from ews__gap_diagnosis
        where checkpoint = 'in_term' and attribute = 'first_generation'
    """)
    engagement = rows[rows["family"] == "engagement"].set_index("group_value")
    assert engagement["observed_share"]["yes"] < engagement["observed_share"]["no"] - 0.2
    assert engagement["at_risk_auc"]["yes"] < engagement["at_risk_auc"]["no"]
    assert np.allclose(rows.groupby("group_value")["reliance"].sum(), 1)


def test_the_persistence_audit_counts_leavers_who_had_any_flag(demo):
    terms = demo.query("""
        select first_generation, bool_or(is_flagged) as is_flagged
        from ews__backtest_predictions
        join demo_ews__persistence using (student_id, term_id)
        join (select distinct student_id, first_generation from demo_ews__students)
        using (student_id)
        where checkpoint = 'mid' and not persisted group by student_id, term_id, first_generation
    """)
    audit = demo.query("""
        from ews__persistence_audit where checkpoint = 'mid' and attribute = 'first_generation'
    """).set_index("group_value")
    expected = terms.groupby("first_generation")["is_flagged"].mean().to_dict()
    assert audit["flagged_share"].to_dict() == pytest.approx(expected)


def test_pairs_and_contexts_are_reported_and_never_block(demo):
    audit = demo.table("ews__fairness_audit")
    others = audit[audit["kind"] != "attribute"]
    assert others["attribute"].nunique() == 10 + 2
    assert "watch" in set(others["status"])
    assert "fail" not in set(others["status"])
    assert audit[["gap_low", "gap_high"]].notna().all(axis=None)


def test_the_demo_builds_with_no_warning(demo):
    assert demo.table("ews__drift")["measure"].nunique() == 6
    assert demo.table("ews__alerts")["message"].tolist() == []
    assert "WARN=0" in (demo.folder / "output.txt").read_text()


def test_an_unrelated_programme_is_named_until_a_study_has_cleared_it(approved):
    assert "nursing" in approved.alerts("pooling")
    assert "business" not in approved.alerts("pooling")


def test_the_public_schema_holds_only_documented_tables_that_pair_no_student_with_a_group(demo):
    nodes = json.loads((demo.folder / "target/manifest.json").read_text())["nodes"]
    columns = demo.query("from information_schema.columns where table_schema = 'main'")
    personal = {"attribute", "group_value", *demo.table("demo_ews__students").columns[1:]}
    for table, names in columns.groupby("table_name")["column_name"]:
        documented = nodes[f"model.early_warning.{table}"]
        assert documented["description"].startswith("One row per")
        assert documented["contract"]["enforced"]
        assert all(documented["columns"][name]["description"] for name in names)
        assert not ("student_id" in set(names) and personal & set(names))
        exported = pd.read_parquet(demo.exports / f"{table}.parquet")
        assert len(exported) == len(demo.table(table))
