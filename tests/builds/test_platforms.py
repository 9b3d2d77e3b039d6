"""The simulated college has the same features from each platform's files as from plain inputs."""

import shutil
from itertools import cycle

import pandas as pd

from support.data import SHARED, needs_real_data
from support.platforms import canvas, moodle
from support.platforms.college import (
    FEATURES,
    SETTINGS,
    assert_same_features,
    college,
    plain_inputs,
    registry,
    write_csv,
)
from support.warehouse import Warehouse

PROBLEMS = ["--select", "+int_ews__platform_problems", "+stg_ews__activity"]


def with_platform(folder, platform, inputs, **settings):
    write_csv(folder / "data", inputs)
    given = {"source": "files", "data_dir": str(folder / "data"), "platform": platform}
    return Warehouse(folder, SETTINGS | given | settings)


def tables_holding(warehouse, condition, kinds="'BASE TABLE', 'VIEW'"):
    listed = f"select table_name from information_schema.tables where table_type in ({kinds})"
    names = warehouse.query(listed)["table_name"]
    return [
        name
        for name in names
        if len(warehouse.query(f"from {name} as t where {condition} limit 1"))
    ]


def test_moodles_tables_under_any_prefix(tmp_path, plain_college):
    built = with_platform(tmp_path, "moodle", registry(college()))
    tables = {f"m39_{name}": rows for name, rows in moodle.moodle_tables(college()).items()}
    write_csv(tmp_path / "data/moodle", tables)
    tables["m39_grade_grades_history"].to_parquet(
        tmp_path / "data/moodle/m39_grade_grades_history.parquet"
    )
    (tmp_path / "data/moodle/m39_grade_grades_history.csv").unlink()

    built.build(*FEATURES)

    assert_same_features(built, plain_college)
    attendance = [each.table("int_ews__signal_features") for each in (built, plain_college)]
    assert len(attendance[0]) > 0
    pd.testing.assert_frame_equal(*attendance)
    assert tables_holding(built, f"contains(t::text, '{moodle.SECRET}')") == []


def test_canvass_files_over_two_nights_and_an_erasure(tmp_path, plain_college):
    built, folder = with_platform(tmp_path, "canvas", registry(college())), tmp_path / "data/canvas"
    tables = canvas.canvas_tables(college())
    log, submissions = tables.pop("web_logs"), tables["submissions"]
    # The snapshot has marks that are later changed, and hand-ins that are later deleted.
    ghosts = submissions[submissions["submitted_at"].isna()].head(20)
    ghosts = ghosts.assign(id=ghosts["id"] + 10**6, submitted_at=ghosts["cached_due_date"])
    tables["submissions"] = pd.concat([submissions.assign(score=1.0), ghosts])
    for (name, rows), form in zip(tables.items(), cycle(["json", "csv", "parquet", "tsv"])):
        canvas.write_dap(folder / name / "job_1", rows, form=form)
    # Nobody saw the first term's log.
    seen = log[log["timestamp"].between("2026-01-01", "2026-10-10")]
    canvas.write_dap(folder / "web_logs/job_1", seen, form="json")
    built.build("--select", "+stored_ews__canvas_visits")

    shutil.rmtree(folder / "web_logs")
    canvas.write_dap(folder / "downloads/job_2", canvas.last_30_days(log), form="csv")
    tonight = {"at": "2026-11-02T00:00:00Z", "form": "json"}
    canvas.write_dap(folder / "downloads/job_3", submissions, action="U", **tonight)
    canvas.write_dap(folder / "submissions/job_4", ghosts, action="D", **tonight)
    built.build(*FEATURES, "--full-refresh")

    assert_same_features(built, plain_college, since="2026-01")
    unseen = built.query("from int_ews__point_features where term_id = '2025-09' and term_day > 0")
    assert set(unseen["engagement_status"]) == {"not_observed"}
    assert unseen["activity_percentile"].isna().all()
    assert tables_holding(built, f"contains(t::text, '{moodle.SECRET}')") == []

    kept = "select distinct user_id from stored_ews__canvas_visits"
    before = set(built.query(kept)["user_id"])
    erase = ["run-operation", "ews_erase_student", "--args", "{student_id: S00100}"]
    assert built.dbt(*erase).code == 0
    assert before - set(built.query(kept)["user_id"]) == {"100"}
    is_theirs = "regexp_matches(t::text, 'S00100|user_id.: 100,')"
    assert tables_holding(built, is_theirs, kinds="'BASE TABLE'") == []


def test_downloads_of_the_logs_report(tmp_path, plain_college):
    inputs = plain_inputs(college())
    del inputs["activity"]
    students = inputs["students"]["student_id"]
    aliases = pd.DataFrame({"alias_id": students.str[1:].astype(int), "student_id": students})
    built = with_platform(tmp_path, "moodle_logs", inputs | {"student_aliases": aliases})
    downloads = moodle.logs_downloads(college())
    write_csv(tmp_path / "data/moodle_logs", downloads)
    write_csv(tmp_path / "data/moodle_logs/last week", {2: downloads[2].iloc[50:]})

    built.build(*FEATURES)

    assert_same_features(built, plain_college)
    assert tables_holding(built, f"contains(t::text, '{moodle.SECRET}')") == []


@needs_real_data
def test_every_row_of_four_real_downloads_is_used_or_counted_under_a_reason(tmp_path):
    """The files are from Middle East College, Oman. Who was enrolled is made up: every even id."""
    paths = sorted((SHARED / "data/moodle_logs").glob("*.csv"))
    real = pd.concat(pd.read_csv(path, encoding="cp1252").assign(file=path.stem) for path in paths)
    real["user"] = real["Description"].str.extract(r"^The user with id '(\d+)'")[0].astype(float)
    is_dated = pd.to_datetime(real["Time"], format="%d/%m/%y, %H:%M", errors="coerce").notna()
    is_own = is_dated & (real["Origin"] != "cli") & (real["user"] > 0)
    used = real[is_own & (real["user"] % 2 == 0)]
    ids = {"student_id": used["user"].astype(int), "module_id": used["file"], "term_id": "all"}
    inputs = {
        "terms": pd.DataFrame(
            [{"term_id": "all", "starts_on": "2017-01-01", "ends_on": "2018-12-01"}]
        ),
        "enrolments": pd.DataFrame(ids).drop_duplicates(),
    }
    built = with_platform(tmp_path, "moodle_logs", inputs)
    shutil.copytree(
        SHARED / "data/moodle_logs", tmp_path / "data/moodle_logs", copy_function=shutil.copyfile
    )
    stems = [path.stem for path in paths]
    write_csv(
        tmp_path / "data",
        {"courses": pd.DataFrame({"course_id": stems, "module_id": stems, "term_id": "all"})},
    )

    built.build(*PROBLEMS)

    problems = built.query("from int_ews__platform_problems where input_name = 'moodle_logs'")
    summed = built.query("select sum(events) as events from stg_ews__activity")["events"].item()
    assert summed == len(used)
    assert summed + problems["rows_affected"].sum() == len(real) == 13_874
    assert "error" not in set(problems["severity"])
    [impossible] = problems[problems["example"].str.contains("29/02/18")]["rows_affected"]
    assert impossible == (~is_dated).sum() == 3
