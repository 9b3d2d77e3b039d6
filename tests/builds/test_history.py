"""History is never mistaken for empty."""

import json

import duckdb
import pytest

from early_warning.warehouse.project import load_macros

HISTORY = load_macros("history").ews_history()


def test_the_declared_history_is_what_the_project_appends_to(demo):
    nodes = json.loads((demo.folder / "target/manifest.json").read_text())["nodes"].values()
    appended = {node["name"] for node in nodes if node["config"]["materialized"] == "incremental"}
    assert appended == set(HISTORY)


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
