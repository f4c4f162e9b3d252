"""The part of the training texts that measures and calibrates the models."""

from __future__ import annotations

import hashlib
import re
import zlib

from spacy.tokens import Doc

# Dickens, Chesterton and Dostoevsky, in PDNC and in LitBank. Whole authors are held out, because
# a model that has read one of an author's novels does better on the others than on anyone else's.
_NOVELS = ("HardTimes", "OliverTwist", "TheManWhoWasThursday", "TheGambler")
_OPENINGS = ("1400_great_expectations", "766_david_copperfield", "1695_the_man_who_was_thursday")
_PDNC_ID, _PASSAGE_START = re.compile(r"([A-Z][a-z]*)+"), re.compile(r" \d+$")
_SLICES = 6

FOLDS = 2
# PDNC's authors who have several titles. An id in Standard Ebooks starts with its author.
_AUTHORS = {
    "Austen": ("emma", "mansfieldpark", "northangerabbey", "persuasion", "senseandsensibility"),
    "Dickens": ("hardtimes", "olivertwist"),
    "Forster": ("apassagetoindia", "aroomwithaview", "howardsend", "whereangelsfeartotread"),
    "Hemingway": ("thesunalsorises", "ernest-hemingway"),
    "Woolf": ("nightandday", "thevoyageout"),
}


def is_held_out(doc: Doc) -> bool:
    """Three authors, and a sixth of the other texts. A text's passages go where it goes."""
    name = _whole(doc)
    if is_from_pdnc(doc):
        return name in _NOVELS
    return name.startswith(_OPENINGS) or zlib.crc32(name.encode()) % _SLICES == 3


def fold(doc: Doc) -> int:
    """For cross-validation. Fiction goes by its author if that is known, or else its title."""
    name = _whole(doc)
    if doc.user_data.get("genre") == "fiction":
        words = re.sub(r"^\d+_|_brat$", "", name).lower().split("_")
        name = words[0] if "/" in name else "".join(words)
        name = next((author for author, titles in _AUTHORS.items() if name in titles), name)
    return hashlib.sha256(name.encode()).digest()[0] % FOLDS


def is_from_pdnc(doc: Doc) -> bool:
    return doc.user_data.get("genre") == "fiction" and bool(_PDNC_ID.fullmatch(_whole(doc)))


def _whole(doc: Doc) -> str:
    return _PASSAGE_START.sub("", str(doc.user_data.get("id")))
