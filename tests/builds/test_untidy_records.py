"""Sections, leave, allowances, codes and ids as systems really write them, all in one build."""

import pandas as pd
import pytest

from support.registry import NOT_HANDED_IN, Registry
from support.warehouse import Warehouse

FEATURES = ("--select", "+ews__features", "--indirect-selection", "empty")
PLAIN = {
    **{"work_missed": 0, "work_late": 0, "mean_score": 70, "weight_earned_share": 70},
    **{"cumulative_gpa": 70, "prior_passes": 1, "prior_withdrawals": 0, "module_credits": 3},
    **{"days_enrolled_before_start": 31, "engagement_status": "typical"},
}
NO_HISTORY = {"cumulative_gpa": None, "prior_passes": 0}
QUIZ_ONLY = {"mean_score": 60, "weight_earned_share": 60}
ESSAY_MISSED = {"work_missed": 1, "mean_score": 60, "weight_earned_share": 30}
NOTHING_DONE = {"work_missed": 2, "mean_score": None, "weight_earned_share": 0}
LAB = {"section_id": "lab", "credits": "0"}
RETRY = {"submitted_at": "2026-09-15 10:00:00", "marked_at": "2026-09-15 10:00:00"}

# Each student's rows, and how their features at mid-term differ from a plain student's.
CASES = {
    "plain": ({}, {}),
    # Leaving
    "closed_on_the_last_day": ({"spring": [{"withdrawn_on": "2026-04-22"}]}, {}),
    "closed_later_with_no_mark": (
        {"spring": [{"withdrawn_on": "2026-04-25", "final_mark": ""}]},
        NO_HISTORY,
    ),
    "completed_early": ({"spring": [{"withdrawn_on": "2026-03-01", "status": "Concluded"}]}, {}),
    "took_leave": ({"spring": [{"withdrawn_on": "2026-03-01", "status": "On leave"}]}, NO_HISTORY),
    "dropped_out": (
        {"spring": [{"withdrawn_on": "2026-03-01", "status": "Dropped"}]},
        {**NO_HISTORY, "prior_withdrawals": 1},
    ),
    "withdrawn_undated": (
        {"spring": [{"status": "withdrawn", "final_mark": ""}]},
        {**NO_HISTORY, "prior_withdrawals": 1},
    ),
    "status_copied_to_a_result": ({"spring": [{"status": "suspended"}]}, {}),
    # Sections
    "has_a_lab": (
        {
            "autumn": [LAB, {}],
            "spring": [
                {},
                {**LAB, "final_mark": "", "final_grade": "P", "result_known_on": "2026-06-01"},
            ],
        },
        {},
    ),
    "dropped_a_lab": (
        {"autumn": [{}, {**LAB, "enrolled_on": "2026-09-03", "withdrawn_on": "2026-09-25"}]},
        {},
    ),
    "lab_graded_w": (
        {
            "spring": [
                {"result_known_on": "2026-04-30"},
                {**LAB, "final_mark": "", "final_grade": "W"},
            ]
        },
        {},
    ),
    "swapped_after_missing_work": (
        {
            "autumn": [
                {"withdrawn_on": "2026-10-05"},
                {"enrolled_on": "2026-10-07", "section_id": "b"},
            ],
            "essay": [],
        },
        ESSAY_MISSED,
    ),
    "in_the_other_section": (
        {
            "module": "split",
            "autumn": [{"section_id": "B"}],
            "essay": [{"assessment_id": "split-b"}],
        },
        {},
    ),
    "missed_their_sections_work": (
        {"module": "split", "autumn": [{"section_id": "b"}], "essay": []},
        ESSAY_MISSED,
    ),
    # What is owed
    "excused": (
        {"essay": [{**NOT_HANDED_IN, "status": "Excused"}]},
        {**QUIZ_ONLY, "days_since_hand_in": None, "marks_earned_percentile": None},
    ),
    "excused_in_the_score": ({"essay": [{"score": "EX"}]}, QUIZ_ONLY),
    "used_an_extension": (
        {"essay": [{"submitted_at": "2026-10-04 10:00:00", "due_on": "2026-10-05"}]},
        {"promptness_percentile": pytest.approx(0.5, abs=0.1)},
    ),
    "has_longer": ({"essay": [{**NOT_HANDED_IN, "due_on": "2026-10-25"}]}, QUIZ_ONLY),
    "overran_an_extension": (
        {"essay": [{"submitted_at": "2026-10-04 10:00:00", "due_on": "2026-10-03"}]},
        {"work_late": 1},
    ),
    "automatic_zero": ({"essay": [{"submitted_at": "", "score": "0"}]}, ESSAY_MISSED),
    "marked_missing": ({"essay": [{"status": "missing", "score": "0"}]}, ESSAY_MISSED),
    "earned_a_zero": ({"essay": [{"score": "0"}]}, {"mean_score": 30, "weight_earned_share": 30}),
    "on_paper": ({"essay": [{"submitted_at": ""}]}, {}),
    "waiting_for_a_paper_mark": ({"module": "paper", "essay": []}, QUIZ_ONLY),
    "did_the_practice": ({}, {"practice_done_share": 1}),
    "in_a_copied_course": ({"module": "copied"}, {}),
    # Scores
    "extra_credit": (
        {"quiz": [{"score": "12"}], "spring": [{"final_mark": "104"}]},
        {"mean_score": 100, "weight_earned_share": 100, "cumulative_gpa": 104},
    ),
    "not_marked": ({"essay": [{"score": "-1"}]}, QUIZ_ONLY),
    "not_marked_in_words": ({"essay": [{"score": "Needs grading"}]}, QUIZ_ONLY),
    "latest_counts": (
        {"quiz": [{}, {**RETRY, "score": "2"}]},
        {"mean_score": 50, "weight_earned_share": 50},
    ),
    "best_counts": ({"module": "best", "quiz": [{}, {**RETRY, "score": "2"}]}, {}),
    "best_was_marked_down": (
        {"module": "best", "quiz": [{"score": "9"}, {"marked_at": "2026-09-20 10:00:00"}]},
        {},
    ),
    "first_counts": ({"module": "first", "quiz": [{}, {**RETRY, "score": "10"}]}, {}),
    "resubmitted": ({"essay": [{"submitted_at": "2026-10-28 10:00:00"}]}, {}),
    "transferred": (
        {"spring": [{}, {"module_id": "x", "final_mark": "", "final_grade": "TR"}]},
        {},
    ),
    # Odd values are unknown, and never zero or missed
    "impossible_score": ({"essay": [{"score": "800"}]}, QUIZ_ONLY),
    "two_scores": ({"essay": [{}, {"score": "10"}]}, QUIZ_ONLY),
    "unreadable_time": ({"essay": [{**NOT_HANDED_IN, "submitted_at": "last Tuesday"}]}, QUIZ_ONLY),
    "impossible_mark": ({"spring": [{"final_mark": "700"}]}, NO_HISTORY),
    "two_marks": ({"spring": [{}, {"final_mark": "20"}]}, NO_HISTORY),
    "unknown_grade": ({"spring": [{"final_mark": "", "final_grade": "Q"}]}, NO_HISTORY),
    "left_before_joining": ({"autumn": [{"withdrawn_on": "2026-05-01"}]}, {}),
    # Repeats and ids
    "repeated": ({"autumn": [{}, {}], "essay": [{}, {}]}, {}),
    "shouted": (
        {
            "platform_id": "SHOUTED",
            "essay": [{"assessment_id": "LAW-ESSAY"}],
            "autumn": [{"term_id": "Autumn"}],
        },
        {},
    ),
    "merged": ({"platform_id": "1047", "spring": [{"student_id": "before_the_merger"}]}, {}),
    "twin": ({}, {}),
    "TWIN": ({"essay": []}, ESSAY_MISSED),
    "looked_in_once": (
        {"quiz": [], "essay": [], "visits": 1},
        {**NOTHING_DONE, "engagement_status": "no_contact"},
    ),
}
GONE = {
    "on_leave": {"autumn": [{"status": "leave", "withdrawn_on": "2026-09-20"}]},
    "on_undated_leave": {"autumn": [{"status": "Leave of absence"}]},
    "has_credit_for_it": {"autumn": [{"final_grade": "T"}]},
}


