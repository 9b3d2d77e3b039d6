"""Three years of nightly builds through one database, with everything that can happen in them."""

import pandas as pd

from support.data import REMOTE, small_settings, two_campuses
from support.warehouse import Warehouse

ALARMS = ("gate", "drift", "live_gap")


def eventful_university():
    inputs = two_campuses(overlooked_in=["2024-autumn"])
    log, work = inputs["activity"], inputs["submissions"]
    inputs["activity"] = log[~log["occurred_at"].between("2026-02-10", "2026-06-01")]
    work.loc[work["assessment_id"].str.contains("2026-autumn"), "score"] /= 2
    return inputs


def test_three_years(tmp_path):
    warehouse = Warehouse(tmp_path, small_settings(tmp_path / "data", eventful_university()))

    def night(as_of_date, *, alarms=(), **settings):
        run = warehouse.dbt("build", as_of_date=as_of_date, **settings)
        assert run.code == int("gate" in alarms), run.output
        assert {topic for topic in ALARMS if warehouse.alerts(topic)} == set(alarms), run.output
        return run.output

    def drifting():
        return set(warehouse.query("from ews__drift where is_drifting")["subject"])

    def flag_rate():
        return warehouse.table("ews__predictions")["is_flagged"].mean()

    # Spring 2024, a quiet term.
    assert "days old" in night("2024-03-20")
    first, early = warehouse.serving(), warehouse.table("ews__predictions")
    assert warehouse.table("ews__worklist").query("flagged_modules > 0")["is_newly_flagged"].all()

    # Weeks later some have left and are off the lists. The model has newer evidence on the rest.
    assert "Fitting" not in night("2024-04-25")
    later = warehouse.table("ews__predictions")
    assert len(later.merge(early, on=["student_id", "module_id"])) == len(later) < len(early)
    assert (warehouse.serving(), *set(later["term_day"])) == (first, 92)
    worklist = warehouse.table("ews__worklist")
    assert set(worklist["student_id"]) <= set(later["student_id"])
    was_flagged = worklist["student_id"].isin(early.query("is_flagged")["student_id"])
    assert worklist["is_newly_flagged"].equals(~was_flagged & (worklist["flagged_modules"] > 0))

    # Autumn 2024: the spring's results bring a refit, and a verdict on what was published.
    assert "a term finished" in night("2024-11-01")
    second = warehouse.serving()
    assert second != first
    live = warehouse.table("ews__live_metrics")[["term_id", "checkpoint"]]
    assert live.to_numpy().tolist() == [["2024-spring", "in_term"], ["2024-spring", "mid"]]

    # Spring 2025: the autumn overlooked a campus. The refit is blocked, and the last model scores.
    night("2025-03-20", alarms=["gate", "live_gap"])
    assert warehouse.serving() == second
    assert REMOTE in warehouse.alerts("live_gap")

    approval = ["--approved-by", "Provost", "--reason", "Tutors will call them"]
    assert warehouse.ews("override", *approval, "--expires-on", "2025-04-10").code == 0
    assert "expires within 30 days" in night("2025-03-21", alarms=["live_gap"])
    third = warehouse.serving()
    assert third not in (first, second)

    assert "has expired" in night("2025-04-11", alarms=["gate", "live_gap"])
    assert warehouse.serving() == second

    # Autumn 2025: a sound refit, but the institution rolls back to its first model.
    night("2025-11-01", pinned_versions=[first])
    assert warehouse.serving() == first
    usual_flag_rate = flag_rate()

    # Spring 2026: the pin is lifted, and the activity feed stops in February.
    night("2026-03-25", alarms=["drift"])
    assert warehouse.serving() not in (first, second, third)
    assert "feed has stalled: its last event was on 2026-02-09" in warehouse.alerts("drift")
    assert {"last_month_percentile", "MGT101", "campus = city"} <= drifting()
    assert flag_rate() < usual_flag_rate + 0.1

    # Autumn 2026: the platform starts to report every score at half its value.
    night("2026-11-02", alarms=["drift"])
    assert "mean_score" in drifting()

    decisions = warehouse.query(f"from ews__deployments where model_version = '{third}'")
    in_order = decisions.sort_values("decision_number")["decision"].tolist()
    assert in_order == ["blocked", "overridden", "blocked"]
    history = warehouse.table("ews__prediction_history")
    assert history["as_of_date"].nunique() == 9
    first_night = history[history["as_of_date"] == "2024-03-20"].reset_index(drop=True)
    pd.testing.assert_frame_equal(first_night[early.columns], early)


def test_with_nothing_dated_within_a_term_start_scores_before_it_and_all_through_it(tmp_path):
    inputs = {name: two_campuses()[name] for name in ("terms", "enrolments", "students", "signals")}
    settings = small_settings(tmp_path / "data", inputs)
    warehouse = Warehouse(tmp_path, {**settings, "max_recall_gap": 1})
    autumn = inputs["enrolments"].query("term_id == '2026-autumn'")

    warehouse.build(as_of_date="2026-08-08")
    provisional = warehouse.table("ews__predictions")
    assert len(provisional) == (autumn["enrolled_on"] < "2026-08-08").sum()
    assert provisional["is_provisional"].all()

    newcomer = autumn.head(1).assign(
        student_id="new", module_id="new", programme_id="new", withdrawn_on=pd.NaT
    )
    newcomer["enrolled_on"] = pd.Timestamp("2026-09-20")
    warehouse.edit_input("enrolments", lambda rows: pd.concat([rows, newcomer]))
    warehouse.build(as_of_date="2026-09-30")
    predictions = warehouse.table("ews__predictions")
    is_active = (autumn["enrolled_on"] < "2026-09-30") & ~(autumn["withdrawn_on"] < "2026-09-30")
    assert len(predictions) == is_active.sum() + 1
    assert not predictions["is_provisional"].any()
    assert warehouse.table("ews__model_versions")["checkpoint"].tolist() == ["start"]
    # Those who were there on day 0 keep its answer. Nothing was known then of those who came later.
    seen = predictions.groupby("evidence_through")["student_id"].agg(set)
    assert seen.index.tolist() == [pd.Timestamp("2026-09-04"), pd.Timestamp("2026-09-29")]
    assert "new" in seen.iloc[1]
