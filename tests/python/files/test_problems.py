import gzip
import json

import duckdb
import openpyxl
import pytest

from early_warning.files import fingerprints, read_input
from early_warning.warehouse.duckdb import store

HEADER = "student_id,module_id,term_id,final_mark\n"
CLEAN = HEADER + "1,M,T,50\n2,M,T,60\n"
EVENTS = "student_id,module_id,term_id,occurred_at\n"


@pytest.mark.parametrize(
    ("name", "content", "expected"),
    [
        ("enrollments.csv", CLEAN, "If that is enrollments.csv, rename it."),
        ("enrolments.csv", "", "enrolments.csv is empty."),
        ("enrolments.csv", "student_id,module_id\n1,M\n", "has no column term_id."),
        ("enrolments.csv", HEADER[:-1] + ",Final Mark\n", "more than one column the name final"),
        ("enrolments.csv", CLEAN + "3,M\n", "line 4: the row '3, M' has too many or few"),
        ("enrolments.csv", CLEAN + "3,M,T,59,6\n", "line 4: the row '3, M, T' has"),
        ("enrolments.csv", CLEAN + "3,M,1,T,\n", "line 4: the row '3, M, 1' has"),
        ("enrolments.csv", CLEAN + '3,"M,T,5\n4,M,T,5\n', "line 4: a cell is badly quoted"),
        ("enrolments.csv", CLEAN + '3,M,T,"5\n4,M,T,5\n', "line 4: a cell is badly quoted"),
        ("enrolments.csv", CLEAN + '3,"M"N,T,5\n', "line 4: a cell is badly quoted"),
        ("enrolments.csv", "Title\n\n" + CLEAN + "3,M,T,abc\n", "line 6: final_mark is 'abc'."),
        ("enrolments.csv", CLEAN + '\n3,"M\nN",T,5\n4,M,T,x\n', "line 7: final_mark is 'x'."),
        ("enrolments.csv", CLEAN + "1.23457E+11,M,T,5\n", "A spreadsheet has rounded this id."),
        ("enrolments.csv", bytes(range(256)), "is not text in a known encoding."),
        ("enrolments.csv.gz", gzip.compress(CLEAN.encode(), mtime=0)[:-9], "cannot be read"),
        ("enrolments.parquet", CLEAN, "enrolments.parquet cannot be read"),
        ("enrolments.xlsx", CLEAN, "enrolments.xlsx cannot be read"),
        ("enrolments.xls", CLEAN, "Save it as CSV or xlsx."),
    ],
)
def test_a_bad_file_gives_one_message(folder, name, content, expected):
    folder.save(name, content)
    [message] = folder.problems("enrolments")
    assert expected in message


@pytest.mark.parametrize(
    ("settings", "expected"),
    [
        ({"data_dir": None}, "ews_data_dir is not set."),
        ({"data_dir": "no such folder"}, "There is no folder"),
        ({"columns": {"enrolments": {"Mark": "final_mark"}}}, "ews_columns names Mark"),
        ({"columns": {"enrolments": {"credits": "ECTS"}}}, "has no column ECTS."),
        ({"columns": {"enrolments": {"term_id": ["term_id", "Year"]}}}, "has no column Year."),
        ({"columns": {"enrolments": {"credits": {"const": 3}}}}, "a constant such as {value: 3}"),
        ({"columns": {"enrolments": {"credits": []}}}, "gives [] for credits in enrolments"),
    ],
)
def test_a_bad_setting_gives_one_message(folder, settings, expected):
    folder.save("enrolments.csv", CLEAN)
    [message] = folder.problems("enrolments", **settings)
    assert expected in message


def test_a_ragged_row_keeps_only_its_ids(folder):
    folder.save("enrolments.csv", CLEAN + "3,M,T,59,6\n")
    rows = folder.read("enrolments")
    assert [(row["student_id"], row["final_mark"]) for row in rows[1:]] == [("2", 60), ("3", None)]


def test_a_ragged_row_is_quoted_without_its_free_text(folder):
    folder.save("students.csv", "student_id,notes\n1,\n2,\n3,Bereaved, and homeless\n")
    [message] = folder.problems("students")
    assert message.startswith("students.csv, line 4: the row '3' has too many or few cells.")


def test_an_optional_input_may_be_absent(folder):
    assert folder.read("submissions") == []


def test_grades_come_from_the_current_folder_by_default(folder, monkeypatch):
    folder.save("grades.csv", "grade,outcome\nA,high\n")
    monkeypatch.chdir(folder.path)
    assert [row["grade"] for row in folder.read("grades", data_dir=None)] == ["A"]


@pytest.mark.parametrize(
    "names",
    [
        ("enrolments.csv", "enrolments (1).csv"),
        ("enrolments.csv", "Copy of enrolments.csv"),
        ("enrolments.csv", "enrolments.xlsx"),
        ("enrolments.csv", "enrolments/2025.csv"),
        ("enrolments_1.csv", "enrolments_1.csv.gz"),
        ("enrolments_1.csv", "enrolments_1 - Copy.csv"),
    ],
)
def test_a_possible_copy_is_refused(folder, names):
    for index, name in enumerate(names):
        folder.save(name, CLEAN + "\n" * index)
    [message] = folder.problems("enrolments")
    assert all(name in message for name in names)


