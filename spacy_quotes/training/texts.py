"""The training texts, with the tagger's reading of each cached for the later models."""

from __future__ import annotations

import hashlib
import pickle
import zlib
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from pathlib import Path

from spacy.tokens import Doc

from ..candidates.entities import make_entities
from ..candidates.finder import Candidates
from ..coref.ranking.resolver import rank
from ..corpora.casts import CASTS
from ..corpora.gold import SPEECH, has_all, has_chains, read_docs
from ..corpora.passages import PASSAGES, Passages, passages_by_text
from ..detection.detector import detect
from ..mentions.detector import find_mentions
from ..mentions.mention import Mentions
from ..results.cast import parse_cast
from ..results.storage import QUOTES, SPEAKERS
from ..tagging.reading import Reading
from ..tagging.tagger import read
from ..weights import ENCODER, VOCABULARY, Models, fingerprint
from .held_out import fold, is_from_pdnc, is_held_out

_PACKAGE = Path(__file__).parent.parent
_READING_CODE = ("layout", "tagging", "english")
_ALONE = 4  # one in so many passages of a novel is also read as a text of its own


@dataclass(eq=False)
class Text:
    gold: Doc
    reading: Reading
    corpus: str = ""
    passages: Passages = field(default_factory=list)

    @property
    def is_fiction(self) -> bool:
        return self.gold.user_data.get("genre") == "fiction"

    @property
    def is_real_news(self) -> bool:
        """Labelled in full, and not written for this project."""
        return has_all(self.gold, SPEECH) and not self.is_fiction and self.corpus != "written"

    @property
    def held_out(self) -> bool:
        return is_held_out(self.gold)

    @property
    def fold(self) -> int:
        return fold(self.gold)

    @property
    def is_from_novel(self) -> bool:
        return is_from_pdnc(self.gold)

    @property
    def has_only_cast(self) -> bool:
        return f"{self.corpus}.spacy" == CASTS and not self.gold.spans.get(QUOTES)

    @cached_property
    def mentions(self) -> Mentions:
        return find_mentions(self.reading, detect(self.reading), parse_cast(None))

    @cached_property
    def candidates(self) -> Candidates:
        return _candidates(self.mentions)

    @cached_property
    def with_cast(self) -> Candidates:
        cast = parse_cast(self.gold._.characters)
        return _candidates(find_mentions(self.reading, self.mentions.quotes, cast))


def _candidates(mentions: Mentions) -> Candidates:
    resolution = rank(mentions)
    chains = [[mention.label for mention in chain] for chain in resolution.chains]
    entities = make_entities(mentions, chains, resolution.members)
    return Candidates(mentions, entities, limit=15, chances=resolution.chances)


def labelled_texts(corpus: Path, cache: Path, limit: int = 0) -> list[Text]:
    """The Docs that have speakers, chains or a cast: at most `limit` of each DocBin.

    A passage of a longer text lends that its chains, so that they are learned with the whole text
    in view.
    """
    texts, passages = [], passages_by_text(corpus)
    for path in sorted(corpus.glob("*.spacy")):
        docs = [doc for doc in read_docs(path) if _teaches(doc, path, passages)]
        for doc in sorted(docs, key=len)[:limit] if limit else docs:
            own = passages[doc.user_data.get("id")]
            texts.append(Text(doc, cached_reading(doc.text, cache), path.stem, own))
    return texts


def _teaches(doc: Doc, path: Path, passages: dict[object, Passages]) -> bool:
    name = doc.user_data.get("id")
    if path.name == PASSAGES:
        return is_from_pdnc(doc) and zlib.crc32(str(name).encode()) % _ALONE == 0
    has_speakers = len(doc.spans.get(SPEAKERS, ())) or path.name == CASTS
    return bool(has_speakers or has_chains(doc) or passages[name])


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
