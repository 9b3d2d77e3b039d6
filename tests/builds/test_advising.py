"""An advising office with no other system works through a term, a workbook each week."""

import math
import shutil

import openpyxl
import pandas as pd
import pytest

from early_warning.cli import main
from early_warning.workbooks.sheet import COLUMNS
from support.data import REMOTE, small_settings, two_campuses
from support.warehouse import Warehouse

MONDAYS = pd.date_range("2026-09-14", "2026-12-14", freq="7D")
WEEK, MIDWEEK = pd.Timedelta(days=7), pd.Timedelta(days=2)
# The other weeks leave out the stages that would only come to the same answer.
WHAT_A_WEEK_CHANGES = (
    *("--resource-type", "model", "--select", "+ews__worklist", "int_ews__exports", "--exclude"),
    *(f"path:models/{stage}" for stage in ("checks", "training", "gate")),
    *(f"files_ews__{name}" for name in ("enrolments", "students", "submissions", "signals")),
)


@pytest.fixture
def office(tmp_path):
    inputs = two_campuses()
    ids = inputs["students"]["student_id"]
    inputs["advisers"] = pd.DataFrame(
        {"student_id": ids, "adviser_id": ["007", "007", "Lee", "007"] * (len(ids) // 4)}
    )
    return Warehouse(tmp_path, small_settings(tmp_path / "data", inputs))


def work_the_lists(office, today, skipped):
    """Contacts this week's students, of whom every third does not reply."""
    folder, returned = office.folder / f"{today:%F}", office.folder / f"data/contacts/{today:%F}"
    assert main(["worklist", "--exports", str(office.exports), "--output", str(folder)]) == 0
    returned.mkdir(parents=True)
    results = {}
    for path in sorted(folder.iterdir()):
        workbook = openpyxl.load_workbook(path)
        for cells in list(workbook["Students"].rows)[1:]:
            row = dict(zip(COLUMNS, cells, strict=True))
            if row["priority"].value == "this_week" and row["student_id"].value not in skipped:
                result = "Reached" if len(results) % 3 else "no reply"
                row["contacted_on"].value, row["result"].value = today + MIDWEEK, result
                results[row["student_id"].value] = result
        workbook.save(returned / path.name)
    shutil.copy(returned / path.name, returned / f"Copy of {path.name}")
    (returned.parent / "notes.ods").write_bytes(b"PK")
    return pd.Series(results)


def test_a_term_week_by_week(office):
    students = pd.read_parquet(office.folder / "data" / "students.parquet")
    remote = set(students["student_id"][students["campus"] == REMOTE])
    advisers = pd.read_parquet(office.folder / "data" / "advisers.parquet").set_index("student_id")
    before, results, first_flags, seen = None, None, {}, set()

    for today in MONDAYS:
        is_whole = today in (MONDAYS[0], MONDAYS[-1])
        office.build(*([] if is_whole else WHAT_A_WEEK_CHANGES), as_of_date=today.date())
        worklist = office.table("ews__worklist").set_index("student_id")
        predictions = office.table("ews__predictions")

        caseloads = advisers["adviser_id"][predictions["student_id"].unique()].value_counts()
        for adviser, own in worklist.groupby("adviser_id"):
            due = own[own["priority"] != "contacted"]
            due = due.sort_values(["is_no_contact", "p_at_risk"], ascending=False)
            places = min(math.ceil(caseloads[adviser] / 10), len(due))
            assert due["priority"].eq("this_week").tolist() == [
                *map(places.__gt__, range(len(due)))
            ]

        first_flags = (
            dict.fromkeys(predictions.query("is_flagged")["student_id"], today) | first_flags
        )
        flagged = worklist.query("flagged_modules > 0")
        assert flagged["first_flagged_on"].to_dict() == {s: first_flags[s] for s in flagged.index}
        was_listed = worklist.index.isin([] if before is None else before.index)
        assert (worklist["change"].eq("new") == ~was_listed).all()

        if results is not None:
            contacted = worklist.join(results.rename("result"), how="inner")
            assert set(contacted["last_contacted_on"]) == {today - WEEK + MIDWEEK}
            reached = contacted.query("result == 'Reached'")
            assert (reached["priority"].eq("contacted") == reached["change"].ne("worse")).all()
            seen |= {*zip(contacted["result"], contacted["priority"], strict=True)}
        # The office never gets round to the remote campus.
        before, results = worklist, work_the_lists(office, today, skipped=remote)

    assert {("Reached", "contacted"), ("Reached", "this_week"), ("no reply", "this_week")} <= seen
    assert f"advisers have contacted one group less. Campus ({REMOTE})" in office.alerts("contacts")
    (problem,) = office.query("from ews__input_problems where severity <> 'note'").itertuples()
    assert (problem.severity, "notes.ods" in problem.example) == ("warning", True)
    assert not office.alerts("drift")
    assert office.table("ews__module_outlook")["weekly_change"].notna().any()
