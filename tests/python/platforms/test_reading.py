"""The platforms' files, as their tools and people save them."""

import duckdb
import pandas as pd
import pytest

from early_warning.files.platforms import read_log, read_tables
from support.platforms.canvas import write_dap

HEADER = "Time,User full name,Affected user,Event context,Component,Event name,Description"
HEADER += ",Origin,IP address"


@pytest.fixture
def read(tmp_path):
    def read(platform, select, *, log=False, **settings):
        settings |= {"platform": platform, "data_dir": str(tmp_path)}
        query = (read_log if log else read_tables)(settings)
        with duckdb.connect() as connection, query.sql_on(connection) as sql:
            return connection.sql(f"with rows as ({sql}) {select} order by all").fetchall()

    return read


@pytest.fixture
def save(tmp_path):
    def save(name, *lines):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text("\n".join([*lines, ""]))

    return save


def of(table, columns):
    return f"select {columns} from rows where table_name = '{table}' and found_columns is null"


PROBLEMS = "select read_problem from rows where read_problem is not null"


def test_a_moodle_table_is_not_taken_for_a_part_of_one_with_a_shorter_name(read, save):
    save("moodle/user.csv", "id,email,idnumber", "5,a@example.invalid,007", "6,b@example.invalid,")
    save("moodle/user_enrolments.tsv", "enrolid\tuserid\ttimeend", "1\t5\tNULL", "1\t6\t\\N")
    assert read("moodle", of("user", "id, idnumber")) == [(5, "007"), (6, None)]
    assert read("moodle", of("user_enrolments", "userid, timeend")) == [(5, None), (6, None)]
    assert read("moodle", PROBLEMS) == []


def test_a_cell_that_cannot_be_read_is_named(read, save):
    save("moodle/mdl_assign.csv", "id,course,duedate", "1,2,0", "2,2,Friday", "3,2")
    assert read("moodle", PROBLEMS) == [
        ("mdl_assign.csv has a row of the wrong width.",),
        ("mdl_assign.csv: duedate is 'Friday'.",),
    ]


def test_two_exports_of_one_table_are_refused(read, save):
    for name in ("mdl_course.csv", "mdl_course.tsv"):
        save(f"moodle/{name}", "id", "1")
    assert read("moodle", PROBLEMS) == [
        ("mdl_course.csv and mdl_course.tsv may hold the same rows.",)
    ]


@pytest.mark.parametrize("form", ["json", "csv", "tsv", "parquet"])
def test_canvass_incrementals_change_and_delete_rows_in_the_order_of_their_times(
    read, tmp_path, form
):
    def job(name, day, action, **rows):
        frame = pd.DataFrame(
            {"id": map(int, (key[1:] for key in rows)), "course_code": rows.values()}
        )
        at = f"2026-10-0{day}T00:00:00Z"
        write_dap(tmp_path / "canvas/courses" / name, frame, form=form, at=at, action=action)

    job("job_c", 1, None, c1="old", c2="gone", c3="back", c4='a "kept", one')
    job("job_b", 2, "D", c2=None, c3=None)
    job("job_a", 3, "U", c1="new", c3="back again")
    assert read("canvas", of("courses", "id, course_code")) == [
        *((1, "new"), (3, "back again"), (4, 'a "kept", one'))
    ]


def test_a_job_folder_is_known_by_its_columns_or_else_refused(read, tmp_path):
    logins = pd.DataFrame({"id": [1], "user_id": [5], "sis_user_id": ["007"]})
    write_dap(tmp_path / "canvas/downloads/job_1", logins, form="json")
    write_dap(tmp_path / "canvas/submission_versions/job_2", logins, form="json")
    assert read("canvas", "select distinct table_name from rows") == [("pseudonyms",)]
    write_dap(tmp_path / "canvas/downloads/job_3", logins, form="json", action="D")
    assert read("canvas", PROBLEMS) == [("Nothing says which table is in canvas/downloads/job_3.",)]


def test_a_download_that_was_cut_short_is_an_error(read, tmp_path):
    frame = pd.DataFrame({"id": range(5000), "course_code": "law"})
    write_dap(tmp_path / "canvas/courses", frame, form="json")
    [path] = (tmp_path / "canvas/courses").iterdir()
    path.write_bytes(path.read_bytes()[:4000])
    [(problem,)] = read("canvas", PROBLEMS)
    assert "cannot be read" in problem


def test_the_actor_is_the_first_id_however_it_is_quoted(read, save):
    descriptions = {
        "The user with id '4' viewed the profile for the user with id '9'.": ("4", "other"),
        "The user with id &#039;5&#039; viewed the &#039;page&#039; activity.": ("5", "resource"),
        "User with id 6 took attendance for the student with id 9": ("6", "other"),
        "User viewed their submission inbox at course: 567": (None, "other"),
    }
    save(
        "moodle_logs/LAW 1.0.csv",
        HEADER,
        *(f'"13/10/26, 09:05",-,-,-,-,-,{d},web,-' for d in descriptions),
    )
    assert read("moodle_logs", "select user_id, kind from rows", log=True) == [
        *descriptions.values()
    ]
    assert read("moodle_logs", "select distinct course_id from rows", log=True) == [("LAW 1.0",)]


def test_a_translated_download_is_read_by_position_and_shows_who_was_logged_in_as(read, save):
    row = "\"13/10/26, 09:05:30\",{},-,-,-,-,The user with id '4' viewed the course.,web,-"
    header = "Zeit,Name,Betroffene Person,Kontext,Komponente,Ereignis,Beschreibung,Herkunft,IP"
    save("moodle_logs/law.csv", header, row.format("Eva Lang"), row.format("Max Roth als Eva Lang"))
    assert read("moodle_logs", "select occurred_at::text, is_acting_as from rows", log=True) == [
        *(("2026-10-13 09:05:30", False), ("2026-10-13 09:05:30", True))
    ]


def test_dates_that_could_be_either_way_round_need_the_setting(read, save):
    save(
        "moodle_logs/law.csv",
        HEADER,
        "\"2/10/26, 09:05\",-,-,-,-,-,The user with id '4' left,web,-",
    )
    [(problem,)] = read("moodle_logs", PROBLEMS)
    assert "whether the day or the month comes first" in problem
    days = "select occurred_at::date::text from rows"
    assert read("moodle_logs", days, log=True, date_order="month_first") == [("2026-02-10",)]
