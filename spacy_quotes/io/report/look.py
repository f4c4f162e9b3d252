"""The colours and templates of the report and the notebook."""

from __future__ import annotations

from functools import cache
from importlib.resources import files
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from jinja2 import Environment

# Each is told from its neighbours, and shows on light and dark backgrounds alike.
COLOURS = (
    *("#2f7ed8", "#e07b1a", "#1a9e77", "#c2489b", "#7c5ce0"),
    *("#b39a00", "#d9483f", "#15a0b8", "#6f9a1f", "#a3693d"),
)
NO_SPEAKER = "#8a8f98"


@cache
def templates() -> Environment:
    from jinja2 import Environment, PackageLoader, StrictUndefined

    return Environment(
        loader=PackageLoader(__package__), autoescape=True, undefined=StrictUndefined
    )


def asset(name: str) -> str:
    return (files(__package__) / "templates" / name).read_text("utf-8")