def test_identical_parts_are_refused_unless_empty(folder):
    for index, content in enumerate([HEADER, HEADER, CLEAN, CLEAN]):
        folder.save(f"enrolments_{index}.csv", content)
    [message] = folder.problems("enrolments")
    assert message.startswith("enrolments_2.csv and enrolments_3.csv may hold the same rows.")


def test_lock_files_and_markers_are_not_data(folder):
    for name in ["1.csv", "~$1.xlsx", "._1.csv", "_SUCCESS"]:
        folder.save(f"enrolments/{name}", CLEAN)
    assert [row["student_id"] for row in folder.read("enrolments")] == ["1", "2"]


@pytest.mark.parametrize(
    "limit",
    ["formats.MAX_FILE_BYTES", "discovery.MAX_FILES", "headers.MAX_COLUMNS", "grid.MAX_HELD_BYTES"],
)
def test_limits(folder, monkeypatch, limit):
    workbook = openpyxl.Workbook()
    workbook.active.append(HEADER.split(","))
    workbook.save(folder.path / "enrolments.xlsx")
    assert folder.problems("enrolments") == []
    monkeypatch.setattr(f"early_warning.files.{limit}", 0)
    [message] = folder.problems("enrolments")
    assert "over the limit of 0." in message


@pytest.mark.parametrize(
    ("last", "expected"),
    [
        ("1.2E+11,M,T,5", "rounded this id"),
        ("3,M,T,x", ": final_mark is 'x'."),
        ("3,M", "few cells."),
        ("3,M,T,59,6", "few cells."),
    ],
)
def test_a_large_file_still_reports_its_last_row(folder, large, last, expected):
    folder.save("enrolments.csv", CLEAN + last)
    [message] = folder.problems("enrolments")
    assert expected in message


@pytest.mark.parametrize(("module", "encoding"), [("é", "cp1252"), ("a\nb", "utf-8")])
def test_a_late_accent_or_line_break_is_read(folder, large, module, encoding):
    content = HEADER + "1,M,T,50\n" * 120_000 + f'3,"{module}",T,5\n'
    folder.save("enrolments.csv", content.encode(encoding))
    assert folder.read("enrolments")[-1]["module_id"] == module


def test_a_join_holds_the_other_side_in_memory_and_not_a_large_file(folder, large):
    folder.save("activity.csv", EVENTS + "1,M,T,2025-01-01\n" * 100_000)
    with duckdb.connect() as connection:
        connection.execute("create table ids as select range::text as student_id from range(5000)")
        events = read_input("activity", folder.settings()).sql
        join = f"select term_id from ids inner join ({events}) using (student_id)"
        join += " where occurred_at < '2026-01-01' and read_problem is null"
        [(_, plan)] = connection.execute(f"explain (format json) {join}").fetchall()
    [node] = json.loads(plan)
    while node["name"] != "HASH_JOIN":
        [node] = node["children"]
    streamed, _held = node["children"]
    assert "READ_CSV" in str(streamed)


def test_only_changed_activity_files_are_read_again(folder):
    for day in (1, 2):
        folder.save(f"activity_{day}.csv", f"{EVENTS}{day},M,T,2025-01-0{day}\n")
    before = fingerprints("activity", folder.settings())
    assert [row["source_file"] for row in folder.read("activity")] == before
    assert folder.read("activity", skip=before) == []
    assert len(folder.read("activity", skip=before, time_zone="Asia/Tokyo")) == 2

    folder.save("activity_2.csv", f"{EVENTS}33,M,T,2025-01-02\n")
    assert [row["student_id"] for row in folder.read("activity", skip=before)] == ["33"]


def test_a_large_file_with_an_open_quotation_mark_loses_no_rows_in_silence(folder, large):
    folder.save("enrolments.csv", HEADER[:-1] + ',notes\n1,M,T,5,"see\n2,M,T,5,\n')
    [message] = folder.problems("enrolments")
    assert "line 2: a cell is badly quoted" in message


def test_a_log_is_a_view_only_while_it_is_read_in_place(folder, large):
    with duckdb.connect() as connection:
        for encoding, kind in [("utf-8", "VIEW"), ("utf-16", "BASE TABLE")]:
            folder.save("activity.csv", f"{EVENTS}1,M,T,2025-01-01\n".encode(encoding))
            store(connection, read_input("activity", folder.settings()), name="log", as_view=True)
            stored = connection.sql("select table_name, table_type from information_schema.tables")
            assert stored.fetchall() == [("log", kind)]
            assert connection.sql("select student_id from log").fetchall() == [("1",)]


def test_reading_writes_no_file(folder, tmp_path, monkeypatch):
    for variable in ("HOME", "XDG_CACHE_HOME"):
        monkeypatch.setenv(variable, str(tmp_path))
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    monkeypatch.chdir(tmp_path)
    folder.save("enrolments_1.csv", CLEAN.encode("utf-16"))
    workbook = openpyxl.Workbook()
    for line in CLEAN.splitlines():
        workbook.active.append(line.split(","))
    workbook.save(folder.path / "enrolments_2.xlsx")
    before = set(tmp_path.rglob("*"))
    assert len(folder.read("enrolments")) == 4
    assert set(tmp_path.rglob("*")) == before
