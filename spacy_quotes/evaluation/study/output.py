"""Writes the results, and puts them into a page of documentation."""

from __future__ import annotations

import json
import shutil
from itertools import chain
from pathlib import Path

from .plots import PLOTS, draw
from .tables import Table

BEGIN, END = "<!-- The study writes everything from here -->", "<!-- to here. -->"

Parts = dict[str, list[Table]]  # by heading


def write_results(parts: Parts, folder: Path) -> None:
    tables = [table for own in parts.values() for table in own]
    data = json.dumps({"tables": [table.to_json() for table in tables]}, indent=1)
    (folder / "results.json").write_text(data + "\n", "utf8")
    (folder / "results.md").write_text("# The study's results\n\n" + _markdown(parts), "utf8")
    draw(tables, folder)


def write_page(parts: Parts, results: Path, page: Path) -> None:
    """The plots are copied to a folder with the page's name."""
    before, after = around_block(page)
    (pictures := page.with_suffix("")).mkdir(exist_ok=True)
    for name in PLOTS:
        shutil.copyfile(results / name, pictures / name)
    block = _markdown(parts, f"{pictures.name}/")
    page.write_text(f"{before}{BEGIN}\n\n{block}\n{END}{after}", "utf8")


def around_block(page: Path) -> tuple[str, str]:
    before, _, rest = page.read_text("utf8").partition(BEGIN)
    _, end, after = rest.partition(END)
    if not end:
        raise ValueError(f"{page} needs the lines {BEGIN} and {END}")
    return before, after


def _markdown(parts: Parts, folder: str = "") -> str:
    pictures = [f"![{title}]({folder}{name})\n" for name, (title, _) in PLOTS.items()]
    sections = (
        [f"## {heading}\n", *(table.to_markdown() for table in tables)]
        for heading, tables in parts.items()
        if tables
    )
    return "\n".join(chain(pictures, *sections))
