"""Nothing dated on or after a cut-off, and no attribute, can change a prediction."""

import shutil

import duckdb
import numpy as np
import pandas as pd
import pytest
from fairlearn.metrics import MetricFrame, false_positive_rate, selection_rate
from sklearn.metrics import precision_score, recall_score, roc_auc_score

from support.data import needs_real_data, small_settings, university, write_inputs, write_oulad
from support.warehouse import Warehouse

OULAD_CUTOFF = pd.Timestamp("2015-01-29")  # Day 120 of 2014J.
# The days of that term that are built in turn, and the least at-risk AUC that each must publish.
REPLAYED = {33: 0.73, 96: 0.83, 120: 0.84}


def assert_the_future_changes_nothing(original, rewritten, *, cutoff, later):
    rewritten.build()
    assert original.serving()
    for name in ("features", "current_features", "predictions", "backtest_predictions"):
        pd.testing.assert_frame_equal(
            rewritten.table(f"ews__{name}"), original.table(f"ews__{name}")
        )

    # Seen from long after, when the rewritten future is known, that cut-off still looks the same.
    rewritten.build("--select", "+ews__features", as_of_date=later)
    features = f"""
        select * exclude (actual_band) from ews__features
        where cutoff_date <= '{cutoff}' order by all
    """
    pd.testing.assert_frame_equal(rewritten.query(features), original.query(features))
    assert not rewritten.table("ews__features").equals(original.table("ews__features"))


def rewrite_the_demos_future(inputs, cutoff):
    random = np.random.default_rng(0)
    enrolments, submissions = inputs["enrolments"].copy(), inputs["submissions"].copy()
    is_unreleased = enrolments["result_known_on"] >= cutoff
    enrolments.loc[is_unreleased, "final_mark"] = random.uniform(0, 100, is_unreleased.sum())
    is_present = is_unreleased & ~(enrolments["withdrawn_on"] < cutoff)
    leaves = (random.random(len(enrolments)) < 0.3) & (enrolments["enrolled_on"] < cutoff)
    enrolments.loc[is_present, "withdrawn_on"] = pd.Series(cutoff, enrolments.index)[leaves]
    joiners = enrolments[is_present & (enrolments["term_id"] == "2026-spring")].head(50)
    joiners = joiners.assign(module_id="NEW" + joiners["module_id"], enrolled_on=cutoff)

    submissions.loc[submissions["marked_at"] >= cutoff, "score"] = 0
    is_later = submissions["submitted_at"] >= cutoff
    submissions.loc[is_later, ["submitted_at", "marked_at", "score"]] = [cutoff, cutoff, 1]
    activity, signals = inputs["activity"].copy(), inputs["signals"]
    activity.loc[activity["occurred_at"] >= cutoff, ["occurred_at", "events"]] = [cutoff, 99]
    revised = signals[signals["name"] == "entry_grade"].assign(value="0", known_on=cutoff)
    return {
        **inputs,
        "enrolments": pd.concat([enrolments, joiners]),
        "submissions": submissions,
        "activity": activity,
        "signals": pd.concat([signals, revised]),
    }


def test_the_demos_future_and_attributes_change_nothing(tmp_path):
    inputs, cutoff = university(intake=80), pd.Timestamp("2026-03-02")
    settings = {
        **small_settings(tmp_path / "original", inputs),
        **{"as_of_date": cutoff.date(), "folds": 2, "max_recall_gap": 1},
        "checkpoints": {"start": 0, "today": 37},
    }
    original = Warehouse(tmp_path / "original", settings)
    original.build()
    future = write_inputs(tmp_path / "rewritten", rewrite_the_demos_future(inputs, cutoff))
    rewritten = Warehouse(tmp_path / "rewritten", {**settings, **future})
    assert_the_future_changes_nothing(original, rewritten, cutoff=cutoff, later="2026-11-02")

    predictions = original.table("ews__predictions")
    original.edit_input(
        "students", lambda rows: rows.assign(student_id=rows["student_id"][::-1].array)
    )
    assert "Fitting" in original.build(force_refit=True, accept_input_changes=True).output
    pd.testing.assert_frame_equal(original.table("ews__predictions"), predictions)
    # A refit of the same rows gets the same name and is not stored, so look at the fit itself.
    models = "select model_version, model_json from {} order by all"
    pd.testing.assert_frame_equal(
        original.query(models.format("int_ews__new_versions")),
        original.query(models.format("stored_ews__versions")),
    )


@pytest.fixture(scope="module")
def oulad(once):
    settings = {
        "as_of_date": OULAD_CUTOFF.date(),
        "checkpoints": {"start": 0, "mid": 120},
        "max_recall_gap": 1,
    }

    def build(folder):
        warehouse = Warehouse(folder, {**settings, **write_oulad(folder / "data")})
        for day in REPLAYED:
            warehouse.build(as_of_date=(OULAD_CUTOFF + pd.Timedelta(days=day - 120)).date())

    folder = once("oulad", build)
    return Warehouse(folder, {**settings, "source": "oulad", "data_dir": str(folder / "data")})


def with_oulad_files(oulad, folder, **selects):
    """Settings for a copy of OULAD, with some files replaced by a select on the original."""
    source = oulad.folder / "data"
    shutil.copytree(source, folder, ignore=lambda *_: [f"{name}.csv" for name in selects])
    for name, select in selects.items():
        rows = f"read_csv('{source / name}.csv')"
        duckdb.sql(f"copy ({select} from {rows}) to '{folder / name}.csv'")
    return {**oulad.settings, "data_dir": str(folder)}


