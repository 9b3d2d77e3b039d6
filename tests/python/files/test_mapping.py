"""`ews_columns`, and the warning that suggests it."""

from datetime import date, datetime

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
import yaml

IDS = "student_id,module_id,term_id"


def column(rows, name):
    assert [row["read_problem"] for row in rows] == [None] * len(rows)
    return [row[name] for row in rows]


@pytest.mark.parametrize("is_large", [False, True])
def test_headers_are_renamed_joined_and_replaced_by_constants(folder, is_large, request):
    if is_large:
        request.getfixturevalue("large")
    folder.save(
        "enrolments.csv", "Matric No.,Year,Season,Prefix,No,Suffix\n7,2026,Fall,BIO,010,NULL\n"
    )
    mapping = {
        "student_id": "matric no",
        "term_id": ["Year", "Season"],
        "module_id": ["Prefix", "No", "Suffix"],
        "programme_id": {"value": " O'Neill {{ x }}"},
        "credits": {"value": 7.5},
        "enrolled_on": {"value": "2026-08-01"},
        "withdrawn_on": {"value": ""},
    }
    [row] = folder.read("enrolments", columns={"enrolments": mapping})
    expected = ["7", "2026 Fall", "BIO 010", "O'Neill {{ x }}", 7.5, date(2026, 8, 1), None]
    assert [row[name] for name in [*mapping, "read_problem"]] == [*expected, None]


def test_stored_types_are_joined_as_text_and_a_date_joins_its_time(folder):
    cells = {"student_id": 1, "module_id": "M", "year": 2026.0, "half": 1}
    cells |= {"day": date(2026, 1, 31), "time": " 2:30 pm"}
    pq.write_table(pa.Table.from_pylist([cells]), folder.path / "activity.parquet")
    mapping = {"term_id": ["year", "half"], "occurred_at": ["day", "time"]}
    [row] = folder.read("activity", columns={"activity": mapping})
    assert (row["term_id"], row["occurred_at"]) == ("2026 1", datetime(2026, 1, 31, 14, 30))


def test_one_column_holds_grade_points_and_letters(folder):
    results = ["3,7", "0", "W", "A-", "2:1", "", "N/A"]
    lines = [f"{IDS};Grade".replace(",", ";"), *(f"1;M;T;{result}" for result in results)]
    folder.save("enrolments.csv", "\n".join(lines))
    mapping = {"final_mark": "Grade", "final_grade": "grade"}
    rows = folder.read("enrolments", columns={"enrolments": mapping})
    assert column(rows, "final_mark") == [3.7, 0, None, None, None, None, None]
    assert column(rows, "final_grade") == [None, None, "W", "A-", "2:1", None, None]


def test_stored_numbers_alone_are_marks_and_not_grades(folder):
    cells = dict.fromkeys(IDS.split(","), "x") | {"Grade": 3.5}
    pq.write_table(pa.Table.from_pylist([cells]), folder.path / "enrolments.parquet")
    mapping = {"final_mark": "Grade", "final_grade": "Grade"}
    [row] = folder.read("enrolments", columns={"enrolments": mapping})
    assert (row["final_mark"], row["final_grade"]) == (3.5, None)


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        ("withdrawn_on", "Withdrawal Date"),
        ("withdrawn_on", "withdrawn_at"),
        ("withdrawn_on", "DateWithdrawn"),
        ("enrolled_on", "Enrollment date"),
        ("programme_id", "Program: #1"),
        ("credits", "CREDIT_HOURS"),
        ("final_grade", "Grade"),
        ("student_id", "Student Number"),
    ],
)
def test_a_near_name_gets_a_mapping_that_works(folder, ours, theirs):
    names = [name for name in IDS.split(",") if name != ours]
    folder.save("enrolments.csv", f"{','.join([*names, theirs])}\n{'x,' * len(names)}\n")
    [row] = folder.read("enrolments")
    columns = yaml.safe_load(row["read_problem_hint"].partition(" set ")[2])["ews_columns"]
    assert columns == {"enrolments": {ours: theirs}}

    [row] = folder.read("enrolments", columns=columns)
    assert (row[ours], row["read_problem"], "read_problem_hint" in row) == (None, None, False)


def test_other_unread_columns_get_no_warning(folder):
    others = "Student Name,Grade Date,Room,Withdrawal Date,credits,Credits Earned"
    folder.save("enrolments.csv", f"{IDS},{others}\n1,M,T,,,,,,\n")
    [row] = folder.read("enrolments", columns={"enrolments": {"withdrawn_on": {"value": ""}}})
    assert "read_problem_hint" not in row
