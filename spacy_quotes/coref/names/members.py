"""Which mentions stand for a member of the cast."""

from __future__ import annotations

from ...mentions.mention import Mention, Mentions
from .grouping import group_names


def cast_members(mentions: Mentions) -> dict[Mention, int]:
    """The member whom each name means, even in a form that the cast lacks, and each "I"."""
    groups = group_names(mentions) if mentions.cast else []
    return {m: g.member for g in groups if g.member is not None for m in g.mentions + g.narration}
