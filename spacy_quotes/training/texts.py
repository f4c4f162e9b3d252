"""The training texts, with the tagger's reading of each cached for the later models."""

from __future__ import annotations

import hashlib
import pickle
import zlib
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from pathlib import Path

from spacy.tokens import Doc

from ..corpora.gold import THIRD_PERSON_CHAINS, has_all, has_chains, read_docs
from ..detection.detector import detect
from ..mentions.detector import find_mentions
from ..mentions.mention import Mentions
from ..results.cast import parse_cast
from ..results.storage import SPEAKERS
from ..tagging.reading import Reading
from ..tagging.tagger import read
from ..weights import ENCODER, VOCABULARY, Models, fingerprint
from .held_out import is_from_pdnc, is_held_out

_PACKAGE = Path(__file__).parent.parent
_READING_CODE = ("layout", "tagging", "english")
_ALONE = 4  # one in so many passages is also read as a text of its own


@dataclass(eq=False)
class Text:
    gold: Doc
    reading: Reading
    corpus: str = ""
    passages: list[tuple[int, Doc]] = field(default_factory=list)  # with chains, and their starts

    @property
    def is_fiction(self) -> bool:
        return self.gold.user_data.get("genre") == "fiction"

    @property
    def held_out(self) -> bool:
        return is_held_out(self.gold)

    @property
    def is_from_novel(self) -> bool:
        return is_from_pdnc(self.gold)

    @cached_property
    def mentions(self) -> Mentions:
        return find_mentions(self.reading, detect(self.reading), parse_cast(None))

    def mentions_with_cast(self) -> Mentions:
        return find_mentions(self.reading, self.mentions.quotes, parse_cast(self.gold._.characters))


def labelled_texts(corpus: Path, cache: Path, limit: int = 0) -> list[Text]:
    """The Docs that have speakers or chains: at most `limit` of each DocBin.

    A passage of a longer text lends that its chains, so that they are learned with the whole text
    in view.
    """
    docs = []
    for path in sorted(corpus.glob("*.spacy")):
        own = [d for d in read_docs(path) if len(d.spans.get(SPEAKERS, ())) or has_chains(d)]
        docs += [(path.stem, doc) for doc in (sorted(own, key=len)[:limit] if limit else own)]
    passages: dict[object, list[tuple[int, Doc]]] = {d.user_data.get("id"): [] for _, d in docs}
    texts = []
    for source, doc in docs:
        name = str(doc.user_data.get("id"))
        whole, _, start = name.rpartition(" ")
        if has_all(doc, THIRD_PERSON_CHAINS) and whole in passages:
            passages[whole].append((int(start), doc))
            if zlib.crc32(name.encode()) % _ALONE:
                continue
        reading = cached_reading(doc.text, cache)
        texts.append(Text(doc, reading, source, passages[doc.user_data.get("id")]))
    return texts


def cached_reading(text: str, folder: Path) -> Reading:
    models = Models()
    version = _version(models.path(ENCODER), models.path(VOCABULARY))
    path = folder / version / hashlib.sha256(text.encode()).hexdigest()
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.with_suffix(".part").write_bytes(pickle.dumps(read(text)))
        path.with_suffix(".part").replace(path)
    return pickle.loads(path.read_bytes())


@lru_cache
def _version(*models: Path) -> str:
    """Changes with the encoder, and with any code or word list behind a reading."""
    files = (path for folder in _READING_CODE for path in sorted((_PACKAGE / folder).rglob("*")))
    sources = [path for path in files if path.suffix in (".py", ".txt")]
    return hashlib.sha256("".join(map(fingerprint, (*models, *sources))).encode()).hexdigest()[:16]
