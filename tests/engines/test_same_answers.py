"""PostgreSQL and Spark give DuckDB's tables, from one simulated university read as files.

Every test of Spark is in this file, so that one pytest worker starts the one cluster.
"""

import pyarrow as pa
import pytest
import yaml

from early_warning.warehouse import FileQuery
from engines.history import AWKWARD, COMPARED, EVERY_TYPE, assert_same, awkward_university
from engines.hosts import OwnProfile, as_a_host_keeps_them, write_host
from engines.warehouses import LAKE

pytestmark = pytest.mark.engines

HISTORY = ["ews__backtest_predictions", "ews__prediction_history", "stored_ews__nominations"]


@pytest.fixture(params=["postgres", "spark"])
def other(request):
    return request.getfixturevalue(request.param)


@pytest.fixture(params=["duckdb", "postgres", "spark"])
def engine(request):
    return request.getfixturevalue(request.param)


@pytest.mark.parametrize("name", COMPARED)
def test_a_first_build_gives_the_same_table(other, duckdb, name):
    assert_same(other.built.tables[name], duckdb.built.tables[name])


def test_an_approved_model_publishes_flags(engine):
    assert set(engine.built.tables["ews__deployments"]["decision"]) == {"approved"}
    assert set(engine.built.tables["ews__predictions"]["is_flagged"]) == {True, False}


def test_awkward_text_stays_text(engine):
    features, audit = (
        engine.built.tables[f"ews__{name}"] for name in ["features", "fairness_audit"]
    )

    assert AWKWARD in set(features["student_id"]) & set(features["programme_id"])
    assert set(features["checkpoint"]) == set(engine.SETTINGS["checkpoints"])
    assert AWKWARD in set(audit["group_value"])


def test_a_blocked_model_publishes_nothing(engine):
    run, tables = engine.blocked.run, engine.blocked.tables
    decisions = tables["ews__deployments"].sort_values("decision_number")

    assert list(decisions["decision"]) == ["approved", "approved", "blocked", "blocked"], run.output
    assert run.code == 1
    assert tables["ews__predictions"].empty
    assert tables["ews__worklist"].empty


def test_the_gate_blocks_for_the_same_reasons(other, duckdb):
    assert_same(other.blocked.tables["ews__deployments"], duckdb.blocked.tables["ews__deployments"])


def test_history_survives_a_full_refresh_in_a_new_process(engine):
    assert "Fitting" in engine.built.run.output
    assert "Fitting" not in engine.blocked.run.output
    for name in HISTORY:
        assert len(engine.built.tables[name])
        assert_same(engine.blocked.tables[name], engine.built.tables[name])


def test_erasing_removes_one_student_and_nobody_else(engine):
    assert engine.erased.run.code == 0, engine.erased.run.output
    assert AWKWARD in set(engine.blocked.tables["ews__backtest_predictions"]["student_id"])
    for name, before in engine.blocked.tables.items():
        if "student_id" in before:
            # The files that held the student's activity lose their `basis`, so are summed again.
            kept = before[before["student_id"] != AWKWARD].drop(columns="basis", errors="ignore")
            assert_same(engine.erased.tables[name][kept.columns], kept)


def test_spark_keeps_no_draft_or_backup(spark):
    assert spark.erased
    names = {path.name for path in spark.warehouse.folder.glob("*/tables/*/*")}

    assert "ews__predictions" in names
    assert not {name for name in names if name.endswith(("__draft", "__backup"))}


def test_both_of_the_clusters_workers_ran_tasks(spark):
    assert spark.built
    assert min(spark.warehouse.cluster.finished_tasks()) > 0


@pytest.fixture
def lake(spark):
    """A Connect session, and a schema whose storage only the cluster can reach."""
    with spark.warehouse.session() as session:
        session.sql(f"create schema if not exists raw location '{LAKE}/raw'")
        yield session


def test_python_hands_its_rows_to_spark_in_the_sessions_format(spark, lake):
    from early_warning.warehouse.spark import Table, store

    lake.conf.set("spark.sql.sources.default", "orc")
    store(None, FileQuery("select range as n from range(250000)"), name="raw.many")
    # Staging turns every instant into a clock time, so Python reads none back.
    rows = EVERY_TYPE.drop_columns("instant")
    store(None, rows, name="raw.kept", file_format="parquet")

    assert (
        tuple(lake.sql("select count(distinct n), count(*) from raw.many").first())
        == (250_000,) * 2
    )
    assert Table(None, "raw.kept").to_arrow_reader(2).read_all() == rows
    files = spark.warehouse.folder.glob("lake/raw/*/part-*")
    assert {(path.parent.name, path.suffix) for path in files} == {
        ("many", ".orc"),
        ("kept", ".parquet"),
    }


def test_a_host_project_on_spark_gets_the_same_tables_in_its_own_format(
    spark, lake, duckdb, tmp_path
):
    from early_warning.warehouse.spark import store

    inputs = as_a_host_keeps_them(awkward_university())
    for name, frame in inputs.items():
        store(None, pa.Table.from_pandas(frame), name=f"raw.{name}")
    own = write_host(tmp_path, {name: f"select * from raw.{name}" for name in inputs})
    target = {
        "type": "spark",
        "method": "session",
        "host": "unused",
        "schema": "university",
        "threads": 2,
    }
    target["server_side_parameters"] = {
        "spark.remote": spark.warehouse.remote,
        "spark.sql.sources.default": "orc",
        "spark.sql.variable.substitute": "false",
    }
    profile = {"early_warning": {"target": "cluster", "outputs": {"cluster": target}}}
    (tmp_path / "profiles.yml").write_text(yaml.dump(profile))
    lake.sql(f"create schema university_ews_internal location '{LAKE}/internal'")
    names = ["stg_ews__submissions", "stg_ews__activity"]

    OwnProfile(tmp_path, spark.warehouse.settings | own).build(
        "--select", *(f"+{name}" for name in names)
    )

    for name in names:
        rows = lake.table(f"university_ews_internal.{name}").toArrow().to_pandas()
        columns = rows.columns.drop("source_file", errors="ignore")
        assert_same(rows[columns], duckdb.built.tables[name][columns])
        assert list(spark.warehouse.folder.glob(f"lake/internal/{name}/*.orc"))
