"""The charts. Each has a table beside it on the page, with the same figures and the full names."""

from collections.abc import Iterator
from itertools import groupby
from typing import Any

from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.ticker import MaxNLocator, PercentFormatter

from early_warning.report.canvas import (
    AMBER,
    BLUE,
    GREEN,
    INK,
    MUTED,
    PURPLE,
    RED,
    axes,
    chart,
    shorten,
)
from early_warning.report.figures import Model
from early_warning.report.wording import number, words
from early_warning.warehouse.exported import Row

MOST_GROUPS = 30
_SERIES = ((BLUE, "o"), (AMBER, "s"), (GREEN, "^"), (PURPLE, "D"))
_STATUS_MARKS = {
    "fail": (RED, "D"),
    "overridden": (RED, "D"),
    "watch": (AMBER, "s"),
    "pass": (BLUE, "o"),
    "too_small": (MUTED, "v"),
}
# Each scope's name, and the fill of its marks where that is not their colour.
_SCOPES = {
    "pooled": ("All test terms", None),
    "recent": ("Newest two", "white"),
    "early": ("First third", "#bcc3cd"),
}
_GUIDE: dict[str, Any] = {"color": MUTED, "linewidth": 1, "linestyle": (0, (4, 3))}

Group = tuple[str, str]


def groups(audit: list[Row]) -> list[Group]:
    """The groups to draw, in order. Of very many, those that fail and then the largest."""
    rows = [row for row in audit if row["status"] != "not_recorded"]
    rows.sort(
        key=lambda row: (row["status"] not in ("fail", "overridden"), -(row["enrolments"] or 0))
    )
    return sorted(list(dict.fromkeys(map(_group, rows)))[:MOST_GROUPS])


@chart
def rates(audit: list[Row]) -> Axes:
    plot, places = _group_axes(audit)
    for row, place in _placed(audit, places, "pooled", "flag_rate"):
        plot.plot([row["outcome_rate"], row["flag_rate"]], [place] * 2, color="#c5cbd4", lw=1)
        for rate, colour, marker in (("outcome_rate", INK, "s"), ("flag_rate", BLUE, "o")):
            interval = row[f"{rate}_low"], row[f"{rate}_high"]
            _estimate(plot, place, row[rate], interval, color=colour, marker=marker)
    plot.set(xlim=(0, 1), xlabel="Share of the group")
    plot.set_xticks([0, 0.25, 0.5, 0.75, 1])
    plot.xaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    _legend(plot, [_key("Ended at risk", INK, "s"), _key("Flagged", BLUE, "o")])
    return plot


@chart
def gaps(audit: list[Row], limit: float) -> Axes:
    plot, places = _group_axes(audit)
    extent, seen = 1.5 * limit + 0.01, set()
    scopes = [scope for scope in _SCOPES if any(row["scope"] == scope for row in audit)]
    for at, scope in enumerate(scopes):
        shift = 0.28 * (at - (len(scopes) - 1) / 2)
        for row, place in _placed(audit, places, scope, "recall_gap"):
            colour, marker = _STATUS_MARKS[row["status"]]
            seen.add(marker)
            face = _SCOPES[scope][1] or colour
            gap, interval = row["recall_gap"], (row["gap_low"], row["gap_high"])
            _estimate(plot, place + shift, gap, interval, color=colour, marker=marker, mfc=face)
            # A tiny group's interval may run off the chart rather than squeeze all the others.
            extent = max(extent, abs(gap), *map(abs, () if marker == "v" else interval))
    plot.axvline(0, color=MUTED, linewidth=0.8, zorder=1)
    plot.axvline(limit, **{**_GUIDE, "color": RED}, zorder=1)
    plot.annotate("limit", (limit, 0), (4, 0), textcoords="offset points", color=RED)
    plot.set(xlim=(-1.08 * extent, 1.08 * extent), xlabel="Gap in points; right is overlooked")
    plot.xaxis.set_major_locator(MaxNLocator(6, steps=[1, 2, 5, 10], symmetric=True))
    plot.xaxis.set_major_formatter(lambda gap, _: number(round(100 * gap, 6), "zg"))
    keys = [_key(_SCOPES[scope][0], BLUE, "o", mfc=_SCOPES[scope][1] or BLUE) for scope in scopes]
    for status in ("fail", "watch", "too_small"):
        if _STATUS_MARKS[status][1] in seen:
            keys.append(_key(words(status), *_STATUS_MARKS[status]))
    _legend(plot, keys, columns=3)
    return plot


