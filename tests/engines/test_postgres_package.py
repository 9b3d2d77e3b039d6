"""The project as a package in a host project on PostgreSQL, with a BI user reading from it."""

import copy
import subprocess
import time
from dataclasses import dataclass

import pyarrow as pa
import pytest

from engines.history import AWKWARD, assert_same, awkward_university
from engines.hosts import as_a_host_keeps_them, write_host
from engines.warehouses import Postgres

pytestmark = pytest.mark.engines

PREDICTIONS = "early_warning.ews__predictions"


@dataclass(kw_only=True)
class Host(Postgres):
    schema: str = "early_warning"

    @property
    def environment(self):
        own = {"DBT_PROJECT_DIR": str(self.folder), "EWS_SCHEMA": self.schema}
        return {**super().environment, **own}


def load_inputs(host):
    """Tables in the schema `raw`, and their models. Two of those are materialized views."""
    from early_warning.warehouse.postgres import store

    inputs = as_a_host_keeps_them(awkward_university())
    with host.cursor() as cursor:
        cursor.execute("create schema raw; create domain raw.instant as timestamptz")
        for name, frame in inputs.items():
            store(cursor.connection, pa.Table.from_pandas(frame), name=f"raw.{name}")
        cursor.execute("alter table raw.activity alter occurred_at type raw.instant")
    models = {name: f"select * from raw.{name}" for name in inputs}
    for name in ("students", "activity"):
        models[name] += " {{ config(materialized='materialized_view') }}"
    return models


@pytest.fixture(scope="module")
def dry_run(tmp_path_factory, settings, server):
    """The host after `dbt build --empty`, with what that left."""
    host = Host(tmp_path_factory.mktemp("host"), server=server, name="host_project")
    server.execute("create role analyst")
    server.execute(f"create role bi login password '{server.password}'")
    grants = {"+grants": {"select": ["bi", "analyst"]}}
    host.settings = settings | write_host(host.folder, load_inputs(host), **grants)
    run = host.dbt("build", "--empty")
    assert run.code == 0, run.output
    tables = {name: host.table(name) for name in ("ews__predictions", "stored_ews__builds")}
    return host, tables, list(host.folder.glob("exports/*/*"))


@pytest.fixture(scope="module")
def host(dry_run, server):
    host = dry_run[0]
    host.build()

    server.execute("create schema bi authorization bi", host.name)
    host.query("grant usage on schema early_warning to bi")
    host.query("grant select on all tables in schema early_warning to bi")
    host.query(
        f"create view bi.flagged as select student_id from {PREDICTIONS} where is_flagged", "bi"
    )
    return host


def flagged(host):
    return host.query("select count(*) from bi.flagged", "bi").iloc[0, 0]


def test_a_dry_run_makes_every_table_and_records_and_exports_nothing(dry_run):
    _, tables, exports = dry_run

    assert "p_at_risk" in tables["ews__predictions"]
    assert [len(table) for table in tables.values()] == [0, 0]
    assert exports == []


@pytest.mark.parametrize("name", ["ews__features", "ews__predictions", "ews__deployments"])
def test_a_host_project_gets_the_same_table(host, duckdb, name):
    assert_same(host.table(name), duckdb.built.tables[name])


def test_an_awkward_column_name_stays_text(host):
    assert AWKWARD.lower() in set(host.table("ews__fairness_audit")["attribute"].str.lower())


def test_one_grant_does_not_reach_student_attributes(host):
    with pytest.raises(Exception, match="permission denied"):
        host.query("select * from early_warning_ews_internal.stg_ews__student_attributes", "bi")


def test_a_hosts_grants_reach_every_public_table_and_no_internal_one(host):
    # As the first release left it.
    host.query("grant select on early_warning_ews_internal.stored_ews__builds to analyst")
    host.build("--select", "stored_ews__builds")

    tables = host.query(r"""
        select relname, has_table_privilege('analyst', oid, 'select') as is_granted
        from pg_class where relkind in ('r', 'v') and relname like '%ews\_\_%'
    """)
    assert set(tables["is_granted"]) == {True, False}
    assert tables["is_granted"].equals(tables["relname"].str.startswith("ews__"))


