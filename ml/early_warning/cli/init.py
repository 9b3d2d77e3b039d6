"""`ews init`: a settings file, and a template for each input."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from early_warning.cli.dbt_runner import SETTINGS_FILE
from early_warning.errors import EarlyWarningError
from early_warning.warehouse.project import load_macros

NEXT_STEPS = """
Fill in terms.csv and enrolments.csv, or save your exports here under those names, as CSV, xlsx or
Parquet. Add students.csv for the fairness audit. A template that you leave empty is passed over.
Then run `ews check`{where}."""


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("folder", nargs="?", type=Path, default=Path(), help="default: this one")


def run(options: Namespace) -> int:
    for name, text in templates().items():
        path = options.folder / name
        print("Wrote" if write_new(path, text) else "Kept ", path)
    print(NEXT_STEPS.format(where="" if options.folder == Path() else f" in {options.folder}"))
    return 0


def templates() -> dict[str, str]:
    macros = load_macros("inputs", "settings")
    files = {SETTINGS_FILE: (Path(__file__).parent / "templates" / SETTINGS_FILE).read_text()}
    for name, layout in macros.ews_input_layout().items():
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
