"""The OULAD source, on a few made-up rows in the publisher's layout. vle.csv is left out."""

from datetime import date, datetime

import duckdb
import pytest

from support.warehouse import Warehouse

KEY = "code_module,code_presentation"
FILES = {
    "courses": [f"{KEY},module_presentation_length", "A,2013J,240", "B,2013J,268", "A,2014B,234"],
    "assessments": [
        f"{KEY},id_assessment,assessment_type,date,weight",
        "A,2014B,1,TMA,19,10",
        "A,2014B,2,CMA,30,0",
        "A,2014B,3,Exam,?,100",
    ],
    "studentInfo": [
        f"{KEY},id_student,gender,region,highest_education,imd_band,age_band,"
        "num_of_prev_attempts,studied_credits,disability,final_result",
        "A,2014B,7,F,Wales,No Formal quals,10-20,35-55,1,60,N,Pass",
        "A,2013J,7,F,Wales,No Formal quals,10-20,0-35,0,60,N,Withdrawn",
        "B,2013J,8,M,Wales,HE Qualification,?,0-35,0,90,Y,Withdrawn",
    ],
    "studentRegistration": [
        f"{KEY},id_student,date_registration,date_unregistration",
        "A,2014B,7,-1,?",
        "A,2013J,7,-30,20",
        "B,2013J,8,?,?",
    ],
    "studentAssessment": [
        "id_assessment,id_student,date_submitted,is_banked,score",
        "1,7,-1,1,70",
        "2,7,27,0,?",
    ],
    "studentVle": [f"{KEY},id_student,id_site,date,sum_click", *["A,2014B,7,5,-2,4"] * 2],
}


@pytest.fixture(scope="module")
def select(tmp_path_factory):
    folder = tmp_path_factory.mktemp("oulad")
    for name, lines in FILES.items():
        (folder / f"{name}.csv").write_text("\n".join(lines))
    warehouse = Warehouse(folder, {"source": "oulad", "data_dir": folder})
    warehouse.build("--select", "+path:models/sources/oulad", "--indirect-selection", "empty")
    with duckdb.connect(warehouse.database, read_only=True) as connection:
        yield lambda name, columns: connection.execute(
            f"select {columns} from main_ews_internal.oulad_ews__{name} order by all"
        ).fetchall()


def test_a_term_ends_with_its_longest_module(select):
    assert select("terms", "term_id, starts_on, ends_on") == [
        ("2013J", date(2013, 10, 1), date(2014, 6, 26)),
        ("2014B", date(2014, 2, 1), date(2014, 9, 23)),
    ]


def test_a_result_is_known_when_its_own_module_ends(select):
    assert select("enrolments", "result_known_on, final_grade, enrolled_on, withdrawn_on") == [
        (date(2014, 5, 29), "Withdrawn", date(2013, 9, 1), date(2013, 10, 21)),
        (date(2014, 6, 26), "Withdrawn", None, None),
        (date(2014, 9, 23), "Pass", date(2014, 1, 31), None),
    ]


def test_a_student_is_described_as_in_their_earliest_term(select):
    assert select("students", "student_id, age_band, imd_band, highest_education") == [
        ("7", "0-35", "0-20%", "below A level"),
        ("8", "0-35", None, "higher"),
    ]


def test_assessments_take_our_kinds(select):
    assert select("assessments", "assessment_id, kind, due_on") == [
        ("1", "assignment", date(2014, 2, 20)),
        ("2", "quiz", date(2014, 3, 3)),
        ("3", "exam", None),
    ]


def test_only_a_banked_score_is_marked_at_once(select):
    assert select("submissions", "submitted_at, marked_at, score") == [
        (datetime(2014, 1, 31), datetime(2014, 1, 31), 70),
        (datetime(2014, 2, 28), None, None),
    ]


def test_repeated_clicks_are_kept_and_a_missing_file_is_named(select):
    assert select("activity", "occurred_at, events, left(read_problem, 20)") == [
        *[(datetime(2014, 1, 30), 4, None)] * 2,
        (None, None, "There is no vle file"),
    ]