def test_a_students_model_beside_the_public_tables_is_refused(host):
    model = host.folder / "models" / "exposed.sql"
    model.write_text("{{ config(schema=none) }} select * from raw.students")
    run = host.dbt("build", inputs={**host.settings["inputs"], "students": "exposed"})
    model.unlink()

    assert run.code != 0
    assert "Your model exposed puts student attributes in early_warning" in run.output
    assert host.query("select * from pg_class where relname = 'exposed'").empty


def test_a_clone_keeps_the_history_through_a_run(host):
    assert host.dbt("parse", "--target-path", str(host.folder / "production")).code == 0
    before = host.table("ews__prediction_history")
    sandbox = copy.copy(host)
    sandbox.schema = "sandbox"

    for command in (["clone", "--state", "production"], ["run"]):
        run = sandbox.dbt(*command, as_of_date="2026-11-03")
        assert run.code == 0, run.output

    assert "Fitting" not in run.output
    copied = "select * from sandbox.ews__prediction_history where as_of_date < '2026-11-03'"
    assert_same(host.query(copied), before)
    assert_same(host.table("ews__prediction_history"), before)
    host.query("drop schema sandbox, sandbox_ews_internal, sandbox_registry cascade")


def test_every_table_has_statistics(host):
    tables = host.query(
        "select relname, reltuples from pg_class where relkind = 'r' and relname like '%ews\\_\\_%'"
    )

    assert len(tables) > 50
    assert list(tables["relname"][tables["reltuples"] < 0]) == []


def test_views_grants_and_open_snapshots_survive_a_full_refresh(host):
    before = flagged(host)
    with host.cursor("bi") as reader:
        reader.execute("begin isolation level repeatable read; select 1")
        host.build("--full-refresh", "--select", "ews__predictions", "ews__prediction_history")
        reader.execute("select count(*) from bi.flagged")
        in_old_snapshot = reader.fetchone()[0]

    assert flagged(host) == in_old_snapshot == before > 0


def test_a_view_survives_on_a_table_that_python_publishes(host):
    # A study takes minutes, so one made-up finding stands in for it.
    study = "early_warning_ews_internal.int_ews__study"
    host.query(f"""
        create table {study} as select
            'findings' as record, 1 as place, 'any' as experiment, 'start' as checkpoint,
            'first' as verdict
    """)
    host.build("--select", "ews__study_findings")
    host.query("create view raw.findings as select * from early_warning.ews__study_findings")
    host.query(f"update {study} set verdict = 'second'")

    host.build("--select", "ews__study_findings")

    assert list(host.query("select * from raw.findings")["verdict"]) == ["second"]


def test_an_upgrade_adds_a_column_under_a_view(host):
    before = host.table("ews__predictions")
    host.query(f"alter table {PREDICTIONS} drop column p_middle")

    host.build("--select", "ews__predictions")

    assert_same(host.table("ews__predictions")[before.columns], before)
    assert flagged(host) > 0


def test_a_build_stopped_halfway_through_a_table_leaves_its_old_rows(host):
    before = flagged(host)
    stop = (
        "select pg_terminate_backend(pid) from pg_locks where locktype = 'advisory' and not granted"
    )
    with host.cursor() as holder:
        # The build will wait for this lock after deleting the old rows, and before adding any.
        holder.execute(f"""
            select pg_advisory_lock(1);
            create function raw.wait() returns trigger language plpgsql
                as 'begin perform pg_advisory_lock(1); return null; end';
            create trigger wait before insert on {PREDICTIONS} execute function raw.wait()
        """)
        command = host.command("run", "--select", "ews__predictions")
        build = subprocess.Popen(command, cwd=host.folder, env=host.environment)
        while host.query(stop.replace("pg_terminate_backend", "")).empty:
            assert build.poll() is None
            time.sleep(0.1)
        meanwhile = flagged(host)
        holder.execute(stop)
        code = build.wait()
        holder.execute("drop function raw.wait cascade")

    assert code != 0
    assert flagged(host) == meanwhile == before > 0
