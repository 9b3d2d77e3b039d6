import duckdb
import pandas as pd
import pytest

from early_warning.warehouse.exports import write_parquet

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


def test_an_export_that_fails_half_way_leaves_the_last_one_and_no_draft(tmp_path):
    path = tmp_path / "rows.parquet"
    write_parquet(duckdb.sql("select 1 as n"), path)
    failing = duckdb.sql("select if(range < 900000, range, error('lost')) as n from range(1000000)")
    with pytest.raises(Exception, match="lost"):
        write_parquet(failing, path)
    assert list(tmp_path.iterdir()) == [path]
    assert pd.read_parquet(path)["n"].tolist() == [1]