@needs_real_data
def test_oulads_future_changes_nothing(oulad, tmp_path):
    is_current = "code_presentation = '2014J'"
    assessments = f"read_csv('{oulad.folder}/data/assessments.csv')"
    is_current_work = (
        f"id_assessment in (select id_assessment from {assessments} where {is_current})"
    )
    settings = with_oulad_files(
        oulad,
        tmp_path / "data",
        studentVle=f"""select * replace (
            if({is_current} and date >= 120, 120, date) as date,
            if({is_current} and date >= 120, 99, sum_click) as sum_click)""",
        studentAssessment=f"""select * replace (
            if({is_current_work} and date_submitted >= 120, 120, date_submitted) as date_submitted,
            if({is_current_work} and date_submitted >= 120, 0, score) as score)""",
        studentInfo=f"""select * replace (
            if({is_current}, if(id_student % 2 = 0, 'Fail', 'Pass'), final_result)
            as final_result)""",
        studentRegistration=f"""select * replace (if(
            {is_current} and coalesce(date_unregistration, 999) >= 120,
            if(id_student % 3 = 0 and date_registration < 120, 120, null), date_unregistration
        ) as date_unregistration)""",
    )
    rewritten = Warehouse(tmp_path, settings)
    assert_the_future_changes_nothing(oulad, rewritten, cutoff=OULAD_CUTOFF, later="2015-08-01")


@needs_real_data
def test_oulads_attributes_are_not_read_when_scoring(oulad, tmp_path):
    changed = Warehouse(tmp_path)
    shutil.copy(oulad.database, changed.database)
    changed.settings = with_oulad_files(
        oulad,
        tmp_path / "data",
        studentInfo="""select * replace (
            if(gender = 'F', 'M', 'F') as gender,
            if(id_student % 2 = 0, 'Y', 'N') as disability)""",
    )
    changed.build(accept_input_changes=True)
    assert not changed.table("int_ews__groups").equals(oulad.table("int_ews__groups"))
    pd.testing.assert_frame_equal(
        changed.table("ews__predictions"), oulad.table("ews__predictions")
    )


@needs_real_data
@pytest.mark.parametrize("day", REPLAYED)
def test_oulad_replayed_foresees_the_real_results(oulad, day):
    rows = oulad.query(f"""
        select p_at_risk, is_flagged, final_result in ('Fail', 'Withdrawn') as at_risk
        from ews__prediction_history join read_csv('{oulad.folder}/data/studentInfo.csv')
        on student_id = id_student::text and module_id = code_module and term_id = code_presentation
        where term_day = {day}
    """)
    assert roc_auc_score(rows["at_risk"], rows["p_at_risk"]) >= REPLAYED[day]
    assert recall_score(rows["at_risk"], rows["is_flagged"]) >= 0.77


@needs_real_data
def test_on_oulad_no_reason_on_the_worklist_lowers_the_risk_and_this_weeks_list_is_right(oulad):
    rows = oulad.query(f"""
        select priority, direction, reasons.reason, final_result in ('Fail', 'Withdrawn') as at_risk
        from ews__worklist left join ews__prediction_reasons as reasons
        using (student_id, module_id, term_id)
        join read_csv('{oulad.folder}/data/studentInfo.csv')
        on student_id = id_student::text and module_id = code_module and term_id = code_presentation
    """)
    assert set(rows["direction"]) == {"raises_risk"}
    assert not rows["reason"].str.contains(r"averages (?:[789]\d|100) |[Mm]ore active").any()
    assert rows.query("priority == 'this_week'")["at_risk"].mean() > 0.85
    assert not oulad.alerts("drift")


@needs_real_data
def test_oulad_with_every_term_finished_passes_the_gate(oulad, tmp_path):
    warehouse = Warehouse(tmp_path, {"source": "oulad", "data_dir": oulad.settings["data_dir"]})
    warehouse.build(as_of_date="2015-08-01")
    assert warehouse.table("ews__model_versions")["decision"].tolist() == ["approved"] * 2
    assert warehouse.table("ews__remedies")["precision_cost"].between(0, 0.02).all()


@needs_real_data
def test_the_audit_of_oulad_equals_fairlearns(oulad):
    rows = oulad.query("""
        from ews__backtest_predictions join oulad_ews__students using (student_id)
        where checkpoint = 'in_term'
    """)
    audit = oulad.query("""
        from ews__fairness_audit
        where checkpoint = 'in_term' and scope = 'pooled' and kind = 'attribute' and enrolments > 0
    """)
    measures = {
        "recall": recall_score,
        "at_risk_precision": precision_score,
        "flag_rate": selection_rate,
        "false_positive_rate": false_positive_rate,
    }
    assert audit["attribute"].nunique() == 5
    for attribute, ours in audit.groupby("attribute"):
        theirs = MetricFrame(
            metrics=measures,
            y_true=(rows["actual_band"] == "at_risk").astype(int),
            y_pred=rows["is_flagged"].astype(int),
            sensitive_features=rows[attribute].fillna("unknown"),
        ).by_group
        assert sorted(ours["group_value"]) == sorted(theirs.index)
        assert np.allclose(ours[list(measures)], theirs.loc[ours["group_value"]], atol=1e-12)
