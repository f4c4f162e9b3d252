"""The training texts with the tagger's reading of each, cached for the later models."""

from __future__ import annotations

import hashlib
import pickle
import shutil
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from spacy.tokens import Doc

from ..corpora.gold import has_chains, read_docs
from ..detection.detector import detect
from ..mentions.detector import find_mentions
from ..mentions.mention import Mentions
from ..results.cast import parse_cast
from ..results.storage import SPEAKERS
from ..tagging.reading import Reading
from ..tagging.tagger import read
from ..weights import ENCODER, VOCABULARY, fingerprint, model_path, use_models
from .briefs import briefs

_SLICES, _HELD_OUT = 6, 3  # this slice has three novels, one of them in the first person
_KEPT_FROM_ENCODER = (_HELD_OUT, 0)


@dataclass
class Text:
    gold: Doc
    reading: Reading

    @property
    def is_fiction(self) -> bool:
        return self.gold.user_data.get("genre") == "fiction"

    @property
    def held_out(self) -> bool:
        """Whether it is in the slice of train that tunes the models and does not train them."""
        return _slice(self.gold) == _HELD_OUT

    def mentions(self, with_cast: bool = False) -> Mentions:
        cast = parse_cast(self.gold._.characters) if with_cast else []
        return find_mentions(self.reading, detect(self.reading), cast)


def is_kept_from_encoder(passage: Doc) -> bool:
    """The resolver must also learn from passages on which the encoder errs as on new text."""
    return _slice(passage) in _KEPT_FROM_ENCODER


def _slice(doc: Doc) -> int:
    return zlib.crc32(str(doc.user_data.get("id")).encode()) % _SLICES


def labelled_texts(corpus: Path, output: Path, limit: int = 0) -> Iterator[Text]:
    """The Docs that have speakers or chains: at most `limit` of each DocBin. Then the briefs.

    From here on, this process uses the models that were trained into `output` before.
    """
    use_models(output)
    for name in (ENCODER, VOCABULARY):  # so that the folder outlives the shipped encoder
        if not (output / name).exists():
            shutil.copyfile(model_path(name), output / name)
    for path in sorted(corpus.glob("*.spacy")):
        docs = [d for d in read_docs(path) if len(d.spans.get(SPEAKERS, ())) or has_chains(d)]
        for doc in sorted(docs, key=len)[:limit] if limit else docs:
            yield Text(doc, _cached_reading(doc.text, output / "readings"))
    for doc in islice(briefs(), limit or None):
        yield Text(doc, read(doc.text))


def _cached_reading(text: str, cache: Path) -> Reading:
    path = cache / fingerprint(model_path(ENCODER)) / hashlib.sha256(text.encode()).hexdigest()
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.with_suffix(".part").write_bytes(pickle.dumps(read(text)))
        path.with_suffix(".part").replace(path)
    return pickle.loads(path.read_bytes())
