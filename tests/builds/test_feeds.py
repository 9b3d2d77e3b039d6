"""A broken feed stops the build, and the ordinary life of a term does not."""

import duckdb
import numpy as np
import pandas as pd

from support.data import (
    REMOTE,
    needs_real_data,
    small_settings,
    two_campuses,
    university,
    write_inputs,
    write_oulad,
)
from support.warehouse import Warehouse

NOW, LAST = "2026-autumn", "2026-spring"
UP_TO_THE_CHECKS = (
    *("--select", "+ews__input_problems", "stored_ews__input_counts"),
    *("--indirect-selection", "empty"),
)
KEPT = ("ews__predictions", "stored_ews__versions", "stored_ews__input_counts")


def errors(warehouse, **settings):
    """The errors of a build as far as the checks. Without any, it counts as a good build."""
    run = warehouse.dbt("build", *UP_TO_THE_CHECKS, **settings)
    found = warehouse.query("from ews__input_problems where severity = 'error'")
    assert run.code == int(len(found) > 0), run.output
    return "\n".join(found["example"] + " " + found["fix"])


def is_remote(rows):
    return rows["student_id"].str[1:].astype(int) % 3 == 1


def lose_work(warehouse, term, share=1.0):
    def change(rows):
        in_term = rows[rows["assessment_id"].str.contains(term)]
        return rows.drop(in_term.sample(frac=share, random_state=0).index)

    warehouse.edit_input("submissions", change)


def test_a_bad_night_names_each_cause_and_changes_nothing(approved, tmp_path):
    before = {name: approved.table(name) for name in KEPT}

    def spoil(rows):
        rows.loc[rows["term_id"] == LAST, "final_mark"] /= 5
        rows.loc[rows["term_id"] == "2022-autumn", "final_mark"] = None
        return rows.rename(columns={"withdrawn_on": "withdrawal_date"})

    approved.edit_input("enrolments", spoil)
    approved.edit_input(
        "submissions",
        lambda rows: rows[~(is_remote(rows) & rows["assessment_id"].str.contains(NOW))],
    )
    approved.edit_input(
        "activity", lambda rows: rows.query("module_id != 'STA101' or term_id != '2024-spring'")
    )
    approved.edit_input("signals", lambda rows: rows.query("name != 'entry_grade'"))

    run = approved.dbt("build")

    assert run.code == 1
    for words in (
        "The column withdrawn_on has gone.",
        f"In term {LAST}, the final marks have lost about 80% of their",
        f"In term {LAST}, the marks look to be on another scale",
        "In term 2022-autumn, all or nearly all of the results",
        f"In term {NOW}, about 30% of the hand-ins",
        "In STA101, term 2024-spring, all or nearly all of the active days",
        "The signal entry_grade has lost all or nearly all",
    ):
        assert words in run.output
    for name, rows in before.items():
        pd.testing.assert_frame_equal(approved.table(name), rows)

    write_inputs(tmp_path / "data", two_campuses())
    assert errors(approved) == ""


def test_a_missing_term_and_missing_attributes_are_told_without_all_that_follows(approved):
    approved.edit_input("enrolments", lambda rows: rows[rows["term_id"] != NOW])
    approved.edit_input("students", lambda rows: rows.head(30))

    found = errors(approved)

    assert f"In term {NOW}, all or nearly all of the enrolments" in found
    assert "of the students whose campus was known have lost it" in found
    assert "hand-ins" not in found


def test_rows_that_are_all_there_but_belong_to_other_students_are_refused(approved):
    random = np.random.default_rng(0)

    def shuffle_marks(rows):
        marked = (rows["term_id"] == LAST) & rows["final_mark"].notna()
        rows.loc[marked, "final_mark"] = random.permutation(rows.loc[marked, "final_mark"])
        return rows

    approved.edit_input("enrolments", shuffle_marks)
    approved.edit_input(
        "students", lambda rows: rows.assign(campus=random.permutation(rows.campus))
    )
    approved.edit_input(
        "activity",
        lambda rows: rows.assign(
            student_id=rows["student_id"].mask(rows["term_id"] == NOW, "lms" + rows["student_id"])
        ),
    )

    found = errors(approved)

    assert f"In term {LAST}, most results, or their ids, differ" in found
    assert "Many students have another campus" in found
    assert f"In term {NOW}, hardly any student_id and module_id match" in found


def test_small_losses_add_up_from_night_to_night(approved):
    lose_work(approved, LAST, share=0.06)
    assert errors(approved, as_of_date="2026-11-03") == ""
    lose_work(approved, LAST, share=0.06)
    assert f"In term {LAST}, about 10% of the hand-ins" in errors(approved, as_of_date="2026-11-04")


def test_a_change_is_accepted_once_and_only_by_a_build_that_publishes(approved):
    lose_work(approved, "2023-spring")
    assert approved.dbt("build", accept_input_changes=True, model={"family": "oracle"}).code == 1
    assert "build once with ews_accept_input_changes" in errors(approved)

    assert errors(approved, accept_input_changes=True) == ""
    accepted = approved.query("from stored_ews__input_counts where accepted_change is not null")
    assert (
        "In term 2023-spring, all or nearly all of the hand-ins"
        in accepted["accepted_change"].item()
    )

    lose_work(approved, "2024-spring")
    found = errors(approved, accept_input_changes=True, as_of_date="2026-11-03")
    assert "2024-spring" in found
    assert "2023-spring" not in found
    assert "set ews_accept_input_changes to 2026-11-03: true has been left on" in found
    assert errors(approved, accept_input_changes="2026-11-03", as_of_date="2026-11-03") == ""