@chart
def by_term(models: list[Model], metric: str, guide: float, guide_name: str) -> Axes:
    plot = axes(height=170, left=46, top=_top(models), bottom=58)
    folds = sorted((row["cutoff_date"], row["fold"]) for model in models for row in model.terms)
    terms = list(dict.fromkeys(term for _, term in folds))
    lines = [
        [
            (terms.index(row["fold"]), row[metric])
            for row in model.terms
            if row[metric] is not None and not row["is_suppressed"]
        ]
        for model in models
    ]
    _lines(plot, models, lines, Line2D([], [], label=guide_name, **_GUIDE))
    plot.axhline(guide, **_GUIDE)
    lowest = min([guide, *(value for line in lines for _, value in line)])
    plot.set(xlim=(-0.5, len(terms) - 0.5), ylim=(max(min(lowest - 0.05, 0.5), 0), 1.01))
    ticks = range(0, len(terms), len(terms) // 9 + 1)
    names = [shorten(terms[tick], 12) for tick in ticks]
    plot.set_xticks(ticks, names, rotation=30, ha="right", rotation_mode="anchor", size=11.5)
    plot.grid(axis="y")
    if metric != "at_risk_auc":
        plot.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    return plot


@chart
def by_week(weeks: list[Row], metrics: dict[str, str], guide: float, guide_name: str) -> Axes:
    plot, keys = axes(height=190, left=46, top=30), []
    for (metric, name), (colour, marker) in zip(metrics.items(), _SERIES, strict=False):
        shown = [row for row in weeks if row[metric] is not None]
        across, up = [row["term_week"] for row in shown], [row[metric] for row in shown]
        plot.plot(across, up, color=colour, marker=marker, markersize=4, linewidth=1.4)
        keys.append(_key(name, colour, marker))
    plot.axhline(guide, **_GUIDE)
    plot.set(ylim=(0.45 if "at_risk_auc" in metrics else 0, 1.01), xlabel="Week of term")
    plot.xaxis.set_major_locator(MaxNLocator(8, integer=True))
    plot.grid(axis="y")
    if "at_risk_auc" not in metrics:
        plot.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    _legend(plot, [*keys, Line2D([], [], label=guide_name, **_GUIDE)], columns=4)
    return plot


@chart
def calibration(models: list[Model]) -> Axes:
    lines = [model.calibration for model in models]
    highest = max(share for line in lines for point in line for share in point)
    plot = _share_axes(models, "Predicted risk", "Ended at risk", min(highest + 0.06, 1))
    _lines(plot, models, lines, Line2D([], [], label="Perfect", **_GUIDE))
    return plot


@chart
def reach(models: list[Model]) -> Axes:
    plot = _share_axes(models, "Share of enrolments on the list", "At-risk outcomes reached", 1)
    lines = [[(0.0, 0.0), *model.reach] for model in models]
    _lines(plot, models, lines, Line2D([], [], label="At random", **_GUIDE), markevery=2)
    return plot


def _group(row: Row) -> Group:
    return row["attribute_label"], row["value_label"]


def _group_axes(audit: list[Row]) -> tuple[Axes, dict[Group, int]]:
    """A row for each group, under a heading for each attribute."""
    drawn = groups(audit)
    count = len(drawn) + len({attribute for attribute, _ in drawn})
    plot = axes(height=24 * count, left=128, top=42)
    margin = -plot.get_position().x0 / plot.get_position().width
    label: dict[str, Any] = {"transform": plot.get_yaxis_transform(), "va": "center"}
    withheld = {_group(row) for row in audit if row["is_suppressed"] and row["scope"] == "pooled"}
    places, rows = {}, iter(range(count))
    for attribute, members in groupby(drawn, key=lambda group: group[0]):
        plot.text(margin, next(rows), shorten(attribute, 24), weight="bold", **label)
        for group in members:
            places[group] = next(rows)
            plot.text(margin + 0.04, places[group], shorten(group[1], 18), **label)
            if group in withheld:
                plot.text(0.02, places[group], "withheld", color=MUTED, style="italic", **label)
    plot.set(ylim=(count - 0.3, -0.7), yticks=[])
    plot.grid(axis="x")
    return plot, places


def _placed(
    audit: list[Row], places: dict[Group, int], scope: str, figure: str
) -> Iterator[tuple[Row, int]]:
    """The rows that have `figure` to draw, and where."""
    for row in audit:
        if row["scope"] == scope and _group(row) in places and row[figure] is not None:
            yield row, places[_group(row)]


def _estimate(
    plot: Axes, place: float, value: float, interval: tuple[float, float], **style: Any
) -> None:
    points = [interval[0], value, interval[1]]
    plot.plot(points, [place] * 3, markevery=[1], markersize=5, linewidth=1.4, **style)


def _top(models: list[Model]) -> int:
    """Room for the legend."""
    return 30 if len(models) < 3 else 66


def _share_axes(models: list[Model], across: str, up: str, highest: float) -> Axes:
    plot = axes(height=220, left=62, top=_top(models))
    plot.plot([0, 1], [0, 1], **_GUIDE)
    plot.set(xlim=(0, 1.02 * highest), ylim=(0, 1.02 * highest), xlabel=across, ylabel=up)
    for axis in (plot.xaxis, plot.yaxis):
        axis.set_major_locator(MaxNLocator(6, steps=[1, 2, 5, 10]))
        axis.set_major_formatter(PercentFormatter(1, decimals=0))
    plot.grid()
    return plot


def _lines(
    plot: Axes, models: list[Model], lines: list[list[Any]], guide: Line2D, **style: Any
) -> None:
    keys = []
    for model, line, (colour, marker) in zip(models, lines, _SERIES, strict=False):
        across, up = [x for x, _ in line], [y for _, y in line]
        plot.plot(across, up, color=colour, marker=marker, markersize=4.5, lw=1.7, **style)
        keys.append(_key(model.label, colour, marker))
    _legend(plot, [*keys, guide], columns=3 if len(keys) < 3 else 2)


def _key(label: str, colour: str, marker: str, **style: Any) -> Line2D:
    return Line2D([], [], label=label, color=colour, marker=marker, markersize=5.5, **style)


def _legend(plot: Axes, keys: list[Line2D], columns: int = 2) -> None:
    plot.figure.legend(handles=keys, loc="upper left", ncols=columns, handlelength=1.5)
