"""What `ews init`, `check`, `build` and `demo` do before and after dbt."""

import re
from argparse import Namespace
from pathlib import Path

import duckdb
import pytest
import yaml

from early_warning.cli import build, dbt_runner, main
from early_warning.files import read_input
from early_warning.warehouse.project import load_macros, project_directory

LAYOUT = load_macros("inputs").ews_input_layout()


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("EWS_DATABASE", raising=False)
    return tmp_path


def rows(name, folder):
    query = read_input(name, {"input_layout": LAYOUT, "data_dir": str(folder)})
    with duckdb.connect() as connection, query.sql_on(connection) as sql:
        return connection.sql(sql).df()


def test_init_never_overwrites(folder):
    Path("terms.csv").write_text("mine")
    Path("early_warning.yml").write_text("mine too")
    assert main(["init"]) == 0
    assert Path("terms.csv").read_text() == "mine"
    assert Path("early_warning.yml").read_text() == "mine too"
    assert Path("enrolments.csv").read_text().startswith("student_id,module_id,term_id,")


def test_an_untouched_template_has_no_rows_and_no_problems(folder):
    main(["init"])
    assert [name for name in LAYOUT if len(rows(name, folder))] == []


def test_a_template_gives_way_to_an_export_saved_beside_it(folder):
    main(["init"])
    Path("terms_2026.tsv").write_text("term_id\tstarts_on\tends_on\nt\t2026-01-12\t2026-04-22\n")
    assert rows("terms", folder)["term_id"].tolist() == ["t"]


def test_every_suggestion_in_the_settings_file_is_a_setting():
    main(["init"])
    path = Path("early_warning.yml")
    path.write_text(re.sub(r"(?m)^# (?=ews_|  )", "", path.read_text()))
    given = dbt_runner.variables(Namespace(settings=None, vars="{}"))
    assert len(given) > 10
    assert given.keys() == yaml.safe_load(path.read_text()).keys()


def test_the_reference_names_every_column():
    sections = (project_directory() / "docs" / "inputs.md").read_text().split("\n### ")
    for name, layout in LAYOUT.items():
        [section] = [each for each in sections if each.startswith(f"{name}\n")]
        columns = [*layout["required"], *layout["optional"]]
        assert [column for column in columns if f"`{column}`" not in section] == []


@pytest.mark.parametrize("command", ["check", "build"])
@pytest.mark.parametrize(
    ("line", "message"),
    [
        (
            "ews_band_cutofs: [40, 70]",
            "ews_band_cutofs is not a setting. Did you mean ews_band_cutoffs?",
        ),
        ("band_cutoffs: [40, 70]", "band_cutoffs is not a setting. Did you mean ews_band_cutoffs?"),
        ("ews_colour: red", "ews_colour is not a setting. docs/settings.md lists them."),
        ("ews_as_of_date: 2026-02-30", "early_warning.yml is not valid YAML"),
        ("ews_source: project", "which is for `dbt build` in that project"),
        ("ews_source: null", "Start with `ews init`"),
    ],
)
def test_a_slip_in_the_settings_file_is_refused(folder, capsys, command, line, message):
    Path("early_warning.yml").write_text(f"ews_source: files\n{line}\n")
    assert main([command]) == 2
    assert message in capsys.readouterr().err
    assert [path.name for path in folder.iterdir()] == ["early_warning.yml"]


def test_another_dbt_project_is_not_built(capsys):
    Path("dbt_project.yml").write_text("name: theirs\n")
    assert main(["build"]) == 2
    assert "This folder is a dbt project" in capsys.readouterr().err


def test_the_history_stays_beside_the_settings_file(folder):
    main(["init", "college"])
    options = Namespace(settings=Path("college/early_warning.yml"), vars="{}")
    assert dbt_runner.exports_folder(options) == folder / "college" / "early_warning_exports"
    assert Path(dbt_runner.variables(options)["ews_data_dir"]) == folder / "college"


@pytest.mark.parametrize("name", ["report.html", "early_warning.duckdb", "early_warning.yml"])
def test_the_demo_refuses_a_folder_with_real_work(folder, capsys, name):
    Path(name).write_text("real")
    assert main(["demo", "."]) == 2
    assert "holds files that are not the demo's" in capsys.readouterr().err
    assert [(path.name, path.read_text()) for path in folder.iterdir()] == [(name, "real")]


@pytest.mark.parametrize("reaches_the_exports", [True, False])
def test_a_failed_build_is_reported_only_if_it_got_as_far_as_the_gate(
    folder, monkeypatch, reaches_the_exports
):
    reports = []
    monkeypatch.setattr(build, "write_report", lambda *paths: reports.append(paths))

    def failing_build():
        if reaches_the_exports:
            Path("build.json").write_text("{}")
        return 1

    assert build.build_and_report(failing_build, exports=folder, output=Path("r.html")) == 1
    assert len(reports) == reaches_the_exports
