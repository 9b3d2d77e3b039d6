"""Opens CSV and TSV: in place if each line is one row of UTF-8, or else through a copy."""

import _csv
import csv
import io
import re
import statistics
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from early_warning.files import cache, headers
from early_warning.files.discovery import is_gzipped
from early_warning.files.grid import Grid, select_copy
from early_warning.files.problems import RAGGED_FIX, FileError
from early_warning.files.sampling import UTF_8, Budget, Sample, open_bytes, take_sample
from early_warning.files.sql import file_literal, literal

DELIMITERS = ",;\t|"


@dataclass(frozen=True)
class Layout:
    delimiter: str
    header: list[str]
    header_ends_on_line: int
    # More than the header's cells where every row ends with a delimiter.
    most_cells: int

    def fits(self, row: list[str]) -> bool:
        width = len(self.header)
        return len(row) == width or headers.width(row) <= width < len(row) <= self.most_cells


def open_delimited(path: Path, label: str, keys: Collection[str], budget: Budget) -> Grid:
    sample = take_sample(path, label, budget)
    layout = _find_layout(label, sample.lines[: headers.SEARCHED_ROWS], keys)
    if sample.encoding == UTF_8 and _is_plain(sample.lines, layout):
        sql = _select_in_place(path, layout, sample)
    else:
        rows = _rows(path, label, sample.encoding, layout)
        variant = (sample.encoding, layout)
        sql = select_copy(cache.converted(path, rows, len(layout.header), variant=variant))
    return Grid(layout.header, sql, delimiter=layout.delimiter)


def _reader(lines: Iterable[str], delimiter: str, *, strict: bool = False) -> "_csv.Reader":
    return csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=strict)


def _find_layout(label: str, lines: list[str], keys: Collection[str]) -> Layout:
    """The delimiter that shows most of the wanted names, or else most columns."""
    candidates = []
    for delimiter in DELIMITERS:
        reader = _reader(lines, delimiter)
        ends, rows = zip(*[(reader.line_num, row) for row in reader] or [(0, [])], strict=True)
        matched, width, index = headers.find_header(rows, keys)
        candidates.append(((matched, width), delimiter, ends[index], rows[index:]))
    _, delimiter, end, (first, *body) = max(candidates, key=lambda candidate: candidate[0])
    header = headers.checked_header(label, first)
    usual = statistics.median_low([len(row) for row in body if headers.width(row)] or [0])
    unnamed = [""] * (min(usual, len(first)) - len(header))
    return Layout(delimiter, header + unnamed, end, max(usual, len(first)))


def _is_plain(lines: list[str], layout: Layout) -> bool:
    """Whether DuckDB will see the same rows as the csv module, one to a line."""
    start, end = layout.header_ends_on_line, len(lines)
    while end > start and not lines[end - 1].strip():
        end -= 1
    text = "".join(lines)
    has_mixed_endings = len({text.count("\r"), text.count("\n"), text.count("\r\n")} - {0}) > 1
    has_padded_quotes = ' "' in text and re.search(f'(^|[\r\n{layout.delimiter}]) +"', text)
    if has_mixed_endings or has_padded_quotes or any(line.count('"') % 2 for line in lines[:start]):
        return False
    try:
        rows = _reader(lines[start:end], layout.delimiter, strict=True)
        return sum(map(layout.fits, rows)) == end - start
    except csv.Error:
        return False


def _select_in_place(path: Path, layout: Layout, sample: Sample) -> str:
    width, skipped = len(layout.header), layout.header_ends_on_line
    # One cell more than any row should have, to see whether one does.
    cells = [f"c{index}" for index in range(layout.most_cells + 1)]
    types = ", ".join(f"{cell}: 'varchar'" for cell in cells)
    # A parallel scan can neither count lines nor pad rows whose cells hold line breaks.
    is_parallel = not sample.is_whole and not sample.has_later_quotes
    # No text stands for null, so a null is a cell that a short row lacks.
    scan = f"""read_csv(
        {file_literal(path)}, columns = {{{types}}}, delim = {literal(layout.delimiter)},
        compression = '{"gzip" if is_gzipped(path) else "none"}', parallel = {is_parallel},
        auto_detect = false, header = false, skip = {skipped}, quote = '"', escape = '"',
        strict_mode = false, null_padding = true, nullstr = chr(1), hive_partitioning = false
    )"""
    line = f"{skipped} + row_number() over ()" if sample.is_whole else "null::bigint"
    faults = [f"c{width - 1} is null", f"{cells[-1]} is not null"]
    faults += [f"trim({cell}) <> ''" for cell in cells[width:-1]]
    return f"""
        select *, {" or ".join(faults)} as is_ragged
        from (select *, {line} as line from {scan})
        where case when c0 >= '!' then true else trim(concat({", ".join(cells)})) <> '' end
    """


def _rows(path: Path, label: str, encoding: str, layout: Layout) -> Iterator[tuple[int, list[str]]]:
    skipped = layout.header_ends_on_line
    with io.TextIOWrapper(open_bytes(path), encoding, newline="") as file:
        reader = _reader(islice(file, skipped, None), layout.delimiter, strict=True)
        line = skipped + 1
        try:
            for row in reader:
                if headers.width(row):
                    if not layout.fits(row):
                        problem = f"the header has {len(layout.header)} cells, this row {len(row)}"
                        raise FileError(f"{label}, line {line}: {problem}.", RAGGED_FIX)
                    yield line, row
                line = skipped + reader.line_num + 1
        except csv.Error as error:
            raise FileError(
                f"{label}, line {line}: a cell is badly quoted or too long ({error}).",
                "Close each quotation mark at the end of its cell, and double those inside it.",
            ) from error
