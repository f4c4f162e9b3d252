"""Joins people's names: full names first, and then the shorter forms to them."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence

from ..english.names import nicknames
from ..english.words import word_table
from ..results.wording import words
from .choosing import by, choose, namesakes, shortlist, stand_together
from .sighting import Group, Sighting, parts_of
from .spelling import given_key, surname_key

# These go with a given name, or make one bearer of a surname out of many.
_NOT_FOR_SURNAMES = {
    *("sir", "dame", "king", "queen", "prince", "princess", "pope", "emperor", "empress"),
    *("sheikh", "sheik", "uncle", "aunt", "cousin", "brother", "sister", "lord", "lady"),
}


def join_persons(sightings: Iterable[Sighting]) -> list[list[Sighting]]:
    of_length = by(_place, sightings)
    short = {key: own for (key, is_full), own in of_length.items() if not is_full}
    joined, bearers = [], defaultdict(list)
    for (key, is_full), family in of_length.items():
        for group in _full_names(family) if is_full else ():
            joined.append(group.sightings)
            if key in short:
                bearers[key].append(group)
            if short and (first := _family_name_first(group)) in short and first != key:
                bearers[first].append(group)
    lone = []
    for key, own in short.items():
        others, given_names = _surnames(own, bearers[key])
        joined += [group.sightings for group in others]
        lone += given_names
    return joined + _given_names(lone, joined)


def _place(sighting: Sighting) -> tuple[str, bool]:
    name = sighting.parts.words
    return surname_key(name[-1]), len(name) > 1


def _family_name_first(group: Group) -> str | None:
    """The first word, where the texts put a title before it alone: "Mr. Xi", "Sir Keir"."""
    titled = (form for each in group.founders for form in each.aliases if " " in form)
    for name in map(parts_of, titled):
        if name.honorific and name.words == group.founders[0].parts.words[:1]:
            return surname_key(name.words[0])
    return None


def _full_names(family: list[Sighting]) -> list[Group]:
    """Those who have one surname. "Bill" and "W." join William, if no one else fits."""
    if len(family) == 1:
        return [Group(family)]
    called: dict[str, list[Group]] = defaultdict(list)
    with_initial: dict[str, list[Group]] = defaultdict(list)
    groups = []
    forms = sorted(by(_given_name, family).items(), key=lambda form: -len(_first_word(form[1])))
    for (key, _), sightings in forms:
        word = _first_word(sightings)
        longer = [
            g for other in sorted(nicknames().get(word, ())) for g in called[given_key(other)]
        ]
        options = shortlist(with_initial[word] if len(word) == 1 else list(dict.fromkeys(longer)))
        for group in _middle_names(sightings):
            fitting = [each for each in options if _could_be(group, each)]
            if target := choose(group, fitting):
                target.take(group)
            else:
                groups.append(group)
                called[key].append(group)
                if len(word) > 1:
                    with_initial[word[0]].append(group)
    return groups


def _given_name(sighting: Sighting) -> tuple[str, bool]:
    """Mrs. John Reed is not John Reed."""
    name = sighting.parts
    is_wife = name.honorific == "mrs" and word_table("given_names").get(name.words[0]) == "male"
    return given_key(name.words[0]), is_wife


def _first_word(sightings: list[Sighting]) -> str:
    return sightings[0].parts.words[0]


def _middle_names(sightings: list[Sighting]) -> list[Group]:
    """Those who have one given name and surname. George W. is not George H. W."""
    forms = by(lambda each: (each.parts.words[1:-1], each.parts.suffix), sightings)
    groups: list[Group] = []
    for form in sorted(forms, key=lambda form: (-len("".join(form[0])), form[1])):
        fuller = list(shortlist(groups))
        for group in namesakes(forms[form]):
            fitting = [each for each in fuller if _could_be(group, each)]
            # Where a name is several people, its other forms have to show which.
            if target := choose(group, fitting, same_name=len(group) == len(forms[form])):
                target.take(group)
            else:
                groups.append(group)
    return groups


def _could_be(group: Group, other: Group) -> bool:
    """Whether their middle names and suffixes allow it."""
    one, two = group.founders[0].parts, other.founders[0].parts
    if one.suffix != two.suffix:
        # A son is told from his father by "Jr.", though some papers alone print it.
        has_one_job = group.role & other.role and not group.pages & other.pages
        if (one.suffix and two.suffix) or not has_one_job:
            return False
    middles = "".join(w[0] for w in one.words[1:-1]), "".join(w[0] for w in two.words[1:-1])
    pairs = zip(one.words[1:-1], two.words[1:-1], strict=False)
    agree = all(min(len(a), len(b)) == 1 or given_key(a) == given_key(b) for a, b in pairs)
    return not all(middles) or (middles[0] == middles[1] and agree)


def _surnames(short: list[Sighting], family: list[Group]) -> tuple[list[Group], list[Sighting]]:
    """Those of one word that join no one of the family: as groups, and the lone given names."""
    options, forms = shortlist(family), by(lambda each: each.parts.honorific, short)
    is_crowd = bool(family) and not options
    strangers, doubtful, given_names = list[Sighting](), list[Sighting](), list[Sighting]()
    for title in sorted(forms, key=lambda title: not title):
        fitting = _bearers(Group(forms[title]), options, forms.keys())
        for each in forms[title]:
            if each.parts.words[0] in word_table("given_names") and not (title or each.role):
                given_names.append(each)
            elif (target := choose(Group([each]), fitting)) and _is_surname(each, target):
                target.sightings.append(each)
            else:  # the doubtful could each be any of the family, so they do not join each other
                (doubtful if fitting or is_crowd else strangers).append(each)
    return [*_without_full_name(strangers), *(Group([each]) for each in doubtful)], given_names


def _bearers(form: Group, family: Sequence[Group], titles: Collection[str]) -> list[Group]:
    """Who may go by a form such as "Mrs. Holt", among the `titles` that the surname has."""
    title = form.founders[0].parts.honorific
    fitting = [each for each in family if form.agrees_with(each)]
    # King Charles is not Ray Charles, and Mrs. Holt and Miss Holt are not both Marian Holt.
    has_rival = title in ("mrs", "miss") and "mrs" in titles and "miss" in titles
    if title in _NOT_FOR_SURNAMES or has_rival:
        fitting = [each for each in fitting if title in each.titles]
    return [] if title and any(stand_together(form, each) for each in fitting) else fitting


def _is_surname(short: Sighting, person: Group) -> bool:
    """A bare "Ford" may be a firm or a given name, unless the person is known or has that role."""
    is_known = len(person.sightings) > 1 or not short.role.isdisjoint(person.role)
    return bool(short.parts.honorific) or is_known


def _without_full_name(sightings: list[Sighting]) -> Iterator[Group]:
    """Mr. Tarrant is not Mrs. Tarrant, and plain Tarrant may be either."""
    forms = by(lambda each: each.parts.honorific, sightings)
    plain = forms.pop("", [])
    titled = [group for own in forms.values() for group in namesakes(own, full_name=False)]
    yield from titled
    options = shortlist(titled)
    for group in namesakes(plain, full_name=False) if plain else ():
        if target := choose(group, options):
            target.take(group)
        else:
            yield group


def _given_names(lone: list[Sighting], joined: list[list[Sighting]]) -> list[list[Sighting]]:
    """One Edmund is another only in the same company, as in the chapters of a book."""
    wanted = {each.parts.words[0] for each in lone}
    met: dict[tuple[str, str], dict[int, list[Sighting]]] = defaultdict(dict)
    person_of: dict[Sighting, list[Sighting]] = {}

    def enter(sighting: Sighting, person: list[Sighting]) -> None:
        person_of[sighting] = person
        for other in sighting.company:
            for word in other.parts.words:
                met[sighting.parts.words[0], word][id(person)] = person

    for person in joined if lone else ():
        for each in person:
            if not wanted.isdisjoint(words(each.name)):
                enter(each, person)
    added: list[list[Sighting]] = []
    for each in lone:
        # A full name beside it is no sign: a politician is quoted beside many a Maria.
        familiar = [other.parts.words[0] for other in each.company if not other.parts.words[1:]]
        known = {n: p for word in familiar for n, p in met[each.parts.words[0], word].items()}
        person = next(iter(known.values())) if len(known) == 1 else []
        if not person or any(person_of.get(other) is person for other in each.company):
            added.append(person := [])
        person.append(each)
        if len(known) < 2:
            enter(each, person)
    return added
