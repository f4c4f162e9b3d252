"""The ways in which a text calls someone: names, epithets such as "the stranger", and "I"."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property, partial

from ...english.names import Name, parse_name
from ...english.words import word_table
from ...mentions.cast_index import cast_index
from ...mentions.mention import Mention, Mentions
from ...results.cast import Character
from .narrator import introduced_name, narrations

NAME, EPITHET, NARRATOR = "name", "epithet", "narrator"
_DESCRIPTION = re.compile(r"\s*$|(the|an?) ", re.IGNORECASE)  # an alias that is no name
_MOST_NAMESAKES = 8  # members of a cast who share a word; with more, it points to none of them


@dataclass(eq=False)
class Form:
    sort: str
    kind: str
    name: Name
    mentions: list[Mention] = field(default_factory=list)
    member: int | None = None  # in the cast
    same_as: Name | None = None  # a narrator's name, by their own word or their chapters' heading

    @property
    def is_listed(self) -> bool:
        return self.member is not None

    @cached_property
    def ranks(self) -> set[str]:
        """The nouns of its titles and honorific: "senator" for "Sen. Ann Reed"."""
        titles = (mention.title.rpartition(" ")[2] for mention in self.mentions if mention.title)
        words = {title.rstrip(".").lower() for title in (*titles, self.name.honorific) if title}
        return words | {word_table("role_abbreviations").get(word, word) for word in words}


def find_forms(mentions: Mentions) -> list[Form]:
    """A mention has at most one form. A name of the cast that the text lacks has no mention."""
    uses: dict[tuple[str, str, Name], list[Mention]] = defaultdict(list)
    for mention in mentions.all:
        if mention.name:
            uses[NAME, mention.kind, mention.name].append(mention)
        elif mention.members or _may_be_epithet(mention):
            uses[EPITHET, mention.kind, parse_name(mention.text, False)].append(mention)
    sources = set(mentions.sources)
    forms = [
        Form(*key, own) for key, own in uses.items() if key[0] == NAME or _is_epithet(own, sources)
    ]
    forms = list(_with_members(forms, mentions.cast))
    narrator = cast_index(mentions.cast).narrator
    for heading, own in narrations(mentions).items():
        member, name = None if heading else narrator, heading or introduced_name(mentions)
        forms.append(Form(NARRATOR, "person", Name("", ("i",)), own, member, name))
    return forms + _unused_names(mentions, forms)


def _may_be_epithet(mention: Mention) -> bool:
    """ "Her mother" is someone else on every page, and so is "my father" in anyone's speech."""
    if mention.form != "description" or mention.plural or mention.definite is False:
        return False
    words = mention.text.split()
    if words[-1][0].isupper():
        return len(words) == 1 or words[0].lower() == "the"
    return mention.quote is None and words[0].lower() in ("the", "my")


def _is_epithet(uses: list[Mention], sources: set[Mention | None]) -> bool:
    tags = sum(mention in sources for mention in uses)
    capitals = sum(mention.text.split()[-1][0].isupper() for mention in uses)
    return any(mention.members for mention in uses) or tags >= 2 or capitals >= 3 - tags


def _with_members(forms: list[Form], cast: list[Character]) -> Iterator[Form]:
    """An alias that several members share goes, use by use, to the one who was named last."""
    listed = {f: members for f in forms for m in f.mentions if (members := m.members)}
    named: dict[int, list[int]] = defaultdict(list)  # where each member surely is
    strangers = _strangers_surnames(forms)

    def is_doubtful(form: Form, member: int) -> bool:
        """The "Reed" of a listed Tom Reed may be the Ann Reed of a text that has no Tom."""
        names = map(parse_name, (cast[member].name, *cast[member].aliases))
        is_shared = len(form.name.words) == 1 and form.name.words[0] in strangers
        return is_shared and any(len(name.words) > 1 for name in names)

    for form, members in listed.items():
        if len(members) == 1 and not is_doubtful(form, members[0]):
            named[members[0]] += [mention.index for mention in form.mentions]
    places = {member: sorted(own) for member, own in named.items()}

    def remoteness(mention: Mention, member: int) -> float:
        own = places.get(member, [])
        before = bisect_right(own, mention.index)
        return mention.index - own[before - 1] if before else 1e9 + own[0] if own else 2e9

    for form in forms:
        members = listed.get(form, ())
        if not members or (form.name.words[-1] in strangers and places.keys().isdisjoint(members)):
            yield form
            continue
        uses = defaultdict(list)
        for mention in form.mentions:
            uses[min(members, key=partial(remoteness, mention))].append(mention)
        yield from (replace(form, mentions=own, member=member) for member, own in uses.items())


def _strangers_surnames(forms: list[Form]) -> set[str]:
    full = (form for form in forms if form.sort == NAME and len(form.name.words) > 1)
    return {f.name.words[-1] for f in full if f.mentions and not f.mentions[0].members}


def _unused_names(mentions: Mentions, forms: list[Form]) -> list[Form]:
    """Those of the members who may be in the text. They show what else a member could be called."""
    index = cast_index(mentions.cast)
    members = {form.member for form in forms if form.member is not None}
    words = {w for f in forms if f.sort == NAME and f.member is None for w in f.name.words}
    for word in words - _strangers_surnames(forms):
        if len(namesakes := index.by_word.get(word, ())) <= _MOST_NAMESAKES:
            members.update(namesakes)
    used, unused = {form.name for form in forms}, []
    for member in sorted(members):
        character = mentions.cast[member]
        aliases = (a for a in (character.name, *character.aliases) if not _DESCRIPTION.match(a))
        kind = "organization" if character.kind == "organization" else "person"
        names = dict.fromkeys(parse_name(alias, kind == "person") for alias in aliases)
        unused += [Form(NAME, kind, name, [], member) for name in names if name not in used]
    return unused
