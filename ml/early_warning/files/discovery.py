"""Finds an input's files, and refuses any that could be a copy of another."""

import difflib
import filecmp
import re
from pathlib import Path

from early_warning.files.problems import FileError, reading, refuse_above

MAX_FILES = 5_000
READABLE = {".csv", ".tsv", ".tab", ".txt", ".xlsx", ".xlsm", ".parquet"}
# Found so that they can be refused: to pass over one would lose its rows in silence.
UNREADABLE = {".xls", ".xlsb", ".ods", ".json", ".jsonl", ".zip", ".7z", ".bz2", ".xz", ".zst"}
COPY_MARK = re.compile(r"\(\d+\)|(?<![a-z])(copy|backup|bak|old)(?![a-z])")


def extension(path: Path) -> str:
    """The format's extension, seen through `.gz`. A bare `.gz` holds CSV."""
    if path.suffix.lower() != ".gz":
        return path.suffix.lower()
    inner = Path(path.stem).suffix.lower()
    return inner if inner in READABLE | UNREADABLE else ".csv"


def find_files(
    folder: Path, name: str, *, must_exist: bool, may_repeat: bool = False
) -> list[Path]:
    """`name.csv`, or else the parts `name_*.csv` and `name/**`, in any format and letter case."""
    if not folder.is_dir():
        raise FileError(
            f"There is no folder {folder}.", "Set ews_data_dir to the folder that holds the files."
        )
    pattern = re.compile(rf"(copy of )?{name.lower().replace('_', '[ _-]?')}(?![a-z]).*")
    with reading(folder):
        entries = sorted(folder.iterdir())
        candidates = [
            path
            for entry in entries
            if pattern.fullmatch(entry.name.lower())
            for path in _files_under(entry)
        ]
    paths = [path for path in candidates if extension(path) in READABLE | UNREADABLE]
    paths = [path for path in paths if not _is_template(path, name)] or paths
    if must_exist and not paths:
        similar = difflib.get_close_matches(f"{name}.csv", [each.name for each in entries], 1, 0.8)
        raise FileError(
            f"There is no {name} file in {folder}.",
            f"Save it there as {name}.csv, .tsv, .xlsx or .parquet."
            + "".join(f" If that is {each}, rename it." for each in similar),
        )
    refuse_above(MAX_FILES, len(paths), f"The number of {name} files", "Join them into fewer.")
    if not may_repeat:
        _refuse_copies(folder, name, paths)
    return paths


def refuse_twin(path: Path, same_size: list[Path]) -> None:
    """Two parts with the same bytes are one part saved twice, whatever they are called."""
    for other in same_size:
        if filecmp.cmp(path, other, shallow=False):
            raise _copy_error(other.name, path.name)


def _is_template(path: Path, name: str) -> bool:
    """The bare header that `ews init` writes, which gives way to a file saved beside it."""
    with reading(path):
        is_small = path.name == f"{name}.csv" and path.is_file() and path.stat().st_size < 1000
        return is_small and re.fullmatch(rb"[a-z_,]+\s*", path.read_bytes()) is not None


def _files_under(entry: Path) -> list[Path]:
    # Hidden files, Office's lock files and Spark's markers hold no rows.
    if entry.name.startswith((".", "~$", "_")):
        return []
    if entry.is_dir():
        return [path for child in sorted(entry.iterdir()) for path in _files_under(child)]
    return [entry]


def _refuse_copies(folder: Path, name: str, paths: list[Path]) -> None:
    if len(paths) < 2:
        return
    labels = [path.relative_to(folder).as_posix() for path in paths]
    seen: dict[str, str] = {}
    for index, (path, label) in enumerate(zip(paths, labels, strict=True)):
        stem = label.lower().removesuffix(".gz").removesuffix(extension(path))
        is_whole = re.sub("[ _-]", "", stem) == name.lower().replace("_", "")
        if stem in seen or is_whole or COPY_MARK.search(stem):
            raise _copy_error(seen.get(stem, labels[0 if index else 1]), label)
        seen[stem] = label


def _copy_error(first: str, second: str) -> FileError:
    return FileError(
        f"{first} and {second} may hold the same rows.",
        "Move the spare copy out of the folder. If they are different parts of one table, "
        "end each name with its own label, such as _2025 and _2026.",
    )
