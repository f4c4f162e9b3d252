"""Shows whole stories with their quotes numbered, and reads who a labeller says speaks each."""

from __future__ import annotations

import logging
import re
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path

import srsly

from ...detection.detector import detect
from ...tagging.tagger import read
from ..casts import NARRATOR, story_texts
from .sheet import Record, sections

logger = logging.getLogger(__name__)

_SHEET = 85_000  # characters
_HEAD, _TAIL = 320, 420  # characters that are shown of a long stretch between two quotes' starts
_NO_SPEAKER = ("-", "?")


def show_quotes(root: Path, stories: list[str], folder: Path) -> None:
    """Write sheets into FOLDER for STORIES: ids in Standard Ebooks, or of LitBank's novels."""
    if any(folder.glob("*.answers")):
        raise ValueError(f"{folder} has answers, which would not fit new sheets.")
    sheets, places, size = [dict[str, list[str]]()], {}, 0
    for name, text in story_texts(root, stories).items():
        places[name] = [quote.pieces[0] for quote in detect(read(text)) if quote.type == "direct"]
        for part in _numbered(text, [start for start, _ in places[name]]):
            if (size := size + len(part)) > _SHEET:
                sheets.append({})
                size = len(part)
            sheets[-1].setdefault(name, []).append(part)
    folder.mkdir(parents=True, exist_ok=True)
    srsly.write_json(folder / "places.json", places)
    for number, sheet in enumerate(sheets, 1):
        shown = (f"=== {name}\n{''.join(parts)}\n" for name, parts in sheet.items())
        (folder / f"{number:03}.txt").write_text("".join(shown), "utf8")


def collect_speakers(folder: Path, output: Path) -> None:
    """Turn the `.answers` beside the sheets in FOLDER into offsets."""
    places, records = srsly.read_json(folder / "places.json"), dict[str, Record]()
    for path in sorted(folder.glob("*.answers")):
        shown = dict(sections(path.with_suffix(".txt").read_text("utf8")))
        for name, answer in sections(path.read_text("utf8")):
            keys = dict(re.findall(r"(?<!\S)(\d+) +(\S+)", re.sub(r"(?m)^@.*", "", answer)))
            asked = re.findall(r"<(\d+)>", shown.get(name, ""))
            if keys.keys() != set(asked) or not asked:
                logger.warning("%s: %s has not one answer for each number", path, name)
                continue
            record = records.setdefault(name, {"id": name, "speakers": [], "quotes": []})
            speaker_of = _declare(record["speakers"], answer, list(keys.values()))
            record["quotes"] += [
                [*places[name][int(number) - 1], speaker_of[keys[number]]]
                for number in asked
                if keys[number] not in _NO_SPEAKER
            ]
    srsly.write_jsonl(output, [records[name] for name in sorted(records)])


def _numbered(text: str, starts: list[int]) -> Iterator[str]:
    for number, (start, end) in enumerate(pairwise([0, *starts, len(text)])):
        part = "\n".join(
            re.sub(r"\s+", " ", each) for each in re.split(r"\n\s*\n", text[start:end])
        )
        if len(part) > _HEAD + _TAIL:
            part = f"{part[:_HEAD]} [...] {part[-_TAIL:]}"
        yield f"<{number}>{part}" if number else part


def _declare(speakers: list[list[str]], answer: str, keys: list[str]) -> dict[str, int]:
    """Each key's number. Over several sheets, one speaker is whoever has the same first name."""
    declared = {NARRATOR: NARRATOR} | dict(re.findall(r"(?m)^@(\S+) +(.*\S)", answer))
    numbers = {}
    for key in (key for key in dict.fromkeys(keys) if key not in _NO_SPEAKER):
        names = re.split(r" *; *", declared[key]) if key in declared else []
        same = (n for n, known in enumerate(speakers) if names and known[:1] == names[:1])
        numbers[key] = number = next(same, len(speakers))
        if number == len(speakers):
            speakers.append([])
        speakers[number] += [name for name in names if name not in speakers[number]]
    return numbers
