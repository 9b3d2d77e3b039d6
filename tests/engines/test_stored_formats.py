"""Today's code builds on the databases that earlier releases wrote. See released/README.md."""

import lzma
import shutil
from collections import Counter
from pathlib import Path

import pytest

from engines.released.write import SETTINGS
from engines.warehouses import Postgres
from support.warehouse import Warehouse

RELEASED = Path(__file__).with_name("released")
HISTORY = [
    *("stored_ews__builds", "stored_ews__versions", "stored_ews__nominations"),
    *("stored_ews__audits", "ews__backtest_predictions", "ews__model_metrics"),
    *("ews__gap_diagnosis", "ews__remedies", "ews__deployments", "ews__prediction_history"),
]
ADDED_IN_2 = [
    *("stored_ews__fold_models", "stored_ews__row_hashes", "stored_ews__input_counts"),
    "ews__accuracy_by_week",
]
ENGINES = ["duckdb", pytest.param("postgres", marks=pytest.mark.engines)]


@pytest.fixture(params=ENGINES)
def released(request, tmp_path, stored_format):
    folder, data = RELEASED / f"format_{stored_format}", tmp_path / "data"
    shutil.copytree(RELEASED / "inputs", data)
    shutil.copy(folder / "fairness_overrides.csv", data)
    next_night = SETTINGS | {"data_dir": str(data), "as_of_date": "2026-11-03"}
    if request.param == "duckdb":
        warehouse = Warehouse(tmp_path, next_night)
        warehouse.database.write_bytes(unpacked(folder / "warehouse.duckdb.xz"))
    else:
        server = request.getfixturevalue("server")
        warehouse = Postgres(tmp_path, next_night, server=server, name=folder.name)
        warehouse.query(unpacked(folder / "postgres.sql.xz").decode())
    return warehouse


def unpacked(path):
    return lzma.decompress(path.read_bytes())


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


@pytest.mark.parametrize("stored_format", [1, 2])
def test_every_stored_row_stays_whole_and_predictions_are_published(released, stored_format):
    names = HISTORY + (ADDED_IN_2 if stored_format > 1 else [])
    before = {name: released.table(name) for name in names}
    serving = set(released.table("ews__predictions")["model_version"])
    columns = public_columns(released)
    enrolments = released.table("ews__predictions")[["student_id", "module_id", "term_id"]]
    assert all(len(table) for table in before.values())
    assert set(before["ews__deployments"]["decision"]) == {"approved", "blocked", "overridden"}

    # Format 1's models are fitted afresh, and would fail the usual limit by chance. Format 2's stay
    # in use, under the overrides and the tight limit that they were left with.
    released.build(max_recall_gap=0.5 if stored_format == 1 else 0.001)

    for name, table in before.items():
        assert not rows(table) - rows(released.table(name)[table.columns]), name
    assert columns <= public_columns(released)
    predictions = released.table("ews__predictions")
    assert set(predictions["as_of_date"].astype(str)) == {"2026-11-03"}
    assert rows(predictions[enrolments.columns]) == rows(enrolments)
    assert (set(predictions["model_version"]) == serving) == (stored_format == 2)
    assert set(predictions["is_flagged"]) == {True, False}
    nights = set(released.table("ews__prediction_history")["as_of_date"].astype(str))
    assert nights == {"2026-11-01", "2026-11-02", "2026-11-03"}
