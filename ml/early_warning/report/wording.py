"""The page's words for the tables' codes, and its ways of writing numbers."""

import math
import re
from collections.abc import Callable
from datetime import date
from typing import Any

from markupsafe import Markup, escape

# Each state of a model, decision on a version or status of a group: its name and its tone.
STATUSES = {
    "approved": ("Approved", "good"),
    "pinned": ("Pinned", "note"),
    "overridden": ("Overridden", "warn"),
    "blocked": ("Blocked", "bad"),
    "held": ("Blocked", "bad"),
    "unfitted": ("No model", "bad"),
    "bad_pin": ("Action needed", "bad"),
    "pass": ("Pass", "good"),
    "watch": ("Watch", "warn"),
    "fail": ("Fail", "bad"),
    "too_small": ("Too small", "quiet"),
    "not_recorded": ("Not recorded", "quiet"),
}
SCOPES = {
    "pooled": "all test terms",
    "recent": "newest two terms",
    "early": "first third of term",
    "this_week_pooled": "the weekly short list, all test terms",
    "worklist_early": "cut list, first third of term",
    "worklist_pooled": "cut list, all test terms",
    "worklist_recent": "cut list, newest two terms",
}
STANDINGS = {
    "above_usual": ("Above usual", "warn"),
    "usual": ("As usual", "quiet"),
    "below_usual": ("Below usual", "good"),
    "no_history": ("No past terms", "quiet"),
    "withheld": ("Too small", "quiet"),
}
MEASURES = {
    "feature": "What the model reads",
    "missing_share": "How much is missing",
    "score": "Risk scores",
    "expected_at_risk": "Risk by programme",
    "module_log_coverage": "Platform logs by module",
    "group_log_coverage": "Platform logs by group",
}
NO_VALUE = "\N{EN DASH}"


def number(value: float | None, spec: str = ",.0f") -> str:
    if value is None or math.isnan(value):
        return NO_VALUE
    return format(value, spec).replace("-", "\N{MINUS SIGN}")


def percent(share: float | None, places: int = 0) -> str:
    return number(share, f".{places}%")


def points(share: float | None) -> str:
    return number(None if share is None else 100 * share, "z.1f")


def signed(share: float | None) -> str:
    return number(None if share is None else 100 * share, "+z.1f")


def day(value: date | str) -> str:
    when = date.fromisoformat(str(value))
    return f"{when.day} {when:%B %Y}"


def model_name(checkpoint: str) -> str:
    return {"start": "Start of term", "in_term": "During term"}.get(checkpoint, checkpoint)


def words(code: str) -> str:
    text = code.replace("_", " ")
    return text[:1].upper() + text[1:]


def named(group: dict[str, Any]) -> str:
    return f"{group['attribute_label']} ({group['value_label']})"


def listed(names: list[str], most: int = 6) -> str:
    """`a, b and c`, with a count in place of a long tail."""
    if len(names) > most:
        names = [*names[: most - 1], f"{len(names) - most + 1} more"]
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))


def periods(names: list[str]) -> str:
    return listed([{"start": "the start of term", "in_term": "the days of term"}[n] for n in names])


def message(text: str) -> Markup:
    """A message of the build, with its scopes spelled out and its `commands` set as code."""
    for scope, meaning in SCOPES.items():
        text = text.replace(f"[{scope}]", f"({meaning.capitalize()}.)")
    return Markup(re.sub(r"`([^`]+)`", r"<code>\1</code>", str(escape(text))))


FILTERS: dict[str, Callable[..., Any]] = {
    function.__name__: function
    for function in (
        *(number, percent, points, signed, day),
        *(model_name, words, named, listed, message),
    )
}
