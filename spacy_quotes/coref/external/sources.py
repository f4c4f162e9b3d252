"""Where another system's chains are found on a Doc."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import numpy as np
from spacy.tokens import Doc

from ...results.labels import Offsets
from ...results.storage import CHAIN_PREFIX, read_chains
from .corenlp import read_corenlp

_LISTS = (list, tuple, np.ndarray)


def _from_spans(doc: Doc, key: str) -> list[list[Offsets]]:
    chains = read_chains(doc, key)
    # No groups may mean no coreference, but groups under another prefix mean a wrong key.
    others = {name[:-2] for name in doc.spans if name.endswith("_1")} - {key, CHAIN_PREFIX}
    if not chains and others:
        raise ValueError(
            f'doc.spans has no group "{key}_1". Set external_coref\'s key to the prefix of the '
            f"chains: {', '.join(sorted(others))}?"
        )
    return [[mention.offsets for mention in chain] for chain in chains]


def _from_offsets(doc: Doc, key: str) -> list[list[Offsets]]:
    chains, length = _extension(doc, key, "to [] if there are no chains"), len(doc.text)
    if not isinstance(chains, _LISTS) or not all(isinstance(chain, _LISTS) for chain in chains):
        raise ValueError(f"doc._.{key} must be a list of chains, such as [[(0, 4), (12, 15)]].")
    for number, chain in enumerate(chains):
        for pair in chain:
            if not (_is_pair(pair) and 0 <= pair[0] < pair[1] <= length):
                raise ValueError(
                    f"doc._.{key}[{number}] has {pair!r}. A mention is a pair of character "
                    f"offsets with 0 <= start < end <= {length}."
                )
    return [[(int(start), int(end)) for start, end in chain] for chain in chains]


def _from_corenlp(doc: Doc, key: str) -> list[list[Offsets]]:
    return read_corenlp(_extension(doc, key, "to CoreNLP's XML or its path"), doc.text)


SOURCES: dict[str, Callable[[Doc, str], list[list[Offsets]]]] = {
    "spans": _from_spans,
    "offsets": _from_offsets,
    "corenlp": _from_corenlp,
}


def _extension(doc: Doc, key: str, hint: str) -> Any:
    if (value := doc._.get(key) if Doc.has_extension(key) else None) is None:
        raise ValueError(f"external_coref reads doc._.{key}, which is not set. Set it {hint}.")
    return value


def _is_pair(pair: Any) -> bool:
    whole = isinstance(pair, _LISTS) and all(isinstance(each, int | np.integer) for each in pair)
    return whole and len(pair) == 2
