"""Which mentions stand for a member of the cast."""

from __future__ import annotations

from ..mentions.mention import Mention, Mentions
from .names import group_names
from .narrator import is_narrator


def cast_members(mentions: Mentions) -> dict[Mention, int]:
    """The member whom each name means, even in a form that the cast lacks, and each "I"."""
    groups = group_names(mentions) if mentions.cast else []
    members = {m: g.member for g in groups if g.member is not None for m in g.mentions}
    if (narrator := narrating_member(mentions)) is not None:
        members |= dict.fromkeys(filter(is_narrator, mentions.all), narrator)
    return members


def narrating_member(mentions: Mentions) -> int | None:
    return next((n for n, character in enumerate(mentions.cast) if character.narrator), None)