def untidy_registry():
    registry = Registry()
    registry.module("law")
    registry.module("paper", classmates=0)
    registry.student(
        "marked_first",
        module="paper",
        essay=[{"submitted_at": "", "marked_at": "2026-10-19 09:00:00"}],
    )
    registry.module("best", quiz=[{"counted_attempt": "Highest", "kind": "Weekly quiz"}])
    registry.module(
        "first", quiz=[{"counted_attempt": "first"}], essay=[{"kind": "Reflection"}] * 2
    )
    registry.module("copied", essay=[{"due_on": "2025-10-01"}])
    registry.module(
        "split", essay=[{"section_id": "a"}, {"section_id": "b", "assessment_id": "split-b"}]
    )
    for name, changes in {**{name: case[0] for name, case in CASES.items()}, **GONE}.items():
        registry.student(name, **changes)

    optional = {"module_id": "law", "term_id": "autumn", "kind": "quiz", "due_on": "2026-09-10"}
    registry.add("assessments", assessment_id="practice", weight="0", **optional)
    registry.add("assessments", assessment_id="survey", max_score="0", **optional)
    for name in ["did_the_practice", *(f"law-{number}" for number in range(12))]:
        for work, score in (("practice", "10"), ("survey", "0")):
            registry.add(
                "submissions",
                assessment_id=work,
                student_id=name,
                submitted_at="2026-09-12 10:00:00",
                score=score,
            )
    registry.add("student_aliases", alias_id="1047", student_id="before_the_merger")
    registry.add("student_aliases", alias_id="before_the_merger", student_id="merged")
    registry.add("students", student_id="PLAIN", campus="remote")
    registry.add("terms", term_id="Sandbox")
    registry.add("terms", **registry.rows["terms"][0])
    registry.add("activity", student_id="plain", occurred_at="2026-09-03")
    return registry