def test_a_first_build_refuses_another_scale_and_a_stalled_group_until_they_are_accepted(tmp_path):
    inputs = two_campuses()
    rows, work, log = inputs["enrolments"], inputs["submissions"], inputs["activity"]
    rows.loc[rows["term_id"] == "2024-autumn", "final_mark"] /= 2
    rows.loc[rows["term_id"] == "2023-spring", "withdrawn_on"] = pd.Timestamp("2023-05-05")
    inputs["submissions"] = work[~(is_remote(work) & (work["submitted_at"] >= "2026-10-17"))]
    inputs["activity"] = log[~(is_remote(log) & (log["occurred_at"] >= "2026-10-12"))]
    inputs["students"]["faith"] = np.where(inputs["students"].index % 400 == 0, "rare", "none")
    settings = {**small_settings(tmp_path / "data", inputs), "as_of_date": "2026-10-20"}
    warehouse = Warehouse(tmp_path, settings)

    found = errors(warehouse)

    assert "In term 2024-autumn, the marks look to be on another scale" in found
    assert "term 2023-spring, most students left on 2023-05-05" in found
    assert found.count(f"next to nothing has come for campus = {REMOTE.lower()}") == 2
    assert errors(warehouse, accept_input_changes=True) == ""
    assert errors(warehouse, as_of_date="2026-10-21") == ""
    stored = warehouse.table("stored_ews__input_counts")
    assert "faith" in set(stored["subject"])
    assert not stored.astype(str).stack().str.contains(r"rare|S\d{6}").any()


def test_a_module_whose_feeds_stall_has_no_more_missed_work_or_idle_days(approved):
    """Its last hand-ins came two days before a deadline, with half of the class still to come."""
    features = f"""
        select student_id, work_missed, days_since_hand_in, days_since_active from ews__features
        where module_id = 'STA101' and term_id = '{NOW}' and not is_late_joiner
    """
    approved.database.unlink()
    approved.edit_input(
        "submissions",
        lambda rows: rows[
            ~(rows["assessment_id"].str.contains("STA101") & (rows["submitted_at"] >= "2026-10-04"))
        ],
    )
    approved.edit_input(
        "activity", lambda rows: rows.query("module_id != 'STA101' or occurred_at < '2026-10-04'")
    )
    select = ("--select", "+ews__features", "--indirect-selection", "empty")
    approved.build(*select, checkpoints={"deadline": 30, "weeks_later": 52})

    on_the_day, weeks_later = (
        approved.query(f"{features} and checkpoint = '{name}'").set_index("student_id")
        for name in ("deadline", "weeks_later")
    )
    assert len(weeks_later) > 50
    pd.testing.assert_frame_equal(weeks_later, on_the_day.loc[weeks_later.index])


def test_a_schema_without_earlier_counts_builds(approved):
    with duckdb.connect(approved.database) as connection:
        connection.execute("drop table main_ews_internal.stored_ews__input_counts")
        connection.execute("update ews__prediction_history set format_version = 1")
    assert errors(approved) == ""
    assert len(approved.table("stored_ews__input_counts")) > 0


def as_exported_on(day, inputs):
    """The university's files as its registry and platform would give them on a day."""
    rows, work, log = inputs["enrolments"].copy(), inputs["submissions"], inputs["activity"]
    starts_on = rows["term_id"].map(inputs["terms"].set_index("term_id")["starts_on"])
    # One in eight changes their mind in the first two weeks, and the registry deletes the row.
    drops_on = starts_on + pd.to_timedelta(rows.index % 14, unit="D")
    is_dropped = (rows.index % 8 == 0) & (drops_on < day)
    if day > pd.Timestamp("2026-03-01"):
        rows.loc[(rows["term_id"] == "2025-autumn") & (rows["final_mark"] < 52), "final_mark"] = 60
    rows.loc[rows["result_known_on"] >= day, "final_mark"] = None
    rows["withdrawn_on"] = rows["withdrawn_on"].where(rows["withdrawn_on"] < day)
    exported = {
        **inputs,
        "enrolments": rows[~is_dropped & (rows["enrolled_on"] < day)],
        "submissions": work[work["submitted_at"] < day],
        "activity": log[log["occurred_at"].between(day - pd.Timedelta(days=365), day)],
    }
    if day > pd.Timestamp("2026-03-15"):
        erased = rows.query("term_id == @LAST")["student_id"].iloc[1]
        for name, frame in exported.items():
            exported[name] = (
                frame[frame["student_id"] != erased] if "student_id" in frame else frame
            )
    return exported


def test_a_term_built_week_by_week_is_never_refused(tmp_path):
    """Registration, add/drop, regrades, an erasure, logs purged after a year, and the results."""
    inputs = university()
    warehouse = Warehouse(tmp_path, small_settings(tmp_path / "data", {}))
    for day in pd.date_range("2026-01-16", "2026-05-22", freq="7D"):
        write_inputs(tmp_path / "data", as_exported_on(day, inputs))
        assert errors(warehouse, as_of_date=day.date()) == "", day
    counts = warehouse.query(f"from stored_ews__input_counts where term_id = '{LAST}'")
    assert counts["as_of_date"].nunique() > 15
    assert "results" in set(counts["measure"])


@needs_real_data
def test_oulad_is_never_refused(tmp_path):
    warehouse = Warehouse(tmp_path, write_oulad(tmp_path / "data"))
    for day in ("2014-09-24", "2014-10-15", "2014-12-27", "2015-07-01"):
        assert errors(warehouse, as_of_date=day) == "", day
