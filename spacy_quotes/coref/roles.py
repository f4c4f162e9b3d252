"""Finds who "the mayor" or "the company" is, where the text gave one person that role."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable

from ..english.words import word_set, word_table
from ..mentions.mention import Mention, Mentions
from .names import Named

_COMPANY_REACH = 8  # sentences
_REACH = 60  # sentences since the holder of a role was last named


def title_head(mention: Mention) -> str | None:
    """The noun of a name's title or honorific: "senator" for "Sen. Ann Reed"."""
    title = mention.title or (mention.name and mention.name.honorific)
    if not title:
        return None
    word = title.rpartition(" ")[2].rstrip(".").lower()
    return word_table("role_abbreviations").get(word, word)


def role_holders(mentions: Mentions, groups: list[Named]) -> dict[Mention, Named]:
    """Appositives, and later descriptions that repeat a title or an appositive."""
    group_of = {mention: group for group in groups for mention in group.mentions}
    roles, found = _Roles(mentions), {}
    for mention in mentions.all:
        if group := group_of.get(mention):
            roles.note_name(mention, group)
        if other := mention.apposition:
            name, role = (mention, other) if mention.name else (other, mention)
            if name in group_of and role not in group_of:
                found[role] = group_of[name]
                roles.note_appositive(role, group_of[name])
        elif not group and (holder := roles.holder(mention)):
            found[mention] = holder
    return found


class _Roles:
    """Who has held each role so far. None stands for someone without a name."""

    def __init__(self, mentions: Mentions) -> None:
        self._mentions = mentions
        self._holders: dict[str, dict[Named | None, set[str]]] = defaultdict(dict)
        self._last_seen: dict[Named | None, int] = {}
        self._company: Named | None = None  # the last organization that acted and may be a business

    def note_name(self, mention: Mention, group: Named) -> None:
        self._last_seen[group] = mention.sentence
        if group.kind == "organization" and mention.name:
            nouns = word_set("organization_nouns").intersection(mention.name.words)
            for noun in nouns:
                self._note(noun, group, mention.name.words)
            if nouns <= word_set("company_nouns") and mention.role in ("subject", "possessor"):
                self._company = group
        elif head := title_head(mention):
            self._note(head, group, (mention.title or "").lower().split())

    def note_appositive(self, role: Mention, group: Named) -> None:
        self._holders[role.head_word].pop(None, None)
        self._note(role.head_word, group, role.text.lower().split())

    def _note(self, head: str, group: Named, words: Iterable[str]) -> None:
        self._holders[head].setdefault(group, set()).update(words)

    def holder(self, mention: Mention) -> Named | None:
        if mention.form != "description" or mention.plural or mention.quote is not None:
            return None
        holders, seen = self._holders[mention.head_word], self._last_seen
        if mention.definite is False:
            holders[None], seen[None] = set(), mention.sentence
        if mention.definite is False or len(holders) > _REACH:
            return None
        if recent := [each for each in holders if mention.sentence - seen[each] <= _REACH]:
            is_clear = len(recent) == 1 and _repeats(self._mentions, mention, holders[recent[0]])
            return recent[0] if is_clear else None
        is_near = self._company and mention.sentence - seen[self._company] <= _COMPANY_REACH
        if not is_near or not _is_any_company(mention):
            return None
        seen[self._company] = mention.sentence
        return self._company


def _is_any_company(description: Mention) -> bool:
    is_plain = description.text.lower().startswith("the ") and description.text[1:].islower()
    return is_plain and description.head_word in word_set("company_nouns")


def _repeats(mentions: Mentions, description: Mention, role: set[str]) -> bool:
    article, *words = description.text.lower().split()
    is_generic = description.head_word in word_table("gendered_nouns")
    has_complement = mentions.reading.form(description.stop) in ("of", "for")
    is_past = "former" in role and "former" not in words
    return (
        article == "the"
        and role.issuperset(words[:-1])
        and not (is_generic or has_complement or is_past)
    )
