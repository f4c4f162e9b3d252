"""Decides which names in a text are one person or one organization.

Full names are grouped first. Shorter forms then join the likeliest group that they fit, and
honorifics never clash within a group, as O'Keefe et al. (2013, section 8) urge.
"""

from __future__ import annotations

import re
from collections import defaultdict

from ...english.names import Name, parse_name
from ...mentions.mention import Mention, Mentions
from .group import Named
from .organizations import Organizations
from .people import People

__all__ = ["Named", "group_names"]

_DESCRIPTION = re.compile(r"\s*$|(the|an?) ", re.IGNORECASE)  # an alias that is no name


def group_names(mentions: Mentions) -> list[Named]:
    """Every name, and every description that the cast lists, is in exactly one group."""
    uses: dict[tuple[str, Name], list[Mention]] = defaultdict(list)
    members = [Named("person", member=n, gender=c.gender) for n, c in enumerate(mentions.cast)]
    for member, character in zip(members, mentions.cast, strict=True):
        aliases = (character.name, *character.aliases)
        member.names.update(
            {parse_name(alias): 0 for alias in aliases if not _DESCRIPTION.match(alias)}
        )
    shared = []
    for mention in mentions.all:
        if len(mention.members) == 1:
            _add_to_member(members[mention.members[0]], mention)
        elif mention.members:
            shared.append(mention)
        elif mention.name:
            uses[mention.kind, mention.name].append(mention)
    counts = [len(member.mentions) for member in members]
    for mention in shared:
        _add_to_member(members[max(mention.members, key=counts.__getitem__)], mention)
    people, organizations = People(mentions, members, uses), Organizations()
    for (kind, name), own in sorted(
        uses.items(), key=lambda use: _fullest_first(use[0][1], use[1])
    ):
        (people if kind == "person" else organizations).place(name, own)
    groups = [group for group in (*people.groups, *organizations.groups) if group.mentions]
    for group in groups:
        group.mentions.sort(key=lambda mention: mention.index)
    return groups


def _add_to_member(member: Named, mention: Mention) -> None:
    if mention.name:
        member.add(mention.name, [mention])
    else:
        member.mentions.append(mention)


def _fullest_first(name: Name, mentions: list[Mention]) -> tuple:
    return -min(len(name.words), 2), not name.honorific, -len(mentions), mentions[0].index
