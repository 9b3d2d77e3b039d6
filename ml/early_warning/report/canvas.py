"""Turns Matplotlib figures into inline SVG that reads at a phone's width."""

import io
import re
import warnings
from collections.abc import Callable
from functools import wraps
from typing import Any, Concatenate, ParamSpec

import matplotlib.style
from markupsafe import Markup
from matplotlib.axes import Axes
from matplotlib.figure import Figure

INK, MUTED, RULE = "#1c2430", "#566070", "#e2e5ea"
# From Okabe and Ito's palette for colour-blind readers. Shape repeats whatever colour says.
BLUE, RED, GREEN, PURPLE, AMBER = "#0072b2", "#c43e00", "#008561", "#a8538a", "#b87a00"
# Sizes are in points, which the page shows at about a pixel each on a phone.
WIDTH = 380
_STYLE = {
    "svg.fonttype": "none",
    "text.parse_math": False,  # A group's name may hold dollar signs.
    "font.size": 12.5,
    "text.color": INK,
    "axes.labelcolor": MUTED,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.spines.left": False,
    "axes.spines.bottom": False,
    "axes.axisbelow": True,
    "grid.color": RULE,
    "xtick.labelcolor": MUTED,
    "ytick.labelcolor": MUTED,
    "xtick.major.size": 0,
    "ytick.major.size": 0,
    "xtick.major.pad": 6,
    "legend.frameon": False,
    "legend.fontsize": 12,
    "legend.handletextpad": 0.4,
    "legend.columnspacing": 0.8,
    "legend.borderpad": 0,
    "legend.borderaxespad": 0.2,
}

P = ParamSpec("P")


def axes(*, height: float, left: float, top: float, bottom: float = 44) -> Axes:
    """A plot `height` tall, with fixed margins: a layout engine would double the drawing time."""
    total = top + height + bottom
    figure = Figure(figsize=(WIDTH / 72, total / 72))
    return figure.add_axes((left / WIDTH, bottom / total, 1 - (left + 18) / WIDTH, height / total))


def chart(draw: Callable[P, Axes]) -> Callable[Concatenate[str, P], Markup]:
    """Make `draw` return SVG. Its new first argument is the chart's text alternative."""

    @wraps(draw)
    def svg(description: str, /, *arguments: P.args, **keywords: P.kwargs) -> Markup:
        text = io.StringIO()
        # The salt keeps ids apart within a page, and alike from run to run.
        style: list[str | dict[str, Any]] = ["default", {**_STYLE, "svg.hashsalt": description}]
        with matplotlib.style.context(style), warnings.catch_warnings():
            # The browser draws the text, in whatever font has the letters.
            warnings.filterwarnings("ignore", "Glyph .* missing from font")
            figure = draw(*arguments, **keywords).get_figure(root=True)
            assert figure is not None
            figure.savefig(text, format="svg", transparent=True)
        box = re.findall(r'viewBox="([^"]+)"', text.getvalue())[0]
        drawing = re.sub(r'<g id="[^"]*"', "<g", text.getvalue().split("</metadata>", 1)[1])
        opening = Markup('<svg viewBox="{}" role="img" aria-label="{}">').format(box, description)
        return opening + Markup(drawing)  # Matplotlib has escaped the text in it.

    return svg


def shorten(text: str, length: int) -> str:
    """Cut from the middle, since long names often differ only at the end."""
    text, half = " ".join(text.split()), (length - 1) // 2
    return text if len(text) <= length else f"{text[:half]}\N{HORIZONTAL ELLIPSIS}{text[-half:]}"
