"""`ews erase` leaves no trace of one student, and changes nothing else."""

import json

import pandas as pd

TABLES = "select table_name from duckdb_tables()"


def holding(warehouse, student):
    """The tables and exports that have the id anywhere in a row."""
    tables = [
        name
        for name in warehouse.query(TABLES)["table_name"]
        if len(warehouse.query(f"from {name} as t where contains(t::text, '{student}') limit 1"))
    ]
    files = warehouse.exports.glob("*.parquet")
    return {*tables, *(path.name for path in files if student in pd.read_parquet(path).to_csv())}


def test_erasing_a_student_leaves_no_trace_and_everyone_else_as_they_were(approved):
    student = approved.query("""
        select min(student_id) as id from ews__worklist
        where student_id in (select student_id from ews__backtest_predictions)
    """)["id"].item()
    approved.edit_input("students", lambda rows: rows[rows["student_id"] != student])
    approved.build()
    approved.execute(
        f"create table main_ews_internal.int_ews__retired as select '{student}' as student_id"
    )
    assert holding(approved, student) > {"ews__alerts.parquet", "ews__input_problems"}
    names = ("prediction_history", "backtest_predictions", "predictions", "features", "worklist")
    before = {name: approved.table(f"ews__{name}") for name in names}
    problems = len(approved.table("ews__input_problems"))

    approved.settings["as_of_date"] = "2026-11-09"
    run = approved.ews("erase", student)

    assert run.code == 0, run.output
    assert holding(approved, student) == set()
    for name, rows in before.items():
        others = rows[rows["student_id"] != student].reset_index(drop=True)
        assert len(others) < len(rows)
        pd.testing.assert_frame_equal(approved.table(f"ews__{name}"), others)
        assert len(pd.read_parquet(approved.exports / f"ews__{name}.parquet")) == len(others)
    assert len(approved.table("ews__input_problems")) == problems
    assert json.loads((approved.exports / "build.json").read_text())["as_of_date"] == "2026-11-02"
    work = [path for path in (approved.folder / ".ews").rglob("*") if path.is_file()]
    assert work
    assert [path for path in work if student.encode() in path.read_bytes()] == []


def test_a_student_who_is_erased_by_mistake_gets_their_activity_and_features_back(approved):
    def rebuild():
        approved.build("--select", "+ews__features", "--indirect-selection", "empty")
        return approved.table("stg_ews__activity")

    before, features = rebuild(), approved.table("ews__features")
    student = json.dumps({"student_id": before["student_id"].min()})
    assert approved.dbt("run-operation", "ews_erase_student", "--args", student).code == 0
    assert len(approved.table("stg_ews__activity")) < len(before)
    pd.testing.assert_frame_equal(rebuild(), before)
    pd.testing.assert_frame_equal(approved.table("ews__features"), features)
