"""What passes between Python and PostgreSQL, and what the plugin leaves alone."""

from types import SimpleNamespace

import pyarrow as pa
import pytest

import dbt_early_warning
from early_warning.errors import EarlyWarningError
from early_warning.warehouse import FileQuery
from engines.history import EVERY_TYPE

pytestmark = pytest.mark.engines


@pytest.fixture
def connection(server):
    with server.connect("postgres", options="-c timezone=Pacific/Auckland") as connection:
        yield connection


@pytest.fixture
def engine(server):
    from early_warning.warehouse import postgres

    return postgres


def test_values_come_back_exactly(engine, connection):
    engine.store(connection, EVERY_TYPE, name="kept")

    assert engine.Table(connection, "kept").to_arrow_reader(2).read_all() == EVERY_TYPE


def test_two_refs_stream_side_by_side_from_the_server(engine, connection):
    engine.store(connection, FileQuery("select range as n from range(250000)"), name="kept")
    readers = [engine.Table(connection, "kept").to_arrow_reader(100_000) for _ in range(2)]

    firsts = [reader.read_next_batch().num_rows for reader in readers]
    cursor = connection.cursor()
    cursor.execute("select count(*) from pg_cursors")

    assert firsts == [100_000, 100_000]
    assert cursor.fetchone() == (2,)
    assert [reader.read_all().num_rows for reader in readers] == [150_000, 150_000]


def test_a_name_that_postgres_would_cut_short_is_refused(engine, connection):
    engine.store(connection, pa.table({"x" * 63: [1]}), name="kept")

    with pytest.raises(EarlyWarningError, match="longer than 63 bytes"):
        engine.store(connection, pa.table({"é" * 32: [1]}), name="refused")


def test_another_projects_python_model_goes_to_dbt(monkeypatch):
    monkeypatch.setattr(dbt_early_warning, "_submit_as_dbt_does", lambda *_: "passed on")
    adapter, model = SimpleNamespace(type=lambda: "spark"), {"config": {"materialized": "table"}}

    assert dbt_early_warning.submit_python_job(adapter, model, "raise SystemExit") == "passed on"
