"""`ews demo`: the check, the build and the report, on the simulated university."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from early_warning.cli import build, check, dbt_runner, init
from early_warning.errors import EarlyWarningError

SETTINGS = "# Written by `ews demo`. Every student in this folder is simulated.\news_source: demo\n"


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("folder", nargs="?", type=Path, default=Path("ews_demo"), help="default: %(default)s")
    add("--vars", default="{}", metavar="YAML", help="settings, such as '{ews_demo_seed: 1}'")
    add("--verbose", action="store_true", help="show dbt's own output")


def run(options: Namespace) -> int:
    folder = options.folder.absolute()
    if not _is_free(folder):
        raise EarlyWarningError(
            f"{options.folder} holds files that are not the demo's. Name a new folder."
        )
    options.settings = folder / dbt_runner.SETTINGS_FILE
    init.write_new(options.settings, SETTINGS)
    if (source := dbt_runner.variables(options)["ews_source"]) != "demo":
        raise EarlyWarningError(f"ews_source is {source}. For your own data, use `ews build`.")

    print("The university is simulated. First, what `ews check` says of its records.\n")
    if status := check.check(options):
        return status
    print()
    database = folder / dbt_runner.DEFAULT_DATABASE
    status = build.build_and_report(
        lambda: dbt_runner.run_dbt(options, "build", apart=database),
        exports=dbt_runner.beside(database),
        output=folder / build.REPORT_FILE,
    )
    print("\nFor your own records, run `ews init` in an empty folder.")
    return status


def _is_free(folder: Path) -> bool:
    """Whether the folder is new, empty, or as the demo set it up."""
    settings = folder / dbt_runner.SETTINGS_FILE
    if settings.is_file():
        return settings.read_text(errors="replace") == SETTINGS
    return not folder.exists() or (folder.is_dir() and not any(folder.iterdir()))
