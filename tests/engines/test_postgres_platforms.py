"""The simulated college in PostgreSQL, with the types that Moodle and dap give their tables."""

import io
from uuid import uuid4

import pandas as pd
import pytest

from engines.warehouses import Postgres
from support.platforms import canvas, moodle
from support.platforms.college import (
    FEATURES,
    SETTINGS,
    assert_same_features,
    college,
    registry,
    write_csv,
)

pytestmark = pytest.mark.engines

TYPES = {"i": "bigint", "f": "double precision", "b": "boolean", "M": "timestamp", "O": "text"}
MOODLE_TYPES = {
    **dict.fromkeys(["grade", "grademax", "finalgrade"], "numeric(10, 5)"),
    **dict.fromkeys(["anonymous", "preview", "teamsubmission", "visible"], "smallint"),
    **dict.fromkeys(["realuserid", "userid", "groupid"], "bigint"),
}
ENUMS = ["workflow_state", "type", "web_application_controller", "submission_types"]


def load(warehouse, table, rows, types):
    columns = (f'"{name}" {types.get(name, TYPES[rows[name].dtype.kind])}' for name in rows)
    with warehouse.cursor() as cursor:
        cursor.execute(f"create schema if not exists {table.partition('.')[0]}")
        cursor.execute(f"create table {table} ({', '.join(columns)})")
        text = io.StringIO(rows.to_csv(index=False, header=False))
        cursor.copy_expert(f"copy {table} from stdin (format csv)", text)


def beside_a_registry(folder, server, platform, **settings):
    write_csv(folder, registry(college()))
    settings |= SETTINGS | {"source": "files", "data_dir": str(folder), "platform": platform}
    return Postgres(folder, settings, server=server, name=f"{platform}_college")


def test_moodles_schema(tmp_path, server, plain_college):
    built = beside_a_registry(tmp_path, server, "moodle", platform_schema="lms")
    for name, rows in moodle.moodle_tables(college()).items():
        load(built, f"lms.m_{name}", rows, MOODLE_TYPES)

    built.build(*FEATURES)

    assert_same_features(built, plain_college)
    attendance = (each.table("int_ews__signal_features") for each in (built, plain_college))
    ours, theirs = (
        rows.set_index("point_key")["feature_value"].sort_index() for rows in attendance
    )
    pd.testing.assert_series_equal(ours, theirs)


def test_the_schemas_that_dap_makes_are_built_from_and_checked(tmp_path, server, plain_college):
    built = beside_a_registry(tmp_path, server, "canvas")
    built.query("create schema canvas")
    for name, rows in canvas.canvas_tables(college()).items():
        types = {column: f"canvas.{name}__{column}" for column in ENUMS if column in rows}
        for column, enum in types.items():
            values = ", ".join(f"'{each}'" for each in rows[column].explode().dropna().unique())
            built.query(f"create type {enum} as enum ({values})")
        if name == "assignments":
            types["submission_types"] += "[]"
            rows["submission_types"] = "{" + rows["submission_types"].str.join(",") + "}"
        if name == "web_logs":
            rows["id"], types["id"] = [uuid4() for _ in rows.index], "uuid"
        load(built, f"{'canvas_logs' if name == 'web_logs' else 'canvas'}.{name}", rows, types)

    built.build(*FEATURES)

    assert_same_features(built, plain_college)
    checked = built.ews("check")
    assert checked.code == 0, checked.output
    assert "2026-09: 3 of 3 modules and 48 of 48 enrolments, in 2 courses" in checked.output
