"""Lists what may be a name in a novel, for a labeller to sort into a cast."""

from __future__ import annotations

import re
from collections import defaultdict
from pathlib import Path

from ..casts import story_texts

_WORD = r"(?:Mrs?\.|Dr\.|St\.|[A-Z]\.|(?:O'|O’|Ma?c)?[A-Z][a-z]+(?:-[A-Z]?[a-z]+)?)"
_NAME = re.compile(rf"(?<![\w'’-]){_WORD}(?: (?:de |van |von )?{_WORD})*")
_CONTEXT = 55  # characters on either side


def show_names(root: Path, novel: str) -> None:
    """Print the capitalised phrases of NOVEL, one of LitBank's, with their counts and some uses."""
    text = " ".join(story_texts(root, [novel])[novel].split())
    plain, uses = set(re.findall(r"\b[a-z]+\b", text)), defaultdict(list)
    for match in _NAME.finditer(text):
        start, (first, _, rest) = match.start(), match[0].partition(" ")
        opens_sentence = not re.fullmatch(r"[a-z,;] ", text[start - 2 : start])
        if (
            opens_sentence
            and first.lower() in plain
            and first not in ("Miss", "Sir", "Lady", "Aunt")
        ):
            start, first = start + len(first) + 1, rest
        if first:
            uses[text[start : match.end()]].append(start)
    print(f"=== {novel}")
    for name, starts in sorted(uses.items(), key=lambda each: each[0].split()[::-1]):
        if len(starts) > 1 or " " in name:
            shown = starts[:: len(starts) // 2 + 1] if len(starts) > 3 else starts[:1]
            lines = (text[max(n - _CONTEXT, 0) : n + len(name) + _CONTEXT] for n in shown)
            print(name, len(starts), *lines, sep=" | ")
