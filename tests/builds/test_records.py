"""Records as institutions keep them. One small registry holds every case, a student for each."""

import pandas as pd
import pytest

from support.warehouse import Warehouse

TERMS = """term_id,starts_on,ends_on
autumn,2025-09-01,2025-12-10
year,2025-09-01,2026-05-29
spring,2026-01-12,2026-04-22
summer,2026-06-01,2026-07-01
now,2026-09-01,2026-12-10
"""
HEADER = (
    "student_id,module_id,term_id,programme_id,enrolled_on,withdrawn_on,"
    "final_mark,final_grade,result_known_on\n"
)
# Marks are out of 20, with cut-offs at 10 and 14.
ENROLMENTS = """\
under,M,autumn,,,,9.9,,
pass_mark,M,autumn,,,,10,,
top,M,autumn,,,,14,,
top,N,now,,,,,,
letter_a,M,autumn,,,,,a-,
letter_d,M,autumn,,,,,D,
own_grade,M,autumn,,,,,2:1,
own_grade,N,now,,,,,,
overruled,M,autumn,,,,,C,
passed,M,autumn,,,,,P,
passed,N,now,,,,,,
not_passed,M,autumn,,,,,NP,
incomplete,M,autumn,,,,,I,
incomplete_zero,M,autumn,,,,0,I,
incomplete_zero,N,now,,,,,,
completed,M,autumn,,,,,I,2025-12-20
completed,M,autumn,,,,,B,2026-02-01
auditor,M,autumn,,,,,AU,
no_result,M,autumn,,,,,,
graded_w,M,autumn,,,,,W,
at_odds,M,autumn,,,,8,Pass,
sections,M,autumn,,,,12,,
sections,M,autumn,,,,12,,
moved,M,autumn,,2025-08-01,,,,
moved,M,autumn,,2025-09-05,,15,,
dropped,M,autumn,,,2025-09-14,,,
withdrew,M,autumn,,,2025-09-15,3,,
returned,M,autumn,,2025-08-01,2025-09-20,,,
returned,M,autumn,,2025-10-01,,15,,
resit,M,spring,,,,6,,2026-05-01
resit,M,spring,,,,10,,2026-09-10
resit,N,now,,,,,,
appeal,M,spring,,,,6,,2026-05-01
appeal,M,spring,,,,15,,2026-11-02
switcher,M,autumn,law,,,16,,
switcher,N,now,history,,,,,
long,Y,year,,,,16,,
long,M,spring,,,,12,,
long,S,summer,,,,8,,
long,N,now,,,,,,
"""
PLATFORM = {
    "assessments": """assessment_id,module_id,term_id,kind,due_on
essay,N,now,assignment,2026-09-20
""",
    "submissions": """assessment_id,student_id,submitted_at,marked_at,score
essay,top,2026-09-19,2026-09-25,40
essay,top,2026-09-19,2026-10-25,70
essay,resit,2026-09-19,2026-09-25,30
essay,resit,2026-10-01,2026-10-05,55
essay,tutor,2026-09-01,2026-09-01,100
""",
    "activity": """student_id,module_id,term_id,occurred_at,events
top,N,now,2026-09-10,9
long,N,now,2026-09-10,1
tutor,N,now,2026-09-10,500
test_account,N,now,2026-09-11,500
""",
}


def registry(folder, **files):
    for name, text in {"terms": TERMS, **files}.items():
        (folder / f"{name}.csv").write_text(text)
    settings = {"source": "files", "data_dir": str(folder), "as_of_date": "2026-11-02"}
    return Warehouse(folder, settings)


def problems(warehouse, severity):
    rows = warehouse.query(f"select * from ews__input_problems where severity = '{severity}'")
    return dict(zip(rows["example"], rows["rows_affected"], strict=True))


@pytest.fixture(scope="module")
def built(once):
    def build(folder):
        grades = "grade,outcome,mark\n2:1,middle,13\nC,at_risk,9\n"
        registry(folder, enrolments=HEADER + ENROLMENTS, grades=grades, **PLATFORM).build(
            *("--select", "+ews__features", "--indirect-selection", "cautious"),
            max_mark=20,
            band_cutoffs=[10, 14],
            checkpoints={"start": 0, "mid": "50%", "week_6": 42},
        )

    return Warehouse(once("records", build))


@pytest.fixture(scope="module")
def features(built):
    table = built.table("ews__features")
    return table.set_index(["student_id", "term_id", "checkpoint"]).sort_index()


@pytest.mark.parametrize(
    ("student", "band"),
    {
        "under": "at_risk",
        "pass_mark": "middle",
        "top": "high",
        "letter_a": "high",
        "letter_d": "at_risk",
        "own_grade": "middle",
        "overruled": "at_risk",
        "passed": "middle",
        "not_passed": "at_risk",
        "incomplete": None,
        "incomplete_zero": None,
        "completed": "middle",
        "auditor": None,
        "no_result": None,
        "graded_w": "at_risk",
        "at_odds": "at_risk",
        "sections": "middle",
        "moved": "high",
        "dropped": None,
        "withdrew": "at_risk",
        "returned": "high",
    }.items(),
)
def test_each_way_of_recording_a_result_gives_its_band(features, student, band):
    actual = features.loc[(student, "autumn", "start"), "actual_band"]
    assert pd.isna(actual) if band is None else actual == band


def test_every_enrolment_is_there_once(features):
    given = {tuple(line.split(",")[0:3:2]) for line in ENROLMENTS.splitlines()}
    assert sorted(features.xs("start", level="checkpoint").index) == sorted(given)


