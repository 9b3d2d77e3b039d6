"""History is never mistaken for empty."""

import json

import duckdb
import pytest

from early_warning.warehouse.project import load_macros

HISTORY = [
    name for name, table in load_macros("history").ews_history().items() if "platform" not in table
]


def test_the_declared_history_is_what_the_project_appends_to(demo):
    nodes = json.loads((demo.folder / "target/manifest.json").read_text())["nodes"].values()
    appended = {node["name"] for node in nodes if node["config"]["materialized"] == "incremental"}
    assert appended == {*HISTORY, "int_ews__point_features"}


@pytest.mark.parametrize("table", ["main_ews_internal.stored_ews__versions", "ews__deployments"])
def test_a_renamed_table_stops_the_build_until_it_is_back(approved, table):
    def rename(old, new):
        with duckdb.connect(approved.database) as connection:
            connection.execute(f"alter table {old} rename to {new.split('.')[-1]}")

    version = approved.serving()
    rename(table, f"{table}_old")

    run = approved.dbt("build")

    assert run.code != 0
    assert f"{table} has gone" in run.output
    rename(f"{table}_old", table)
    assert "Fitting" not in approved.build("--select", "+ews__model_versions").output
    assert approved.serving() == version


def test_a_name_that_is_no_model_is_an_error_and_not_an_empty_table(approved):
    run = approved.dbt("compile", "--inline", "{{ ews_stored('stored_ews__version') }}")
    assert "There is no enabled model stored_ews__version," in run.output


def test_a_future_date_is_refused_and_a_schema_that_was_built_on_one_carries_on(approved):
    run = approved.dbt("build", as_of_date="2962-11-02")
    assert run.code != 0
    assert "ews_as_of_date is 2962-11-02. It must be a real date" in run.output

    # What the first release stored for that slip.
    approved.execute("""
        insert into stored_ews__builds by name
        select 'files' as source_name, date '2962-11-02' as as_of_date, 1 as format_version;
        insert into ews__prediction_history
        select * replace (date '2962-11-02' as as_of_date, 2 as publication_number)
        from ews__prediction_history
    """)
    before = approved.table("ews__prediction_history")

    assert "already built as of 2026-11-02" in approved.dbt("build", as_of_date="2026-11-01").output
    approved.build(as_of_date="2026-11-03")

    history, tonight = approved.table("ews__prediction_history"), approved.table("ews__predictions")
    assert set(tonight["as_of_date"].astype(str)) == {"2026-11-03"}
    assert len(history.merge(before)) == len(before) == len(history) - len(tonight)
