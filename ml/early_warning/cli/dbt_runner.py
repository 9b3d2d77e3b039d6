"""How `ews` commands find the user's settings and run dbt with them."""

import argparse
import json
import os
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import yaml

from early_warning.cli.narration import Narrator, explain_failures
from early_warning.errors import EarlyWarningError
from early_warning.warehouse.project import load_macros, project_directory

SETTINGS_FILE = "early_warning.yml"
DEFAULT_DATABASE = "early_warning.duckdb"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--settings", type=Path, metavar="FILE", help=f"default: {SETTINGS_FILE}, if it is here"
    )
    parser.add_argument("--vars", default="{}", metavar="YAML", help="settings on top of the file")
    parser.add_argument("--target", help="the dbt target, such as postgres")
    parser.add_argument("--verbose", action="store_true", help="show dbt's own output")


def add_exports_arguments(parser: argparse.ArgumentParser) -> None:
    """For a command that reads the last build's exports, and runs no dbt."""
    parser.add_argument(
        "--exports",
        type=Path,
        metavar="DIR",
        help=f"the build's Parquet exports (default: ews_export_dir in {SETTINGS_FILE}, "
        "or else the folder beside the EWS_DATABASE file)",
    )
    parser.add_argument(
        "--settings", type=Path, metavar="FILE", help=f"default: {SETTINGS_FILE}, if it is here"
    )
    parser.set_defaults(vars="{}")


def home(options: argparse.Namespace) -> Path:
    """The settings file's folder. What a command writes goes there, wherever it is run from."""
    return Path(options.settings or SETTINGS_FILE).absolute().parent


def variables(options: argparse.Namespace) -> dict[str, Any]:
    """The dbt vars, with their folders made absolute."""
    path = options.settings or Path(SETTINGS_FILE)
    from_file: dict[str, Any] = {}
    if path.is_file():
        from_file = _settings(path.read_bytes(), str(path), folder=path.parent)
    elif options.settings:
        raise EarlyWarningError(f"There is no settings file {path}. `ews init` writes one.")
    return {**from_file, **_settings(options.vars, "--vars", folder=Path())}


def require_source(options: argparse.Namespace) -> None:
    """Refuse to guess whose data is meant, and leave another dbt project's builds to dbt."""
    if not _is_ours():
        raise EarlyWarningError(
            "This folder is a dbt project. Check its inputs with `dbt build --select"
            " +ews__input_problems`, and build with `dbt build`, then `ews report`."
        )
    source = variables(options).get("ews_source")
    if source == "project":
        raise EarlyWarningError("ews_source is project, which is for `dbt build` in that project.")
    if source is None:
        raise EarlyWarningError(
            f"ews_source is not set in {options.settings or SETTINGS_FILE}. Start with `ews init`"
            " for your own files, or `ews demo` for a simulated university."
        )


def exports_folder(options: argparse.Namespace) -> Path:
    """Where a DuckDB build with these settings writes its exports."""
    return Path(variables(options).get("ews_export_dir") or beside(database(options)))


def beside(file: Path) -> Path:
    return file.with_name(f"{file.stem}_exports")


def run_dbt(options: argparse.Namespace, *arguments: str, apart: Path | None = None) -> int:
    """Run the dbt project in the current folder, or else the one that came with this package.

    With `apart`, run this package's on that DuckDB file, whichever warehouse the environment names.
    The status is 1 if a model or test failed, and 2 if dbt could not run them.
    """
    if find_spec("dbt") is None or (apart and find_spec("dbt.adapters.duckdb") is None):
        raise EarlyWarningError("This needs dbt. Install early-warning's duckdb extra.")
    from dbt.cli.main import dbtRunner

    words, given, profiles = [*arguments], variables(options), project_directory()
    os.environ["EWS_DATABASE"] = str(apart or database(options))
    if apart:
        words += ["--profiles-dir", str(profiles), "--profile", "early_warning", "-t", "duckdb"]
    elif options.target:
        words += ["--target", options.target]
    if apart or _local_project() is None:
        # dbt would otherwise write its logs, compiled SQL and user id among the installed files.
        work = work_folder(options, apart)
        words += ["--project-dir", str(project_directory()), "--no-send-anonymous-usage-stats"]
        words += ["--target-path", str(work / "target"), "--log-path", str(work / "logs")]
        os.environ.setdefault("DBT_PROFILES_DIR", str(profiles))
        given.setdefault("ews_data_dir", str(home(options)))
    # In a project's own folder, only the commands that go on to read the exports place them.
    if apart or _local_project() is None or arguments[0] == "build":
        given["ews_export_dir"] = str(beside(apart) if apart else exports_folder(options))
    words += ["--vars", json.dumps(given, default=str)]

    # dbt's logs can quote a record, and DuckDB spills rows to files of its own.
    os.umask(os.umask(0o077) | 0o007)
    if options.verbose:
        result = dbtRunner().invoke(words)
    else:
        result = dbtRunner(callbacks=[Narrator()]).invoke([*words, "--log-level", "none"])
        explain_failures(result)
    return 0 if result.success else 2 if result.exception else 1


def work_folder(options: argparse.Namespace, apart: Path | None) -> Path:
    return home(options) / ".ews" / (apart.stem if apart else "")


def _is_ours() -> bool:
    return _local_project() in (None, "early_warning")


def _local_project() -> str | None:
    """The name of the dbt project in the current folder, if there is one."""
    path = Path("dbt_project.yml")
    return str(_mapping(path.read_bytes(), str(path)).get("name")) if path.is_file() else None


def database(options: argparse.Namespace) -> Path:
    return Path(os.environ.get("EWS_DATABASE") or home(options) / DEFAULT_DATABASE).absolute()


def _settings(text: str | bytes, origin: str, *, folder: Path) -> dict[str, Any]:
    given = _mapping(text, origin)
    # Another project's vars are its own business.
    names = [name for name in map(str, given) if _is_ours() or name.startswith("ews_")]
    if problems := load_macros("settings").ews_unknown_settings(names):
        raise EarlyWarningError("\n".join(f"{origin}: {problem}" for problem in problems))
    for name in ("ews_data_dir", "ews_export_dir"):
        if isinstance(given.get(name), str):
            given[name] = str((folder / Path(given[name]).expanduser()).absolute())
    return given


def _mapping(text: str | bytes, origin: str) -> dict[str, Any]:
    try:
        given = yaml.safe_load(text) or {}
    except (yaml.YAMLError, ValueError) as error:
        raise EarlyWarningError(f"{origin} is not valid YAML: {error}") from error
    if not isinstance(given, dict):
        raise EarlyWarningError(f"{origin} must hold settings such as `ews_source: files`.")
    return given
