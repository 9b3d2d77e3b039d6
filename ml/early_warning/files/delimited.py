"""Opens CSV and TSV with DuckDB's reader."""

import csv
import io
import re
import statistics
from collections.abc import Collection
from functools import partial
from glob import escape
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np
from bs4.dammit import UnicodeDammit

from early_warning.files import headers
from early_warning.files.grid import Grid, held, open_bytes, read_bytes
from early_warning.files.problems import FileError
from early_warning.files.sql import database, new_database
from early_warning.warehouse import FileQuery

BLOCK_BYTES = 262_144
# By byte, whether a space beside it may be at the edge of a cell.
EDGES = np.isin(np.arange(256), list(b',;|\t"\r\n '))


def open_delimited(path: Path, label: str, keys: Collection[str], *, is_large: bool) -> Grid:
    """Read into memory, with line numbers. A large file is left in place, if it can be."""
    marks = _untidy_marks(path) if is_large else None
    in_place = marks is not None
    content = b"" if in_place else _as_utf8(path, label)
    with io.TextIOWrapper(
        open_bytes(path) if in_place else io.BytesIO(content), "utf-8-sig"
    ) as text:
        delimiter, skipped, (first, *body) = _find_table([*islice(text, headers.FIRST_ROWS)], keys)
    header = headers.checked_header(label, first)
    # Every row may end with a delimiter, or with cells that have no name.
    usual = statistics.median_low([len(row) for row in body if headers.width(row)] or [0])
    width = max(len(header), min(usual, len(first)))
    # One cell more than any row should have. No text stands for null, so a null is a missing cell.
    cells = [f"c{index}" for index in range(max(usual, len(first)) + 1)]
    faults = [f"c{width - 1} is null", f"{cells[-1]} is not null"]
    faults += [f"trim({cell}) <> ''" for cell in cells[width:-1]]
    whole = f"concat({', '.join(cells)})"
    columns = f"*, {' or '.join(faults)} as is_ragged"
    is_filled = f"case when c0 >= '!' then true else trim({whole}) <> '' end"

    # DuckDB 1.5 lets only one connection to a database read from memory.
    with database().cursor() if in_place else new_database() as connection:
        scan = partial(
            connection.read_csv,
            columns=dict.fromkeys(cells, "varchar"),
            delimiter=delimiter,
            quotechar='"',
            escapechar='"',
            na_values="\x01",
            null_padding=True,
            strict_mode=False,
            auto_detect=False,
            header=False,
            hive_partitioning=False,
            parallel=in_place,
        )
        if marks is not None:
            packing: Any = "gzip" if path.suffix.lower() == ".gz" else "none"
            rows = scan(escape(str(path.absolute())), skiprows=skipped, compression=packing)
            sql = rows.select(f"{columns}, null::bigint as line").filter(is_filled).sql_query()
            return Grid(header, FileQuery(sql), delimiter, not marks - {delimiter.encode()})

        content = content.split(b"\n", skipped)[-1]
        # A quotation mark that is left open would swallow the rows after it. Only the strict
        # and parallel reader tells of one.
        strict = partial(
            scan, strict_mode=True, null_padding=False, parallel=True, store_rejects=True
        )
        strict(io.BytesIO(content), columns=dict.fromkeys(cells[: usual or 1], "varchar")).count(
            "*"
        ).fetchall()
        unclosed = "select min(line) from reject_errors where error_type = 'UNQUOTED VALUE'"
        if line := connection.sql(unclosed).fetchall()[0][0]:
            raise FileError(
                f"{label}, line {skipped + line}: a cell is badly quoted.",
                "Close each quotation mark at the end of its cell, and double those inside it.",
            )
        lines = f"len(string_split({whole}, chr(10)))"
        line = f"{skipped + 1} + sum({lines}) over (rows unbounded preceding) - {lines}"
        rows = scan(io.BytesIO(content)).select(f"{columns}, ({line})::bigint as line")
        return Grid(header, held(rows.filter(is_filled).to_arrow_table()), delimiter)


def _as_utf8(path: Path, label: str) -> bytes:
    decoded = UnicodeDammit(read_bytes(path, label) or b" ", user_encodings=["utf-8", "cp1252"])
    text = decoded.unicode_markup or ""
    if "\0" in text or not str(decoded.original_encoding).startswith(("utf", "cp1252")):
        raise FileError(f"{label} is not text in a known encoding.", "Save it as CSV (UTF-8).")
    # DuckDB needs one kind of line ending, and does not count an empty line.
    return re.sub(r"(?m)^$", " ", re.sub(r"\r\n?", "\n", text) + "\n").encode()


def _untidy_marks(path: Path) -> set[bytes] | None:
    """The signs that a cell may need more than reading. None if threads cannot scan the file as it
    is, each from a line of its own: that takes UTF-8, one line ending and one row to a line.
    """
    marks, endings = set(), set()
    with open_bytes(path) as file:
        while block := file.read(BLOCK_BYTES) + file.readline(BLOCK_BYTES):
            codes = np.frombuffer(block, np.uint8)
            feeds, quotes = np.flatnonzero(codes == ord("\n")), (codes == ord('"')).view(np.uint8)
            has_open_quote = np.bitwise_xor.reduceat(quotes, np.append(0, feeds)).any()
            endings |= {np.count_nonzero(codes == ord("\r")) / len(feeds)} if len(feeds) else set()
            if has_open_quote or b"\0" in block or endings not in ({0}, {1}):
                return None
            try:
                is_ascii = block.decode().isascii()
            except UnicodeDecodeError:
                return None
            marks |= {mark for mark in (b"\t", b"=") if mark in block}
            spaces = np.flatnonzero(codes == ord(" "))
            is_padded = EDGES[codes.take([spaces - 1, spaces + 1], mode="clip")].any()
            if is_padded or not is_ascii or (b"+" in block and b"e+" in block.lower()):
                marks.add(b"other")
    return marks


def _find_table(lines: list[str], keys: Collection[str]) -> tuple[str, int, list[list[str]]]:
    """The delimiter that shows most wanted names, the header's last line, and the rows from it."""
    candidates = []
    for delimiter in ",;\t|":
        reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
        ends, rows = zip(*[(reader.line_num, row) for row in reader] or [(0, [])], strict=True)
        matched, width, index = headers.find_header(rows, keys)
        candidates.append(((matched, width), (delimiter, ends[index], list(rows[index:]))))
    return max(candidates, key=lambda candidate: candidate[0])[1]
