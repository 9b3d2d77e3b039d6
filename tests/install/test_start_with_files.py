"""docs/start-with-files.md, from a wheel and on the newest Python."""

import os
import shutil
import sys
import zipfile

import pandas as pd
import pytest

from support.data import DEMO_AS_OF, university
from support.needs import require

pytestmark = pytest.mark.install

SMALL_DEMO = (
    "{ews_demo_students: 40, ews_folds: 1, ews_max_recall_gap: 1, ews_min_group_outcomes: 0}"
)


def files_in(folder):
    paths = (path for path in folder.rglob("*") if "__pycache__" not in path.parts)
    return {path: path.stat().st_mtime_ns for path in paths if path.is_file()}


def test_a_researcher_gets_from_a_wheel_to_a_report(terminal, repository, blocks, tmp_path):
    newest = shutil.which("python3.14")
    require(newest, "Python 3.14")
    (tmp_path / "bin").mkdir()
    (tmp_path / "bin" / "python3").symlink_to(newest)
    terminal.environment["PATH"] = f"{tmp_path / 'bin'}{os.pathsep}{os.environ['PATH']}"
    terminal.run(f"'{sys.executable}' -m build --outdir '{tmp_path}/dist' '{repository}'")
    [wheel] = (tmp_path / "dist").glob("*.whl")
    names = zipfile.ZipFile(wheel).namelist()
    project = [name.split("/", 2)[2] for name in names if "/dbt_project/" in name]
    assert {name.split("/")[0] for name in project} == {
        *("analyses", "dbt_project.yml", "macros", "models", "profiles.yml", "seeds", "tests")
    }
    assert all(name.startswith("models/") for name in project if name.endswith(".py"))

    install, demo, init, check, build = blocks("start-with-files.md", "sh", CLONE=wheel)
    terminal.run(install)
    assert "Python 3.14." in terminal.run("python --version")
    folder = terminal.folder
    installed = files_in(folder / ".venv")

    terminal.environment["EWS_DATABASE"] = str(folder / "real.duckdb")
    shown = terminal.run(f"{demo.strip()} --vars '{SMALL_DEMO}'")
    assert "simulated" in shown
    assert "site-packages" not in shown
    assert "simulated" in (folder / "ews_demo" / "report.html").read_text().lower()
    assert {path.name for path in folder.iterdir()} == {".venv", "ews_demo"}
    del terminal.environment["EWS_DATABASE"]

    terminal.run(init)
    inputs = university(intake=60)
    inputs["terms"].to_excel(folder / "terms.xlsx", index=False)
    inputs["enrolments"].to_csv(folder / "enrolments.csv", index=False)
    inputs["students"][["student_id", "gender"]].to_csv(folder / "students.csv", index=False)
    with (folder / "early_warning.yml").open("a") as settings:
        settings.write(f"ews_as_of_date: {DEMO_AS_OF}\news_folds: 1\n")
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
