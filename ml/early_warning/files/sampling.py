"""Looks at as much of a text file as its size allows, and decodes it."""

import gzip
import io
from dataclasses import dataclass
from pathlib import Path
from typing import IO, cast

from early_warning.files.discovery import is_gzipped
from early_warning.files.problems import FileError

# An input up to this size is parsed twice, to check its rows and to number its lines.
PARSED_BYTES = 16_000_000
# Up to this size, its bytes are still searched for accents and quotation marks.
SEARCHED_BYTES = 256_000_000
BLOCK_BYTES = 65_536
UTF_8 = "utf-8-sig"
# For each encoding that is read, the codec that also drops its byte-order mark.
ENCODINGS = {"utf-8": UTF_8, "utf-16le": "utf-16", "utf-16be": "utf-16", "windows-1252": "cp1252"}
HIGH_BYTES = bytes(range(128, 256))


@dataclass(frozen=True)
class Budget:
    """The bytes to parse, and to search, in each file of an input."""

    parsed: int = BLOCK_BYTES
    searched: int = 0


@dataclass(frozen=True)
class Sample:
    encoding: str
    lines: list[str]
    is_whole: bool
    has_later_quotes: bool


def budget(sizes: list[int]) -> Budget:
    total = sum(sizes)
    parsed = PARSED_BYTES if total <= PARSED_BYTES else BLOCK_BYTES * max(1, 16 // len(sizes))
    return Budget(parsed, SEARCHED_BYTES if total <= SEARCHED_BYTES else 0)


def open_bytes(path: Path) -> IO[bytes]:
    return cast(IO[bytes], gzip.open(path)) if is_gzipped(path) else path.open("rb")


def take_sample(path: Path, label: str, allowed: Budget) -> Sample:
    from bs4.dammit import UnicodeDammit

    accented, has_later_quotes = b"", False
    with open_bytes(path) as file:
        head = file.read(allowed.parsed)
        is_whole = not file.read(1)
        file.seek(len(head))
        while file.tell() < allowed.searched and (block := file.read(BLOCK_BYTES)):
            if not accented and not block.isascii():
                block = accented = block + file.read(BLOCK_BYTES)
            has_later_quotes = has_later_quotes or b'"' in block
    evidence = head + accented if head.isascii() else head
    if not is_whole and b"\0" not in head:
        evidence = evidence.rstrip(HIGH_BYTES)  # UTF-8 may have been cut inside a character.
    decoded = UnicodeDammit(evidence or b" ", user_encodings=["utf-8", "windows-1252"])
    encoding = ENCODINGS.get(decoded.original_encoding or "")
    if encoding is None or "\0" in (decoded.unicode_markup or ""):
        raise FileError(f"{label} is not text in a known encoding.", "Save it as CSV (UTF-8).")
    lines = io.StringIO(head.decode(encoding, errors="ignore"), newline="").readlines()
    return Sample(encoding, lines if is_whole else lines[:-1], is_whole, has_later_quotes)
