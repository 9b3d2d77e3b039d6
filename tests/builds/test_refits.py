"""When a build refits, and what it keeps."""

import pandas as pd

HISTORY = (
    *("stored_ews__versions", "stored_ews__audits", "ews__deployments", "ews__model_metrics"),
    *("ews__backtest_predictions", "ews__prediction_history"),
)
UP_TO_THE_FIT = ("--select", "+int_ews__fit")


def test_a_full_refresh_of_shuffled_rows_refits_nothing_and_changes_nothing(approved):
    before = {name: approved.table(name) for name in (*HISTORY, "ews__predictions")}
    for name in ("enrolments", "submissions", "activity"):
        approved.edit_input(name, lambda rows: rows.sample(frac=1, random_state=0))

    assert "Fitting" not in approved.build("--full-refresh").output

    for name, rows in before.items():
        pd.testing.assert_frame_equal(approved.table(name), rows)


def test_one_corrected_mark_is_no_cause_to_refit_unless_a_refit_is_forced(approved):
    def fail_one_student(enrolments):
        enrolments.loc[enrolments["final_mark"].idxmax(), "final_mark"] = 10
        return enrolments

    approved.edit_input("enrolments", fail_one_student)

    assert "Fitting" not in approved.build(*UP_TO_THE_FIT).output
    forced = approved.build(
        "--select", "int_ews__settings", "int_ews__refit_reasons+2", force_refit=True
    )
    assert "ews_force_refit is set" in forced.output
    fitted = approved.query("from int_ews__fit where checkpoint = 'in_term'")["model_version"][0]
    assert fitted != approved.serving()


def test_going_back_to_earlier_settings_on_one_day_restores_the_version_and_says_so(approved):
    first = approved.serving()
    refit = (
        "--select",
        "int_ews__settings",
        "int_ews__earlier_versions+",
        "int_ews__wanted_models",
    )
    approved.build(*refit, target_recall=0.85)
    second = approved.serving()

    assert "Fitting" not in approved.build(*refit).output

    published = approved.query("""
        select distinct publication_number, model_version from ews__prediction_history order by 1
    """)
    assert published["model_version"].tolist() == [first, second, first]


def test_a_term_of_corrected_marks_causes_a_refit(approved):
    def mark_down(rows):
        return rows.assign(final_mark=rows["final_mark"] - 2 * (rows["term_id"] == "2025-spring"))

    approved.edit_input("enrolments", mark_down)

    assert "over 1% of the training rows changed" in approved.build(*UP_TO_THE_FIT).output


def test_reading_the_log_anew_causes_a_refit_though_no_students_own_total_has_changed(approved):
    swapped = {"kind": {"forum": "resource_view", "resource_view": "forum"}}
    approved.edit_input("activity", lambda rows: rows.replace(swapped))

    output = approved.build(*UP_TO_THE_FIT).output

    assert "Fitting in_term: over 5% of the training rows moved among their peers" in output
    assert "Fitting start" not in output
