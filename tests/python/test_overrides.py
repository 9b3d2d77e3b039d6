import csv

import pandas as pd
import pytest

from early_warning.cli.overrides_file import COLUMNS, append_overrides
from early_warning.errors import EarlyWarningError

OVERRIDE = pd.DataFrame(
    [["v1", "age_band", "10-20", "Provost", '=1+1, "café"', "2027-06-30"]], columns=COLUMNS
)


def test_nothing_written_can_be_read_as_a_formula_and_nothing_is_written_twice(tmp_path):
    path = tmp_path / "fairness_overrides.csv"
    assert [append_overrides(path, OVERRIDE) for _ in range(2)] == [1, 0]
    assert list(csv.reader(path.read_text(encoding="utf-8-sig").splitlines())) == [
        COLUMNS,
        ["v1", "age_band", " 10-20", "Provost", ' =1+1, "café"', "2027-06-30"],
    ]


@pytest.mark.parametrize(
    "content", [";".join(COLUMNS).encode(), ",".join(COLUMNS).encode() + b"\nv0,a,caf\xe9,b,c,"]
)
def test_a_file_in_another_form_is_left_alone(tmp_path, content):
    path = tmp_path / "fairness_overrides.csv"
    path.write_bytes(content)
    with pytest.raises(EarlyWarningError, match="left alone"):
        append_overrides(path, OVERRIDE)
    assert path.read_bytes() == content
