"""The roles and employers that the tagger gives to each name."""

from __future__ import annotations

from collections.abc import Iterator

from ..tagging.reading import Tag
from .mention import Mention, Mentions


def held_jobs(mentions: Mentions) -> Iterator[tuple[Mention, Tag]]:
    reading = mentions.reading
    names = (mention for mention in mentions.all if mention.name and mention.kind == "person")
    name_at = {word: name for name in names for word in range(name.first, name.stop)}
    for tag in reading.jobs:
        holders = map(name_at.get, reading.votes("holder", tag.first, tag.stop))
        holder = next(filter(None, holders), None)
        # In a later sentence, "the mayor" is a mention to resolve, and the pointer only a guess.
        if holder and holder.sentence == reading.sentences[tag.first]:
            yield holder, tag
