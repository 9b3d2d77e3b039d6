import json
import os
import stat
import tempfile
from collections import defaultdict
from pathlib import Path

import duckdb
import pandas as pd
import pytest

from early_warning.errors import EarlyWarningError
from early_warning.warehouse.exports import export, export_folder, replacing, write_parquet

CELLS = """
    from (values
        ('large', 500::bigint, 0.8::double, 'pass', false), ('small', 3, 0.33, 'too_small', true)
    ) as cells (group_value, at_risk_outcomes, recall, status, is_suppressed)
"""


def test_a_suppressed_row_keeps_its_group_and_status_and_loses_its_figures(tmp_path):
    write_parquet(duckdb.sql(CELLS), tmp_path / "cells.parquet")
    large, small = (row for _, row in pd.read_parquet(tmp_path / "cells.parquet").iterrows())
    assert large.notna().all()
    assert small.dropna().index.tolist() == ["group_value", "status", "is_suppressed"]


def test_an_export_that_fails_half_way_leaves_the_last_set_and_no_draft(tmp_path):
    settings = defaultdict(str, schema="live", export_dir=str(tmp_path))

    def tables(day, rows):
        summary = duckdb.connect().sql(f"select date '{day}' as as_of_date")
        return {"ews__prediction_summary": summary, "rows": duckdb.sql(rows)}

    export(settings, **tables("2026-11-02", "select 1 as n"))
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    failing = "select if(range < 900000, range, error('lost')) as n from range(1000000)"
    with pytest.raises(Exception, match="lost"):
        export(settings, **tables("2026-11-03", failing))
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before
    assert len(before) == 3


@pytest.mark.parametrize("mode", [0o400, 0o640, 0o664])
def test_a_replaced_file_keeps_its_permissions_and_a_new_one_is_closed_to_others(tmp_path, mode):
    path = tmp_path / "rows.parquet"
    with replacing(path) as draft:
        write_parquet(duckdb.sql("select 1 as n"), draft)
    assert not path.stat().st_mode & stat.S_IRWXO
    group = 12345 if os.geteuid() == 0 else max(os.getgroups(), default=os.getgid())
    os.chown(path, -1, group)
    path.chmod(mode)
    os.utime(path, (0, 0))

    with replacing(path) as draft:
        write_parquet(duckdb.sql("select 2 as n"), draft)

    assert (stat.S_IMODE(path.stat().st_mode), path.stat().st_gid) == (mode, group)
    assert path.stat().st_mtime > 0
    assert pd.read_parquet(path)["n"].tolist() == [2]


def test_a_named_folder_that_holds_another_schemas_exports_is_refused(tmp_path):
    settings = {"export_dir": str(tmp_path), "is_export_dir_given": True}
    (tmp_path / "build.json").write_text(json.dumps({"schema": "warehouse.live"}))
    assert export_folder({**settings, "schema": "warehouse.live"}) == tmp_path
    with pytest.raises(EarlyWarningError, match=r"holds the exports of warehouse\.live"):
        export_folder({**settings, "schema": "warehouse.sandbox"})


@pytest.mark.parametrize("name", ["exports", "exports/new"])
def test_a_folder_that_cannot_be_written_is_named_with_the_remedy(name):
    summary = duckdb.sql("select date '2026-11-02' as as_of_date")
    # No other user may enter pytest's own folders.
    with tempfile.TemporaryDirectory() as root:
        Path(root).chmod(0o755)
        Path(root, "exports").mkdir(mode=0o555)
        settings = defaultdict(str, schema="live", export_dir=f"{root}/{name}")
        user, message = os.geteuid(), f"Cannot write in {root}/{name}: Permission denied"
        # Root may write anywhere.
        os.seteuid(user or 65534)
        try:
            with pytest.raises(EarlyWarningError, match=message):
                export(settings, ews__prediction_summary=summary)
        finally:
            os.seteuid(user)
