"""`ews worklist`, on exports written by hand."""

import json
from datetime import date

import openpyxl
import pandas as pd
import pytest

from early_warning.cli import main
from early_warning.workbooks.sheet import COLUMNS

FORMULA = '=HYPERLINK("x")'
STUDENTS = [
    ("007", "Lee", "contacted", 0.9),
    ("008", "Lee", "watch", 0.8),
    (FORMULA, "Lee", "this_week", 0.7),
    ("010", "lee", "this_week", 0.6),
    ("011", "../up/and out", "this_week", 0.6),
    ("012", None, "this_week", 0.6),
]


@pytest.fixture
def write(tmp_path):
    worklist = pd.DataFrame(STUDENTS, columns=["student_id", "adviser_id", "priority", "p_at_risk"])
    worklist = worklist.assign(
        module_id="1E5", term_id="t", programme_id="law", study_mode="day", is_no_contact=False
    )
    worklist.assign(reason="First\x07").to_parquet(tmp_path / "ews__worklist.parquet")
    reasons = pd.DataFrame({"reason_rank": [3, 1, 2], "reason": ["Third", "First", "Second"]})
    reasons.merge(worklist, how="cross").to_parquet(tmp_path / "ews__prediction_reasons.parquet")
    (tmp_path / "build.json").write_text(json.dumps({"as_of_date": "2026-11-02"}))

    def run(*options, status=0):
        words = ["worklist", "--exports", str(tmp_path), "--output", str(tmp_path / "out")]
        assert main([*words, *options]) == status
        return sorted((tmp_path / "out").glob("*"))

    return run


def rows(path):
    _, *cells = openpyxl.load_workbook(path)["Students"].rows
    return [dict(zip(COLUMNS, row, strict=True)) for row in cells]


def test_each_adviser_has_a_private_file_of_their_own_students_whatever_their_id(write):
    paths = write()
    caseloads = [sorted(row["student_id"].value for row in rows(path)) for path in paths]
    assert sorted(caseloads) == [["007", "008", FORMULA], ["010"], ["011"], ["012"]]
    assert len({path.name.lower() for path in paths}) == 4
    assert not any(path.stat().st_mode & 0o007 for path in paths)


def test_this_week_comes_first_and_text_stays_text(write):
    (path,) = write("--adviser", "Lee")
    found = rows(path)
    assert [row["student_id"].value for row in found] == [FORMULA, "008", "007"]
    assert {row[name].data_type for row in found for name in ("student_id", "module_id")} == {"s"}
    assert found[0]["other_reasons"].value == "Second. Third"
    assert [found[0][name].value for name in ("contacted_on", "result")] == [None, None]


def test_a_workbook_that_has_been_filled_in_is_never_replaced(write, capsys):
    (path,) = write("--adviser", "Lee")
    write("--adviser", "Lee")
    assert "Kept" not in capsys.readouterr().out
    workbook = openpyxl.load_workbook(path)
    workbook["Students"].cell(2, [*COLUMNS].index("contacted_on") + 1, date(2026, 11, 3))
    workbook.save(path)
    filled = path.read_bytes()

    write()

    assert path.read_bytes() == filled
    assert f"Kept {path}" in capsys.readouterr().out


def test_an_unknown_adviser_is_named(write, capsys):
    assert write("--adviser", "Leigh", status=2) == []
    assert "adviser Leigh. Its advisers include" in capsys.readouterr().err
