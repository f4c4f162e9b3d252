"""The colours, templates and scripts of the report and the notebook."""

from __future__ import annotations

from colorsys import hls_to_rgb
from functools import cache
from importlib.resources import files
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from jinja2 import Environment

# Each is told from its neighbours, and shows on light and dark backgrounds alike.
MAIN_COLOURS = (
    *("#2f7ed8", "#e07b1a", "#1a9e77", "#c2489b", "#7c5ce0"),
    *("#b39a00", "#d9483f", "#15a0b8", "#6f9a1f", "#a3693d"),
)
NO_SPEAKER = "#8a8f98"
_GOLDEN_TURN = 0.381966  # of the colour wheel, a step that never comes back to a hue
_SHADES = ((0.62, 0.55), (0.36, 0.6), (0.5, 0.32))  # lightness and saturation


def colour(number: int) -> str:
    """A novel has more speakers than any palette has colours, so they go on without end."""
    if number < len(MAIN_COLOURS):
        return MAIN_COLOURS[number]
    parts = hls_to_rgb(number * _GOLDEN_TURN % 1, *_SHADES[number % len(_SHADES)])
    return "#" + bytes(round(255 * part) for part in parts).hex()


@cache
def templates() -> Environment:
    from jinja2 import Environment, PackageLoader, StrictUndefined

    return Environment(
        loader=PackageLoader(__package__), autoescape=True, undefined=StrictUndefined
    )


def asset(folder: str, name: str) -> str:
    return (files(__package__) / folder / name).read_text("utf-8")
