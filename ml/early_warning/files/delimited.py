"""Opens CSV and TSV: in place if each line is one row of UTF-8, or else through a copy."""

import csv
import gzip
import io
from collections.abc import Collection, Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import IO, cast

from early_warning.files import cache, headers
from early_warning.files.discovery import is_gzipped
from early_warning.files.grid import Grid, select_copy
from early_warning.files.problems import RAGGED_FIX, FileError
from early_warning.files.sql import file_literal, literal

DELIMITERS = ",;\t|"
ENCODINGS = ["utf_8", "utf_16", "cp1252", "utf_16_le", "utf_16_be"]
HIGH_BYTES = bytes(range(128, 256))
# Cells past the header's width that are read only to see whether a row is too long.
SPARE_CELLS = 2


def open_bytes(path: Path) -> IO[bytes]:
    return cast(IO[bytes], gzip.open(path)) if is_gzipped(path) else path.open("rb")


def open_delimited(path: Path, label: str, keys: Collection[str], sample_bytes: int) -> Grid:
    """Only the first `sample_bytes` are inspected. A file that fits in them gets line numbers."""
    with open_bytes(path) as file:
        sample = file.read(sample_bytes)
        is_whole = not file.read(1)
    # A sample may end inside a character, and inside a line.
    encoding, text = _decode(label, sample if is_whole else sample.rstrip(HIGH_BYTES))
    lines = io.StringIO(text, newline="").readlines()
    lines = lines if is_whole else lines[:-1]
    delimiter, skipped, header = _find_layout(label, lines, keys)

    is_utf8 = encoding == "utf_8"
    if is_utf8 and _is_plain(lines, delimiter, skipped, len(header)):
        sql = _select_in_place(path, delimiter, skipped, len(header), is_numbered=is_whole)
    else:
        rows = _rows(path, label, encoding, delimiter, skipped, len(header))
        variant = (encoding, delimiter, skipped)
        sql = select_copy(cache.converted(path, rows, len(header), variant=variant))
    return Grid(header, sql, delimiter=delimiter)


def _decode(label: str, sample: bytes) -> tuple[str, str]:
    from charset_normalizer import from_bytes

    match = from_bytes(sample, cp_isolation=ENCODINGS, threshold=100, language_threshold=2).best()
    if match is None or "\0" in str(match):
        raise FileError(f"{label} is not text in a known encoding.", "Save it as CSV (UTF-8).")
    return match.encoding, str(match)


def _reader(lines: Iterable[str], delimiter: str, *, strict: bool = False) -> "csv.Reader":
    return csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=strict)


def _find_layout(label: str, lines: list[str], keys: Collection[str]) -> tuple[str, int, list[str]]:
    """The delimiter, the number of lines down to the header's end, and the header."""
    layouts = []
    for delimiter in DELIMITERS:
        reader = _reader(lines[: headers.SEARCHED_ROWS], delimiter)
        ends, rows = zip(*[(reader.line_num, row) for row in reader] or [(0, [])], strict=True)
        matched, width, index = headers.find_header(rows, keys)
        layouts.append(((matched, width), delimiter, ends[index], rows[index]))
    _, delimiter, skipped, row = max(layouts, key=lambda layout: layout[0])
    return delimiter, skipped, headers.checked_header(label, row)


def _is_plain(lines: list[str], delimiter: str, skipped: int, width: int) -> bool:
    """Whether DuckDB will see the same rows as the csv module, one to a line."""
    end = len(lines)
    while end > skipped and not lines[end - 1].strip():
        end -= 1
    endings = {line[-2:] == "\r\n" or line[-1] for line in lines if line[-1] in "\r\n"}
    if len(endings) > 1 or any(line.count('"') % 2 for line in lines[:skipped]):
        return False
    try:
        rows = _reader(lines[skipped:end], delimiter, strict=True)
        count = sum(len(row) == width or _is_padded(row, width) for row in rows)
    except csv.Error:
        return False
    return count == end - skipped and not any(
        f"{delimiter} " in line and '"' in line for line in lines
    )


def _is_padded(row: list[str], width: int) -> bool:
    return len(row) > width >= headers.width(row)


def _select_in_place(
    path: Path, delimiter: str, skipped: int, width: int, *, is_numbered: bool
) -> str:
    cells = [f"c{index}" for index in range(width + SPARE_CELLS)]
    types = ", ".join(f"{cell}: 'varchar'" for cell in cells)
    # No text stands for null, so a null is a cell that a short row lacks.
    scan = f"""read_csv(
        {file_literal(path)}, columns = {{{types}}}, delim = {literal(delimiter)}, skip = {skipped},
        compression = '{"gzip" if is_gzipped(path) else "none"}', parallel = {not is_numbered},
        auto_detect = false, header = false, quote = '"', escape = '"', strict_mode = false,
        null_padding = true, nullstr = chr(1), hive_partitioning = false
    )"""
    line = f"{skipped} + row_number() over ()" if is_numbered else "null::bigint"
    spare = " or ".join(f"coalesce(trim({cell}) <> '', false)" for cell in cells[width:])
    return f"""
        select *, case when c{width} is null then c{width - 1} is null else {spare} end as is_ragged
        from (select *, {line} as line from {scan})
        where case when c0 >= '!' then true else trim(concat({", ".join(cells)})) <> '' end
    """


def _rows(
    path: Path, label: str, encoding: str, delimiter: str, skipped: int, width: int
) -> Iterator[tuple[int, list[str]]]:
    with io.TextIOWrapper(open_bytes(path), encoding, newline="") as file:
        reader = _reader(islice(file, skipped, None), delimiter, strict=True)
        line = skipped + 1
        try:
            for row in reader:
                if headers.width(row):
                    if len(row) != width and not _is_padded(row, width):
                        problem = f"there are {len(row)} cells, but the header has {width}"
                        raise FileError(f"{label}, line {line}: {problem}.", RAGGED_FIX)
                    yield line, row
                line = skipped + reader.line_num + 1
        except csv.Error as error:
            raise FileError(
                f"{label}, line {line}: a cell is badly quoted or too long ({error}).",
                "Close each quotation mark at the end of its cell, and double those inside it.",
            ) from error
