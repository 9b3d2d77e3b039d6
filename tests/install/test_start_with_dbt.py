"""docs/start-with-dbt.md, in the example project, from a git URL, on dbt 1.12 and DuckDB 1.5."""

import shutil

import duckdb
import pytest
import yaml

pytestmark = pytest.mark.install

# dbt-core 1.12 runs without its experimental parser, which cannot be built behind a package mirror.
INSTALL_DBT = """
python3 -m venv .venv && . .venv/bin/activate
pip install --no-deps 'dbt-core>=1.12,<1.13' 'dbt-duckdb>=1.12,<2'
python - > needs.txt <<'END'
from importlib.metadata import requires
for need in requires("dbt-core") + requires("dbt-duckdb"):
    if not need.startswith("dbt-core"):
        print(need)
END
pip install -r needs.txt 'duckdb==1.5.*'
"""


def test_an_engineer_gets_from_a_git_url_to_predictions(terminal, repository, blocks):
    page, folder = "start-with-dbt.md", terminal.folder
    shutil.copytree(repository / "examples" / "host_project", folder, dirs_exist_ok=True)
    terminal.run(INSTALL_DBT)
    placeholders = {"GIT_URL": repository.as_uri(), "REVISION": "tested"}
    packages, settings, seeds = blocks(page, "yaml", **placeholders)
    install, build = blocks(page, "sh", **placeholders)

    example = yaml.safe_load((folder / "dbt_project.yml").read_text())
    assert yaml.safe_load(settings)["vars"].items() <= example["vars"].items()
    assert yaml.safe_load(seeds)["seeds"] == example["seeds"]
    assert blocks(page, "sql") == [
        (folder / "models/early_warning_inputs/enrolments.sql").read_text()
    ]

    (folder / "packages.yml").write_text(packages)
    forgetful = terminal.run("dbt deps && dbt build", status=2)
    assert "The Python package early-warning is not installed" in forgetful
    before = set(terminal.run("pip freeze").splitlines())
    terminal.run(install)
    assert before < set(terminal.run("pip freeze").splitlines())
    output = terminal.run(build)
    assert "Running with dbt=1.12." in output
    assert "These optional columns are absent" in output
    terminal.run("ews report --exports university_exports")
    assert (folder / "report.html").is_file()

    with duckdb.connect(folder / "university.duckdb", read_only=True) as connection:
        assert connection.sql("select count(*) from ews__predictions").fetchall() == [(4000,)]
        assert connection.sql("select count(*) from flagged_by_module").fetchall() == [(2,)]
        tables = connection.sql("select table_schema, table_name from information_schema.tables")
        tables = tables.fetchall()
    public = {name for schema, name in tables if schema == "main" and not name.startswith("ews__")}
    assert public == {"flagged_by_module", "grades", "fairness_overrides"}
    assert not [name for _, name in tables if name.startswith(("demo_", "files_", "oulad_"))]

    # The example reads no files, so this tries their reader on the older DuckDB.
    terminal.run(
        "pip install pytest pytest-xdist filelock hypothesis\n"
        f"pytest -q -p no:cacheprovider '{repository}/tests/python/files/test_problems.py'"
    )