@pytest.fixture(scope="module")
def built(once):
    def build(folder):
        Warehouse(folder, untidy_registry().write(folder / "data")).build(*FEATURES)

    folder = once("untidy", build)
    return Warehouse(folder, {"source": "files", "data_dir": str(folder / "data")})


def at_mid_term(warehouse):
    rows = warehouse.query("from ews__features where term_id = 'autumn' and checkpoint = 'mid'")
    return rows.set_index("student_id").sort_index().drop(columns="actual_band")


@pytest.mark.parametrize("student", CASES)
def test_each_student_has_the_features_that_their_records_mean(built, student):
    expected = {**PLAIN, **CASES[student][1]}
    row = at_mid_term(built).loc[student]
    assert {name: None if pd.isna(row[name]) else row[name] for name in expected} == expected


def test_leave_and_transfer_credit_are_neither_scored_nor_labelled(built):
    assert not set(GONE) & set(at_mid_term(built).index)
    labelled = built.query("from ews__features where actual_band is not null")
    assert not {"took_leave", "closed_later_with_no_mark"} & set(labelled["student_id"])
    assert set(labelled["term_id"]) == {"spring"}


def test_a_student_with_two_values_of_an_attribute_is_in_both_groups(built):
    groups = built.query("from stg_ews__student_attributes where student_id = 'plain'")
    assert len(set(groups["group_value"])) == 2


def test_nothing_is_set_aside_in_silence(built):
    warnings = built.query("from ews__input_problems where severity = 'warning'")
    assert warnings["rows_affected"].tolist().count(2) == 2  # Both rows of each conflict.
    said = " ".join(warnings["example"])
    for name in (
        *("impossible_score", "two_scores", "last Tuesday", "impossible_mark", "two_marks"),
        *("unknown_grade", "left_before_joining", "copied-essay"),
    ):
        assert name in said
    assert len(warnings) == 8


def test_a_build_on_the_day_gives_what_a_later_one_gives_for_that_day(built, tmp_path):
    on_the_day = Warehouse(tmp_path, built.settings)
    on_the_day.build(*FEATURES, as_of_date="2026-10-21")
    pd.testing.assert_frame_equal(at_mid_term(on_the_day), at_mid_term(built))


def test_erasing_a_student_erases_their_aliases_too(built, tmp_path):
    warehouse = built.copy(tmp_path)
    assert (
        warehouse.dbt("run-operation", "ews_erase_student", "--args", "{student_id: merged}").code
        == 0
    )
    for table in (
        "files_ews__submissions",
        "files_ews__enrolments",
        "files_ews__student_aliases",
        "stg_ews__activity",
        "stg_ews__ids",
    ):
        assert not {"merged", "1047", "before_the_merger"} & set(warehouse.table(table).stack())


def test_a_fault_throughout_one_module_is_an_error_though_it_is_rare_in_the_input(tmp_path):
    registry = Registry()
    for number in range(25):
        registry.module(f"m{number}")
    for number in range(10):
        faults = {
            "essay": [{"score": "800"}],
            "quiz": [],
            "spring": [{"module_id": "lab", "final_mark": "12/20"}],
        }
        registry.student(f"s{number}", module="odd", autumn=[{"status": "maybe"}], **faults)
    registry.module("odd", classmates=0)
    warehouse = Warehouse(tmp_path, registry.write(tmp_path / "data"))

    run = warehouse.dbt("build", *FEATURES)

    assert run.code == 1
    errors = warehouse.query("from ews__input_problems where severity = 'error'")
    assert dict(zip(errors["column_name"], errors["rows_affected"], strict=True)) == {
        "score": 10,
        "final_mark": 10,
        "status": 10,
    }
