"""Two additions to spaCy that keep stored results right. Other Docs are left as they are.

spaCy has no callback for loading or retokenising a Doc, and between a DocBin and the next save or
`Doc.from_docs` no other code of ours need run.
"""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

import spacy.tokens.doc
from spacy.tokens import Doc, Span, SpanGroup
from spacy.tokens._dict_proxies import SpanGroups
from spacy.tokens._retokenize import Retokenizer

from .labels import TokenBounds, read_labels, write_labels
from .storage import PART, SPEAKERS, own_keys

_set_group = SpanGroups.__setitem__


class _FollowedRetokenizer(Retokenizer):
    """Moves our spans to the new tokens: a Doc with a span past its last token cannot be saved."""

    def __init__(self, doc: Doc) -> None:
        super().__init__(doc)
        self._doc = doc

    def __exit__(self, *args: Any) -> None:
        super().__exit__(*args)
        if keys := own_keys(self._doc):
            write_labels(self._doc, {key: read_labels(self._doc, key) for key in keys})


def _set_marked_group(groups: SpanGroups, key: str, value: SpanGroup | Iterable[Span]) -> None:
    """Release 0.1 stored no `PART`, and once Docs are joined nothing shows where it belongs."""
    _set_group(groups, key, value)
    group = groups[key]
    if key == SPEAKERS and group and group[0].label != group.doc.vocab.strings[PART.name]:
        _set_group(groups, key, [*TokenBounds(group.doc).labelled([PART]), *group])


def install() -> None:
    spacy.tokens.doc.Retokenizer = _FollowedRetokenizer  # type: ignore[attr-defined]
    SpanGroups.__setitem__ = _set_marked_group  # type: ignore[method-assign]
