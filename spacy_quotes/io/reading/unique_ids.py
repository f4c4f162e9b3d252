"""One id for each document, since `--resume` goes by ids."""

from __future__ import annotations

import logging
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace

from ..documents import Document, Item, fingerprint

log = logging.getLogger(__name__)


def with_unique_ids(items: Iterable[Item]) -> Iterator[Item]:
    """A repeated id gets "#2", "#3", ..., but an item that several feeds carry comes once."""
    uses: Counter[str] = Counter()
    feed_items: set[str] = set()
    warned = False
    for item in items:
        if isinstance(item, Document) and item.link is not None:
            if (key := fingerprint(f"{item.id} {item.text}")) in feed_items:
                continue
            feed_items.add(key)
        given = id_ = str(item.id)
        while id_ in uses:
            uses[given] += 1
            id_ = f"{given}#{uses[given]}"
        uses[id_] = 1
        if id_ != given and not warned and isinstance(item, Document):
            log.warning(f"{item.place}: the id {given} is taken, so this is {id_}; and so on")
            warned = True
        yield item if id_ == given else replace(item, id=id_)