def test_averages_are_out_of_100_and_leave_out_grades_with_no_mark(features):
    now = features.xs(("now", "start"), level=["term_id", "checkpoint"])
    assert now.loc[["top", "own_grade"], "cumulative_gpa"].tolist() == [70, 65]
    assert now.loc[["passed", "incomplete_zero"], "cumulative_gpa"].isna().all()
    assert now.loc[["passed", "incomplete_zero"], "prior_passes"].tolist() == [1, 0]
    assert now.loc["incomplete_zero", "prior_fails"] == 0


def test_a_student_who_returns_is_scored_again_and_one_who_left_is_not(features):
    at_mid = features.xs(("autumn", "mid"), level=["term_id", "checkpoint"]).index
    assert "returned" in at_mid
    assert "withdrew" not in at_mid


def test_a_resit_counts_only_from_when_it_was_known(features):
    now = features.loc[("resit", "now")]
    assert now.loc["start", ["cumulative_gpa", "prior_fails"]].tolist() == [30, 1]
    assert now.loc["mid", ["cumulative_gpa", "prior_fails"]].tolist() == [50, 0]
    assert features.loc[("resit", "spring", "start"), "actual_band"] == "middle"
    assert features.loc[("appeal", "spring", "start"), "actual_band"] == "at_risk"


def test_coursework_counts_as_it_was_marked_at_the_checkpoint(features):
    assert features.loc[("top", "now", "mid"), "mean_score"] == 40
    assert features.loc[("resit", "now", "mid"), "mean_score"] == 55


def test_history_follows_a_change_of_programme(features):
    assert features.loc[("switcher", "autumn", "start"), "programme_id"] == "law"
    now = features.loc[("switcher", "now", "start")]
    assert now[["programme_id", "cumulative_gpa"]].tolist() == ["history", 80]


def test_summer_and_year_long_terms_have_their_own_middles(features):
    student = features.loc["long"]
    assert student.loc[("summer", "mid"), "cutoff_date"] == pd.Timestamp("2026-06-16")
    assert student.loc[("year", "mid"), "cutoff_date"] == pd.Timestamp("2026-01-14")
    assert ("summer", "week_6") not in student.index


def test_a_year_long_result_is_not_history_until_it_is_out(features):
    averages = features.loc["long", "cumulative_gpa"]
    assert pd.isna(averages["spring", "mid"])
    assert averages["summer", "start"] == 60
    assert averages["summer", "mid"] == 70
    assert averages["now", "start"] == 60


def test_staff_in_the_logs_are_nobodys_peers(features):
    percentiles = features.xs(("now", "mid"), level=["term_id", "checkpoint"])[
        "activity_percentile"
    ]
    assert percentiles["top"] == pytest.approx(1 - 0.5 / percentiles.count(), abs=1e-4)


def test_terms_before_the_platform_are_unobserved_and_not_inactive(features):
    earlier = features.drop("now", level="term_id")
    assert set(earlier["engagement_status"]) == {"not_observed"}
    assert earlier[["activity_percentile", "missed_share"]].isna().all(axis=None)


def test_whatever_is_left_out_or_reinterpreted_is_said(built):
    assert problems(built, "error") == {}
    assert problems(built, "warning") == {
        "Student at_odds in M, term autumn: the mark 8 and the grade pass disagree about risk,"
        " and the mark counts.": 1,
        "Student tutor, assessment essay has no enrolment in that module, and is left out.": 1,
        "User test_account in N, term now has no such enrolment, and is left out.": 2,
    }
    notes = " ".join(problems(built, "note"))
    assert "sections in M, term autumn has identical duplicate rows, which count once" in notes
    assert "graded_w in M, term autumn has a withdrawal grade but no withdrawn_on" in notes
    assert "Term summer ends before one of ews_checkpoints" in notes


def test_many_records_that_cannot_be_read_one_way_are_all_refused_at_once(tmp_path):
    rows = """\
fine,M,autumn,,,,70,,
sections,M,autumn,,,,70,,
sections,M,autumn,,,,55,,
scale,M,autumn,,,,140,,
first,M,autumn,,,,,1st,
third,M,autumn,,,,,3rd,
lost,M,winter,,,,70,,
backwards,M,autumn,,2025-10-01,2025-09-20,,,
"""
    warehouse = registry(
        tmp_path, enrolments=HEADER + "".join(rows.replace(",M,", f",M{n},") for n in range(10))
    )
    run = warehouse.dbt("build", "--select", "+int_ews__scoring_points")

    assert run.code == 1
    expected = {
        "Student sections in M0, term autumn has conflicting duplicate rows.",
        "Student scale in M0, term autumn: final_mark is 140.",
        "Student first in M0, term autumn: final_grade is the unknown grade 1st."
        " All of the unknown words: 1st 3rd.",
        "Student lost in M0, term winter: this is an unknown term.",
        "Student backwards in M0, term autumn: withdrawn_on 2025-09-20 is before enrolled_on"
        " 2025-10-01.",
    }
    assert set(problems(warehouse, "error")) == expected
    assert all(message in run.output for message in expected)


def test_inputs_over_the_limits_are_refused_before_any_work_on_them(tmp_path):
    terms = TERMS + "".join(f"t{number},2020-01-01,2020-06-01\n" for number in range(4996))
    students = ",".join(["student_id", *(f"column_{number}" for number in range(100))]) + "\n"
    warehouse = registry(tmp_path, terms=terms, students=students)
    run = warehouse.dbt("build", "--select", "+stg_ews__terms", "+stg_ews__student_attributes")

    assert run.code == 1
    assert "terms has 5001 rows, over the limit of 5000." in run.output
    assert "students has 101 columns, over the limit of 100." in run.output
