"""Finds "they" where it means one person, which the training corpora hardly show."""

from __future__ import annotations

from ...mentions.mention import Mention, Mentions
from ..names import Named

_REACH = 6  # sentences from the last mention of the person
_DECLARATION_REACH = 25  # words from a name to "they/them" or "nonbinary"


def singular_they(mentions: Mentions, groups: list[Named]) -> dict[Mention, Named]:
    """It is singular for someone known to use it, and as the source of a quote that says "I"."""
    group_of = {m: group for group in groups if group.kind == "person" for m in group.mentions}
    users = {group for group in groups if group.gender == "nonbinary"}
    says_i = {mention.quote for mention in mentions.all if mention.pronoun == "i"}
    one_speaker = {source for n, source in enumerate(mentions.sources) if n in says_i}
    sources = set(mentions.sources)
    found: dict[Mention, Named] = {}
    latest: Mention | None = None  # the narration's last name, or singular "they"
    plural_since = False
    for mention in mentions.all:
        if mention.quote is not None:
            continue
        if mention in group_of and _is_declared(mentions, mention):
            users.add(group_of[mention])
        keeps_focus = latest and group_of[latest] in users and mention.role != "subject"
        if mention in group_of and not keeps_focus:
            latest, plural_since = mention, False
        elif mention.pronoun == "they" and latest and mention.sentence - latest.sentence <= _REACH:
            known = group_of[latest] in users
            if (mention in one_speaker and (known or not plural_since)) or (
                known and (mention in sources or not plural_since)
            ):
                found[mention] = group_of[mention] = group_of[latest]
                latest, plural_since = mention, False
        elif mention.pronoun in ("he", "she") and latest and group_of[latest] not in users:
            latest = None
        elif mention.plural and mention.form == "description":
            plural_since = True
    return found


def _is_declared(mentions: Mentions, name: Mention) -> bool:
    if name.role != "subject":
        return False
    words = mentions.reading.words.forms[name.stop : name.stop + _DECLARATION_REACH]
    clause = " ".join(words).lower().partition(" . ")[0].replace(" - ", "")
    return "nonbinary" in clause or (
        "they" in clause and ("/ them" in clause or "pronoun" in clause)
    )
