"""The folders show the flow: nothing reaches back from a later stage, or in from a tool."""

import ast
import json
import re
import subprocess

import pytest

from support.warehouse import REPOSITORY, Warehouse

STAGES = [
    *("sources", "staging", "outcomes", "checks", "features", "training", "study", "gate"),
    *("scoring", "advising", "monitoring", "exports"),
]
THIN_LAYER = ["model", "training", "scoring"]
MAY_IMPORT = {*THIN_LAYER, "warehouse", "errors"}
PACKAGE = REPOSITORY / "ml" / "early_warning"


def backward_refs(nodes):
    """From dbt's own graph, so that a ref made by a macro or a loop counts too."""
    stage = {
        key: STAGES.index(node["path"].split("/")[0])
        for key, node in nodes.items()
        if node["resource_type"] == "model"
    }
    return [
        (nodes[key]["name"], nodes[parent]["name"])
        for key in stage
        for parent in nodes[key]["depends_on"]["nodes"]
        if stage.get(parent, 0) > stage[key]
    ]


def imported_parts(source):
    """The parts of early_warning that some code imports, even inside a function."""
    names = []
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            names += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            module = "early_warning.relative" if node.level else node.module
            names += [f"{module}.{alias.name}" for alias in node.names]
    return {found[1] for name in names if (found := re.match(r"early_warning\.(\w+)", name))}


def test_every_folder_of_models_is_a_stage():
    assert {path.name for path in (REPOSITORY / "models").iterdir() if path.is_dir()} == {*STAGES}


@pytest.mark.parametrize(
    ("source", "platform"), [("demo", None), ("files", None), ("oulad", None), ("files", "moodle")]
)
def test_no_model_refs_a_later_stage(source, platform, tmp_path):
    warehouse = Warehouse(tmp_path, {"source": source, "data_dir": ".", "platform": platform})
    assert warehouse.dbt("parse").code == 0
    assert backward_refs(json.loads((tmp_path / "target/manifest.json").read_text())["nodes"]) == []


def test_a_ref_to_a_later_stage_is_found():
    def model(name, path, *parents):
        depends_on = {"nodes": parents}
        return {"name": name, "path": path, "resource_type": "model", "depends_on": depends_on}

    nodes = {"a": model("a", "staging/a.sql", "b"), "b": model("b", "gate/b.sql")}
    assert backward_refs(nodes) == [("a", "b")]


@pytest.mark.parametrize("folder", [*THIN_LAYER, "warehouse"])
def test_the_thin_layer_imports_no_tool(folder):
    parts = [imported_parts(path.read_text()) for path in (PACKAGE / folder).rglob("*.py")]
    assert set() < set().union(*parts) <= MAY_IMPORT


def test_an_import_of_a_tool_is_found_in_any_form():
    source = "import early_warning.cli\ndef f():\n    from early_warning import report"
    assert imported_parts(source) == {"cli", "report"}


def test_the_repository_has_no_symbolic_link_for_windows_to_turn_into_text():
    staged = subprocess.check_output(["git", "ls-files", "--stage"], cwd=REPOSITORY, text=True)
    assert [line for line in staged.splitlines() if line.startswith("120000")] == []
