"""The part of the training texts that measures and calibrates the models."""

from __future__ import annotations

import re
import zlib

from spacy.tokens import Doc

# Dickens, Chesterton and Dostoevsky, in PDNC and in LitBank. Whole authors are held out, because
# a model that has read one of an author's novels does better on the others than on anyone else's.
_NOVELS = ("HardTimes", "OliverTwist", "TheManWhoWasThursday", "TheGambler")
_OPENINGS = ("1400_great_expectations", "766_david_copperfield", "1695_the_man_who_was_thursday")
_PDNC_ID, _PASSAGE_START = re.compile(r"([A-Z][a-z]*)+"), re.compile(r" \d+$")
_SLICES = 6


def is_held_out(doc: Doc) -> bool:
    """Three authors, and a sixth of the other texts. A text's passages go where it goes."""
    name = _whole(doc)
    if is_from_pdnc(doc):
        return name in _NOVELS
    return name.startswith(_OPENINGS) or zlib.crc32(name.encode()) % _SLICES == 3


def is_from_pdnc(doc: Doc) -> bool:
    return doc.user_data.get("genre") == "fiction" and bool(_PDNC_ID.fullmatch(_whole(doc)))


def _whole(doc: Doc) -> str:
    return _PASSAGE_START.sub("", str(doc.user_data.get("id")))
