"""spaCy's tokeniser takes a row of punctuation apart one character at a time, in quadratic time."""

import re

from spacy.language import Language
from spacy.tokenizer import Tokenizer

_HOLDS_A_RUN = re.compile(r".*?[\W_]{100}")


def keep_long_runs_whole(nlp: Language) -> None:
    if isinstance(nlp.tokenizer, Tokenizer) and nlp.tokenizer.token_match is None:
        nlp.tokenizer.token_match = _HOLDS_A_RUN.match
