"""PostgreSQL and Spark give DuckDB's tables, from one simulated university read as files."""

import pytest

from engines.history import AWKWARD, COMPARED, assert_same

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
            assert_same(engine.erased.tables[name], before[before["student_id"] != AWKWARD])


def test_spark_keeps_no_draft_or_backup(spark):
    assert spark.erased
    names = {path.name for path in spark.warehouse.folder.glob("*/tables/*/*")}

    assert "ews__predictions" in names
    assert not {name for name in names if name.endswith(("__draft", "__backup"))}
