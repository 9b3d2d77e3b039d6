"""Reads `ews_columns`, and suggests what it may lack."""

import json
from collections.abc import Collection
from difflib import SequenceMatcher
from typing import Any

from early_warning.files.headers import Columns, snake_case, unread
from early_warning.files.problems import FileError

DATE_WORDS = {"on", "at", "date", "dt", "time", "timestamp", "datetime"}
FILLER_WORDS = DATE_WORDS | {"id", "code", "no", "number", "of", "final", "is"}


def mapped_columns(name: str, settings: dict[str, Any]) -> Columns:
    layout = settings["input_layout"][name]
    given = (settings.get("columns") or {}).get(name) or {}
    ours, keep_extra = layout["required"] | layout["optional"], layout.get("extra_columns", False)
    mapped, constants = {}, {}
    for column, source in given.items():
        if column not in ours and not keep_extra:
            raise FileError(
                f"ews_columns names {column}, which is not a column of {name}.",
                f"Write our name, then your header. Ours are {', '.join(ours)}.",
            )
        match source:
            case str() | int():
                mapped[column] = [str(source)]
            case [_, *_]:
                mapped[column] = [str(header) for header in source]
            case {"value": str() | int() | float() as value} if len(source) == 1:
                constants[column] = str(value)
            case _:
                raise FileError(
                    f"ews_columns gives {json.dumps(source)} for {column} in {name}.",
                    "Give a header, a list of headers to join, or a constant such as {value: 3}.",
                )
    return Columns(
        *(layout["required"], layout["optional"], mapped, constants, keep_extra, name),
        coded=layout.get("coded", ()),
        may_repeat=layout.get("is_hand_kept", False),
    )


def suggestion(header: list[str], columns: Columns, found: Collection[str]) -> str | None:
    """The setting that would read each unread header as the missing column that it is most like."""
    pairs = [
        (_likeness(theirs, ours, kind), ours, theirs)
        for theirs in unread(header, columns)
        for ours, kind in columns.types.items()
        if ours not in found
    ]
    mapping: dict[str, str] = {}
    for likeness, ours, theirs in sorted(pairs, reverse=True):
        if likeness >= 0.7 and ours not in mapping and theirs not in mapping.values():
            mapping[ours] = theirs
    entries = [
        f"{ours}: {json.dumps(mapping[ours], ensure_ascii=False)}" for ours in sorted(mapping)
    ]
    setting = f"ews_columns: {{{columns.input_name}: {{{', '.join(entries)}}}}}"
    return setting if mapping and columns.input_name else None


def _likeness(theirs: str, ours: str, kind: str) -> float:
    """From 0 to 1. `Withdrawal Date` is like withdrawn_on, and `Grade Date` is not final_grade."""
    words = snake_case(theirs).split("_")
    if DATE_WORDS & set(words) and kind not in ("date", "timestamp"):
        return 0
    one, other = (
        "".join(word for word in each if word not in FILLER_WORDS)
        for each in (words, ours.split("_"))
    )
    # Submission and submitted, or credit hours and credits, part ways early.
    return max(SequenceMatcher(None, one, other).ratio(), 0.7 * (one[:5] == other[:5]))
