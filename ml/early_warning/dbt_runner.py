"""How `ews` commands find the user's settings and run dbt with them."""

import argparse
import json
import os
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import yaml

from early_warning.errors import EarlyWarningError
from early_warning.project import project_directory

SETTINGS_FILE = "early_warning.yml"
DEFAULT_DATABASE = "early_warning.duckdb"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--settings", type=Path, metavar="FILE", help=f"default: {SETTINGS_FILE}, if it is here"
    )
    parser.add_argument("--vars", default="{}", metavar="YAML", help="settings on top of the file")
    parser.add_argument("--target", help="the dbt target, such as postgres")


def variables(options: argparse.Namespace) -> dict[str, Any]:
    """The dbt vars. Folders become absolute, because dbt works from the project's folder."""
    path = options.settings or Path(SETTINGS_FILE)
    from_file: dict[str, Any] = {}
    if path.is_file():
        from_file = _mapping(path.read_bytes(), str(path), folder=path.parent)
    elif options.settings:
        raise EarlyWarningError(f"There is no settings file {path}. `ews init` writes one.")
    return {**from_file, **_mapping(options.vars, "--vars", folder=Path())}


def exports_folder(options: argparse.Namespace) -> Path:
    """Where a DuckDB build with these settings writes its exports."""
    database = _database()
    beside_database = database.with_name(f"{database.stem}_exports")
    return Path(variables(options).get("ews_export_dir") or beside_database)


def run_dbt(options: argparse.Namespace, *arguments: str, **extra_variables: Any) -> int:
    """Run the dbt project in the current folder, or else the one that came with this package."""
    if find_spec("dbt") is None:
        raise EarlyWarningError(
            "dbt is not installed. Install early-warning with its duckdb extra."
        )
    from dbt.cli.main import dbtRunner

    given = {**variables(options), **extra_variables}
    words = [*arguments, *(["--target", options.target] if options.target else [])]
    if not Path("dbt_project.yml").is_file():
        project, work = project_directory(), Path(".ews").resolve()
        os.environ["EWS_DATABASE"] = str(_database())
        os.environ.setdefault("DBT_PROFILES_DIR", str(project / "profiles"))
        words += ["--project-dir", str(project)]
        words += ["--target-path", str(work / "target"), "--log-path", str(work / "logs")]
        given = {"ews_data_dir": str(Path.cwd()), **given}
        given["ews_export_dir"] = given.get("ews_export_dir") or str(exports_folder(options))
    result = dbtRunner().invoke([*words, "--vars", json.dumps(given, default=str)])
    return 0 if result.success else 2 if result.exception else 1


def _database() -> Path:
    return Path(os.environ.get("EWS_DATABASE", DEFAULT_DATABASE)).absolute()


def _mapping(text: str | bytes, origin: str, *, folder: Path) -> dict[str, Any]:
    try:
        given = yaml.safe_load(text) or {}
    except (yaml.YAMLError, ValueError) as error:
        raise EarlyWarningError(f"{origin} is not valid YAML: {error}") from error
    if not isinstance(given, dict):
        raise EarlyWarningError(f"{origin} must hold settings such as `ews_source: files`.")
    for name in ("ews_data_dir", "ews_export_dir"):
        if isinstance(given.get(name), str):
            given[name] = str((folder / Path(given[name]).expanduser()).absolute())
    return given
