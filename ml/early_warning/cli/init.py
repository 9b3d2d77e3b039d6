"""`ews init`: a settings file, and a template for each input."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from early_warning.cli import courses, dbt_runner
from early_warning.cli.dbt_runner import SETTINGS_FILE
from early_warning.cli.scratch import platform_schema
from early_warning.errors import EarlyWarningError
from early_warning.files.platforms import has_files
from early_warning.warehouse.project import load_macros

NEXT_STEPS = """
Fill in terms.csv and enrolments.csv, or save your exports here under those names, as CSV, xlsx or
Parquet. Add students.csv for the fairness audit. A template that you leave empty is passed over.
Then run `ews check`{where}."""
PLATFORM_STEPS = """
Put the platform's files in {folder}, as docs/{page}.md describes, and your registry's terms,
enrolments and students beside the settings. Then run this again, to draft courses.csv."""
# The inputs that need no template, because the platform supplies them.
PLATFORMS = {
    "moodle": ["assessments", "submissions", "activity"],
    "canvas": ["assessments", "submissions", "activity"],
    "moodle_logs": ["activity"],
}


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("folder", nargs="?", type=Path, default=Path(), help="default: this one")
    parser.add_argument("--platform", choices=PLATFORMS, help="read it, and draft courses.csv")
    parser.add_argument("--target", help="the dbt target that has its schema, such as postgres")
    parser.add_argument("--verbose", action="store_true", help="show dbt's own output")


def run(options: Namespace) -> int:
    is_new = not (options.folder / SETTINGS_FILE).exists()
    for name, text in templates(options.platform).items():
        path = options.folder / name
        if write_new(path, text):
            print("Wrote", path)
        elif is_new or not options.platform:
            print("Kept ", path)
    if options.platform:
        return _connect(options)
    print(NEXT_STEPS.format(where="" if options.folder == Path() else f" in {options.folder}"))
    return 0


def _connect(options: Namespace) -> int:
    options.settings, options.vars = options.folder / SETTINGS_FILE, "{}"
    given = dbt_runner.variables(options)
    if given.get("ews_platform") != options.platform:
        raise EarlyWarningError(
            f"Set `ews_platform: {options.platform}` in {options.settings}, and run this again."
        )
    dbt_runner.require_source(options)
    data = Path(given.get("ews_data_dir") or options.folder)
    if platform_schema(options) or has_files({"platform": options.platform, "data_dir": data}):
        return courses.draft(options)
    (data / options.platform).mkdir(parents=True, exist_ok=True)
    page = options.platform.replace("_", "-")
    print(PLATFORM_STEPS.format(folder=data / options.platform, page=page))
    return 0


def templates(platform: str | None) -> dict[str, str]:
    macros = load_macros("inputs", "settings")
    settings = (Path(__file__).parent / "templates" / SETTINGS_FILE).read_text()
    if platform:
        settings = settings.replace("# ews_platform: moodle", f"ews_platform: {platform}")
    files = {SETTINGS_FILE: settings}
    for name, layout in macros.ews_input_layout().items():
        if name in (PLATFORMS[platform] if platform else ["courses"]):
            continue
        columns = [*layout["required"], *layout["optional"]]
        if layout.get("extra_columns"):
            columns += macros.ews_defaults()["expected_attributes"]
        files[f"{name}.csv"] = ",".join(columns) + "\n"
    return files


def write_new(path: Path, text: str) -> bool:
    """Whether the file was written. One that exists is never touched."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        if path.exists():
            return False
        with path.open("x", encoding="utf-8") as file:
            file.write(text)
    except OSError as error:
        raise EarlyWarningError(
            f"{path} cannot be written: {error.strerror}. Name another folder."
        ) from error
    return True
