"""Today's code builds on a database that the first release wrote. See format_1/README.md."""

import lzma
from collections import Counter
from pathlib import Path

import pytest

from engines.format_1.write import SETTINGS
from engines.warehouses import Postgres
from support.warehouse import Warehouse

RELEASED = Path(__file__).with_name("format_1")
HISTORY = [
    *("stored_ews__builds", "stored_ews__versions", "stored_ews__nominations"),
    *("stored_ews__audits", "ews__backtest_predictions", "ews__model_metrics"),
    *("ews__gap_diagnosis", "ews__remedies", "ews__deployments", "ews__prediction_history"),
]
# A university this small fails the usual limit by chance, and the test needs predictions.
NEXT_NIGHT = {
    **SETTINGS,
    "data_dir": str(RELEASED / "inputs"),
    "as_of_date": "2026-11-03",
    "max_recall_gap": 0.5,
}


@pytest.fixture(params=["duckdb", pytest.param("postgres", marks=pytest.mark.engines)])
def released(request, tmp_path):
    if request.param == "duckdb":
        warehouse = Warehouse(tmp_path, NEXT_NIGHT)
        warehouse.database.write_bytes(unpacked("warehouse.duckdb.xz"))
    else:
        server = request.getfixturevalue("server")
        warehouse = Postgres(tmp_path, NEXT_NIGHT, server=server, name="released")
        warehouse.query(unpacked("postgres.sql.xz").decode())
    return warehouse


def unpacked(name):
    return lzma.decompress((RELEASED / name).read_bytes())


def rows(table):
    return Counter(table.astype(object).where(table.notna(), None).itertuples(index=False))


def public_columns(warehouse):
    return set(
        rows(
            warehouse.query(
                "select table_schema, table_name, column_name, data_type"
                " from information_schema.columns where starts_with(table_name, 'ews__')"
            )
        )
    )


def test_every_stored_row_stays_whole_and_predictions_are_published(released):
    before = {name: released.table(name) for name in HISTORY}
    columns = public_columns(released)
    enrolments = released.table("ews__predictions")[["student_id", "module_id", "term_id"]]
    assert all(len(table) for table in before.values())
    assert set(before["ews__deployments"]["decision"]) == {"approved", "blocked", "overridden"}

    released.build()

    for name, table in before.items():
        assert not rows(table) - rows(released.table(name)[table.columns]), name
    assert columns <= public_columns(released)
    predictions = released.table("ews__predictions")
    assert set(predictions["as_of_date"].astype(str)) == {"2026-11-03"}
    assert rows(predictions[enrolments.columns]) == rows(enrolments)
    assert set(predictions["is_flagged"]) == {True, False}
    nights = set(released.table("ews__prediction_history")["as_of_date"].astype(str))
    assert nights == {"2026-11-01", "2026-11-02", "2026-11-03"}
