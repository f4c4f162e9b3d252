"""Shows passages with their mentions and quotes numbered, and reads who a labeller says each is."""

from __future__ import annotations

import logging
import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import srsly

from ...coref.names.narrator import is_narrator
from ...detection.detector import detect
from ...mentions.detector import find_mentions
from ...mentions.mention import Mention
from ...tagging.tagger import read
from ..labelled import genre_of
from ..passages import passage_texts
from .sheet import Record, sections

logger = logging.getLogger(__name__)

_SHEET = 75_000  # characters
_NARRATOR, _NEITHER, _UNKNOWN, _ONCE = "I", "-", "?", "x"
_MOST_SKIPPED = 0.05  # of a passage's numbers


def show_passages(root: Path, corpus: str, passages: Path, folder: Path) -> None:
    """Write sheets into FOLDER for the PASSAGES of CORPUS: JSON Lines with `id`, `start` and `end`.

    The quotes are numbered too where a line has the key `quotes`.
    """
    records, sheets = list(srsly.read_jsonl(passages)), [list[Record]()]
    for passage, text in zip(records, passage_texts(root, corpus, records), strict=True):
        if sum(len(each["shown"]) for each in sheets[-1]) + 1.3 * len(text) > _SHEET:
            sheets.append([])
        sheets[-1].append(_numbered(passage, text, genre_of(corpus, passage["id"]) == "fiction"))
    folder.mkdir(parents=True, exist_ok=True)
    for number, sheet in enumerate(sheets, 1):
        shown = (f"=== {each['id']} {each['start']}\n{each['shown']}\n" for each in sheet)
        (folder / f"{corpus}-{number}.txt").write_text("".join(shown), "utf8")
        srsly.write_jsonl(folder / f"{corpus}-{number}.jsonl", sheet)


def collect_chains(folder: Path, corpus: str, output: Path) -> None:
    """Turn the `.answers` beside the sheets of CORPUS in FOLDER into offsets."""
    records = []
    for path in sorted(folder.glob(f"{corpus}-*.answers")):
        answers = dict(sections(path.read_text("utf8")))
        for passage in srsly.read_jsonl(path.with_suffix(".jsonl")):
            name = f"{passage['id']} {passage['start']}"
            pairs = re.findall(r"(?<!\S)(\d+) +(\S+)", answers.get(name, ""))
            keys, count = {int(number): key for number, key in pairs}, len(passage["places"])
            if len(keys.keys() ^ set(range(1, count + 1))) > _MOST_SKIPPED * count:
                logger.warning("%s: %s has %d answers for %d numbers", path, name, len(keys), count)
            else:
                records.append(_record(passage, keys))
    srsly.write_jsonl(output, sorted(records, key=lambda record: (record["id"], record["start"])))


def _numbered(passage: Record, text: str, fiction: bool) -> Record:
    reading = read(text)
    mentions = find_mentions(reading, detect(reading), [])
    asked = [mention for mention in mentions.all if _is_asked(mention, fiction)]
    places: list[tuple] = [(m.start, m.end, m.form[0]) for m in asked]
    if "quotes" in passage:
        places += [(q.start, q.start, q.pieces) for q in mentions.quotes if q.type == "direct"]
    places.sort(key=lambda place: (place[0], place[0] < place[1], -place[1]))
    narration = [(m.start, m.end, "p") for m in mentions.all if is_narrator(m)]
    shown = "\n".join(" ".join(each.split()) for each in _marked(text, places).split("\n\n"))
    return passage | {"shown": shown, "places": places, "narration": narration}


def _is_asked(mention: Mention, fiction: bool) -> bool:
    if fiction:
        is_single = not mention.plural and mention.pronoun not in ("i", "you", "it")
        return is_single and (mention.kind == "person" or mention.form == "name")
    is_place = mention.name and mention.kind == "other"
    return mention.pronoun not in ("i", "we", "you") and not is_place


def _marked(text: str, places: list[tuple]) -> str:
    def marks() -> Iterator[tuple[int, str]]:
        yield from ((end, "}") for start, end, _ in places if start < end)
        for number, (start, end, _) in enumerate(places, 1):
            yield start, f"{{{number} " if start < end else f"<{number}>"

    for at, mark in sorted(marks(), key=lambda each: each[0])[::-1]:
        text = text[:at] + mark + text[at:]
    return text


def _record(passage: Record, keys: dict[int, str]) -> Record:
    chains, quotes = defaultdict[str, list](list), []
    for number, (start, end, what) in enumerate(passage["places"], 1):
        if (key := keys.get(number, _UNKNOWN)) == _UNKNOWN:
            continue
        if start < end:
            chains[str(number) if key == _ONCE else key].append([start, end, what])
        elif key != _NEITHER:
            quotes.append((what, key))
    neither = chains.pop(_NEITHER, [])
    if _NARRATOR in keys.values():
        chains[_NARRATOR] = sorted(chains[_NARRATOR] + passage["narration"])
    numbers = {key: n for n, key in enumerate(chains)}
    record = {key: passage[key] for key in ("id", "start", "end")}
    record |= {"chains": list(chains.values()), "neither": neither}
    return record | ({"quotes": [[at, numbers.get(key)] for at, key in quotes]} if quotes else {})
