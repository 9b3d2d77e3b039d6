"""Stores a history with the code of an earlier format. README.md says how to run it."""

import lzma
import re
import shutil
import subprocess
from pathlib import Path

import duckdb

from engines.warehouses import Postgres
from support.warehouse import Warehouse

HERE = Path(__file__).parent
SETTINGS = {
    "source": "files",
    "folds": 2,
    "model": {"trees": 10, "max_depth": 3},
    "min_group_outcomes": 10,
    "expected_attributes": ["first_generation", "gender"],
}
KEPT = "^(stored_)?ews__"


def play(warehouse):
    """Approved on the first night. On the second blocked by a tight limit, then overridden."""
    warehouse.settings["data_dir"] = str(shutil.copytree(HERE / "inputs", warehouse.folder / "in"))
    warehouse.settings["export_dir"] = str(warehouse.exports)
    warehouse.build(as_of_date="2026-11-01", max_recall_gap=0.5)
    warehouse.settings.update(as_of_date="2026-11-02", max_recall_gap=0.001)
    assert warehouse.dbt("build").code == 1
    accept = ["--approved-by", "Registrar", "--reason", "Simulated", "--expires-on", "2027-06-30"]
    assert warehouse.ews("override", *accept).code == 0
    warehouse.build()


def test_write(tmp_path, server):
    folder = HERE / "written"
    folder.mkdir()

    local = Warehouse(tmp_path / "duckdb", dict(SETTINGS))
    play(local)
    with duckdb.connect(local.database) as connection:
        listed = "select table_schema, table_name, table_type from information_schema.tables"
        for schema, name, kind in connection.sql(listed).fetchall():
            if kind == "VIEW" and name.startswith("files_"):
                connection.execute(f"drop view {schema}.{name}")
            elif kind != "VIEW" and not re.match(KEPT, name):
                connection.execute(f"delete from {schema}.{name}")
        connection.execute(
            f"attach '{tmp_path}/packed.duckdb'; copy from database warehouse to packed"
        )
    packed = (tmp_path / "packed.duckdb").read_bytes()
    (folder / "warehouse.duckdb.xz").write_bytes(lzma.compress(packed))

    remote = Postgres(tmp_path / "postgres", dict(SETTINGS), server=server, name="released")
    play(remote)
    options = ["--no-owner", "--rows-per-insert=1000", "--exclude-table-data=*.(int|stg|files)_*"]
    dump = subprocess.check_output(["pg_dump", *options], env=remote.environment)
    (folder / "postgres.sql.xz").write_bytes(
        lzma.compress(re.sub(rb"(?m)^\\.*restrict.*", b"", dump))
    )
    shutil.copy(local.folder / "in" / "fairness_overrides.csv", folder)
