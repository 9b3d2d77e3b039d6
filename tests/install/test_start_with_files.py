"""docs/start-with-files.md, from a wheel."""

import sys
import zipfile

import pandas as pd
import pytest

from support.data import DEMO_AS_OF, university

pytestmark = pytest.mark.install


def files_in(folder):
    paths = (path for path in folder.rglob("*") if "__pycache__" not in path.parts)
    return {path: path.stat().st_mtime_ns for path in paths if path.is_file()}


def test_a_researcher_gets_from_a_wheel_to_a_report(terminal, repository, blocks, tmp_path):
    terminal.run(f"'{sys.executable}' -m build --outdir '{tmp_path}/dist' '{repository}'")
    [wheel] = (tmp_path / "dist").glob("*.whl")
    names = zipfile.ZipFile(wheel).namelist()
    project = [name.split("/", 2)[2] for name in names if "/dbt_project/" in name]
    assert {name.split("/")[0] for name in project} == {
        *("analyses", "dbt_project.yml", "macros", "models", "profiles", "seeds", "tests")
    }
    assert all(name.startswith("models/") for name in project if name.endswith(".py"))

    install, demo, init, check, build = blocks("start-with-files.md", "sh", CLONE=wheel)
    terminal.run(install)
    folder = terminal.folder
    installed = files_in(folder / ".venv")

    terminal.environment["EWS_DATABASE"] = str(folder / "real.duckdb")
    assert "simulated" in terminal.run(demo)
    assert "simulated" in (folder / "ews_demo" / "report.html").read_text().lower()
    assert {path.name for path in folder.iterdir()} == {".venv", "ews_demo"}
    del terminal.environment["EWS_DATABASE"]

    terminal.run(init)
    inputs = university(intake=60)
    inputs["terms"].to_excel(folder / "terms.xlsx", index=False)
    inputs["enrolments"].to_csv(folder / "enrolments.csv", index=False)
    inputs["students"][["student_id", "gender"]].to_csv(folder / "students.csv", index=False)
    with (folder / "early_warning.yml").open("a") as settings:
        settings.write(f"ews_as_of_date: {DEMO_AS_OF}\n")
        # Of two groups one is always behind, so the gate is sure to block.
        settings.write("ews_max_recall_gap: 0\news_min_group_outcomes: 0\n")
    assert "No errors." in terminal.run(check)

    exports = folder / "early_warning_exports"
    assert "BLOCKED" in terminal.run(build, status=1)
    assert "blocked" in (folder / "report.html").read_text().lower()
    assert pd.read_parquet(exports / "ews__predictions.parquet").empty

    terminal.run("ews override --approved-by Registrar --reason Testing --expires-on 2027-06-30")
    terminal.run(build)
    predictions = pd.read_parquet(exports / "ews__predictions.parquet")
    assert 0 < predictions["is_flagged"].sum() < len(predictions)

    student = predictions["student_id"].min()
    mistaken = f"ews erase {student} --vars '{{ews_source: demo}}'"
    assert "Nothing was erased." in terminal.run(mistaken, status=1)
    assert "Erased rows from" in terminal.run(f"ews erase {student}")
    assert student not in set(pd.read_parquet(exports / "ews__predictions.parquet")["student_id"])
    assert files_in(folder / ".venv") == installed
