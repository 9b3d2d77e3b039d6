"""One model scores every day of term, and checkpoints only report on it."""

import numpy as np
import pandas as pd
import pytest

from support.data import DEMO_AS_OF, university, write_inputs
from support.warehouse import Warehouse

KEYS = ["student_id", "module_id", "term_id"]
STARTS_ON = pd.Timestamp("2026-09-05")


def test_todays_rows_rest_on_yesterday_and_name_the_latest_checkpoint(demo):
    freshness = demo.query("""
        select distinct p.checkpoint, term_day, evidence_through, v.checkpoint as model
        from ews__predictions as p join ews__model_versions as v using (model_version)
    """)
    assert freshness.to_numpy().tolist() == [["mid", 58, pd.Timestamp("2026-11-01"), "in_term"]]
    current = demo.table("ews__current_features").sort_values(KEYS, ignore_index=True)
    pd.testing.assert_frame_equal(current[KEYS], demo.table("ews__predictions")[KEYS])
    assert set(current["cutoff_date"]) == {pd.Timestamp(DEMO_AS_OF)}


def test_each_past_term_gives_days_from_its_first_week_to_its_end(demo):
    days = demo.query("""
        select distinct term_id, term_day, term_elapsed from ews__backtest_predictions
        where checkpoint = 'in_term'
    """)
    for _, term in days.groupby("term_id"):
        assert term["term_day"].min() <= 7
        assert term["term_elapsed"].max() > 0.75
        assert 2 * (term["term_elapsed"] < 1 / 3).sum() >= len(term) >= 4
    assert days["term_day"].nunique() > 18


def test_accuracy_grows_through_the_term_while_recall_and_calibration_hold(demo):
    weeks = demo.of_model("ews__accuracy_by_week").set_index("term_week")
    assert weeks["at_risk_auc"].iloc[-1] > weeks["at_risk_auc"][1] + 0.05
    assert weeks["at_risk_recall"].between(0.72, 0.88).all()
    assert (weeks["calibration_error"] < 0.05).all()


def test_the_whole_terms_audit_is_over_days_and_counts_enrolments(demo):
    days = demo.query("""
        from ews__backtest_predictions join int_ews__groups using (student_id)
        where checkpoint = 'in_term' and actual_band = 'at_risk'
            and attribute = 'first_generation' and group_value = 'yes'
    """)
    audit = demo.query("""
        from ews__fairness_audit
        where checkpoint = 'in_term' and attribute = 'first_generation' and group_value = 'yes'
    """).set_index("scope")
    newest = days["term_id"].isin(["2025-autumn", "2026-spring"])
    scopes = {"pooled": days, "early": days[days["term_elapsed"] < 1 / 3], "recent": days[newest]}
    assert set(audit.index) == {*scopes, "this_week_pooled"}
    for scope, rows in scopes.items():
        assert audit["recall"][scope] == pytest.approx(rows["is_flagged"].mean())
        assert audit["at_risk_outcomes"][scope] == len(rows.drop_duplicates(KEYS))
        # A student's days are far from independent, and the interval knows it.
        naive_width = 2 * 1.96 * rows["is_flagged"].sem()
        assert audit["recall_high"][scope] - audit["recall_low"][scope] > 1.3 * naive_width


def test_a_student_who_stops_is_flagged_within_three_weeks_and_one_who_is_offline_is_not(tmp_path):
    inputs, stops_on = university(intake=300), STARTS_ON + pd.Timedelta(days=28)
    warehouse = Warehouse(
        tmp_path, {**write_inputs(tmp_path / "data", inputs), "max_recall_gap": 1}
    )
    warehouse.build(as_of_date=stops_on.date())
    students = warehouse.table("ews__predictions").groupby("student_id")["predicted_band"]
    good = students.agg(lambda bands: (bands == "high").all()).loc[lambda is_good: is_good].index
    stopped, offline = good[:20], good[20:40]

    def since_stopping(rows, column):
        return rows["student_id"].isin(stopped) & (rows[column] >= stops_on)

    work, log = inputs["submissions"], inputs["activity"]
    is_offline = log["student_id"].isin(offline) & (log["term_id"] == "2026-autumn")
    warehouse.edit_input("submissions", lambda _: work[~since_stopping(work, "submitted_at")])
    warehouse.edit_input(
        "activity", lambda _: log[~since_stopping(log, "occurred_at") & ~is_offline]
    )
    warehouse.build(as_of_date=(stops_on + pd.Timedelta(days=21)).date())

    flags = warehouse.table("ews__predictions").set_index("student_id")["is_flagged"]
    # Someone who hardly logged in can be seen to stop only once a deadline has gone by.
    before = log[(log["term_id"] == "2026-autumn") & (log["occurred_at"] < stops_on)]
    active_days = before["occurred_at"].dt.date.groupby(before["student_id"]).nunique()
    were_online = stopped.intersection(active_days.index[active_days >= 7])
    assert len(were_online) >= 10
    assert flags[were_online].groupby("student_id").any().all()
    assert flags[offline].mean() <= 0.1


def test_naming_a_checkpoint_fits_nothing_and_its_backtest_is_what_was_published(approved):
    # Replay a night of the spring, then look back at it once the spring has finished.
    approved.database.unlink()
    approved.settings["folds"] = (
        10  # So that both builds have the same earlier terms to learn from.
    )
    approved.build(as_of_date="2026-02-26")
    night = approved.table("ews__current_features").sort_values(KEYS, ignore_index=True)
    published = approved.table("ews__predictions").set_index(KEYS)
    approved.build()
    before, version = approved.table("ews__predictions"), approved.serving()

    output = approved.build(checkpoints={"start": 0, "mid": "50%", "day_33": 33}).output

    assert "Fitting" not in output
    pd.testing.assert_frame_equal(approved.table("ews__predictions"), before)
    that_day = "where checkpoint = 'day_33' and term_id = '2026-spring'"
    features = approved.query(f"from ews__features {that_day} order by student_id, module_id")
    labels = ["point_key", "checkpoint", "actual_band"]
    pd.testing.assert_frame_equal(features.drop(columns=labels), night.drop(columns=labels))
    backtest = approved.query(f"from ews__backtest_predictions {that_day}").set_index(KEYS)
    assert len(backtest) > 0.95 * len(published)
    assert np.allclose(backtest["p_at_risk"], published["p_at_risk"][backtest.index], atol=1e-9)
    assert backtest["is_flagged"].equals(published["is_flagged"][backtest.index])
    for table in ("ews__model_metrics", "ews__fairness_audit"):
        assert set(approved.of_model(table)["checkpoint"]) == {"in_term", "mid", "day_33"}

    moved = approved.build(checkpoints={"start": 0, "mid": "50%", "day_33": 34}).output
    assert "Fitting in_term: a checkpoint moved" in moved
    assert approved.serving() != version


def test_someone_who_joins_late_is_an_ordinary_student(approved):
    def join_late(rows):
        late = rows[rows["term_id"] == "2026-autumn"].head(1)
        joined = late.assign(student_id="late", enrolled_on=pd.Timestamp("2026-10-30"))
        return pd.concat([rows, joined.assign(withdrawn_on=pd.NaT)])

    approved.edit_input("enrolments", join_late)
    approved.build()

    late = approved.query("from ews__predictions where student_id = 'late'").iloc[0]
    assert (late["term_day"], late["engagement_status"]) == (58, "not_observed")
    features = approved.query("from ews__current_features where student_id = 'late'").iloc[0]
    assert not features["work_missed"] > 0
