"""Makes mentions of stretches of a parsed text: their heads, gender, number and definiteness."""

from __future__ import annotations

from collections.abc import Iterable

from ..results.labels import Offsets
from ..results.wording import fold
from .mention import Mention
from .parse import NOUNS, Parse, Word
from .phrases import PARTICLES, name_end
from .words import pronoun_use, traits

_GENDERS = {"Masc": "male", "Fem": "female"}
_PLURAL = {"Plur": True, "plural": True, "Sing": False, "singular": False}
_DEFINITE = {"Def": True, "definite": True, "Ind": False, "indefinite": False}
_ENTITY_KINDS = {"PER": "person", "ORG": "organization", "LOC": "other"}
_RELATIVE_REACH = 12  # words


def describe(parse: Parse, places: Iterable[Offsets]) -> list[Mention]:
    """In the order of the text."""
    mentions = [_mention(parse, place) for place in sorted(set(places))]
    at_head = {m.head: m for m in sorted(mentions, key=lambda m: m.start - m.end)}
    for mention in mentions:
        if mention.form == "pronoun" and pronoun_use(parse.form(mention.head)) == "relative":
            mention.antecedent = _antecedent(parse, mention, at_head)
    return mentions


def _mention(parse: Parse, place: Offsets) -> Mention:
    first, stop = parse.word_range(*place)
    first = next((n for n in range(first, stop) if parse.form(n)[0].isalnum()), first)
    head = _head(parse, first, stop)
    word = parse.words[head]
    mention = Mention(*place, head, parse.text[slice(*place)], word.sentence, parse.paragraph(word))
    if _is_pronoun(parse, head, stop):
        _as_pronoun(parse, mention)
    elif first == stop - 1 and _is_verb(parse, head):
        mention.parsed, mention.plural = False, _PLURAL.get(word.shows("Number") or "")
    else:
        _as_nominal(parse, mention, first, stop)
    return mention


def _head(parse: Parse, first: int, stop: int) -> int:
    """The first noun or pronoun, since in French little but adjectives comes before it."""
    other = None
    for index in range(first, stop):
        word = parse.words[index]
        if word.form in traits("determiners") and index + 1 < stop:
            continue
        if other is not None and (word.token.pos_ in ("ADP", "PRON") or word.form == ","):
            break  # the parser has missed the noun
        if pronoun_use(word.form) == "total" and not _is_pronoun(parse, index, stop):
            continue
        if word.token.pos_ in NOUNS or _is_pronoun(parse, index, stop) or parse.is_proper(index):
            return index
        if word.token.pos_ not in ("ADP", "DET", "PUNCT"):
            other = index
    return stop - 1 if other is None else other


def _is_pronoun(parse: Parse, index: int, stop: int) -> bool:
    form = parse.form(index)
    if pronoun_use(form) == "possessive" and index:  # "le son"
        return index + 1 == stop and parse.form(index - 1) not in ("le", "un", "du", "au")
    opens_phrase = index + 1 < stop and pronoun_use(form) == "object"
    if pronoun_use(form) == "total":  # "tous les soirs", but "tous deux"
        opens_phrase = index + 1 < stop and parse.form(index + 1) in traits("determiners")
    return form in traits("pronouns") and not opens_phrase


def _is_verb(parse: Parse, index: int) -> bool:
    word = parse.words[index]
    is_noun = parse.is_proper(index) or word.form in traits("kin") or word.form in traits("titles")
    return word.token.pos_ in ("VERB", "AUX") and not is_noun


def _as_pronoun(parse: Parse, mention: Mention) -> None:
    word = parse.words[mention.head]
    mention.pronoun, mention.gender, number = traits("pronouns")[word.form]
    mention.plural, mention.definite = _PLURAL.get(number or ""), True
    if mention.pronoun in ("i", "we", "you"):
        mention.kind = "person"
    if word.form == "lui" and _is_stressed(parse, mention.head):
        mention.gender = "male"
    if word.form in ("l'", "les") and _has_feminine_participle(word):
        mention.gender = "female"
    mention.narrator = mention.pronoun == "i" and _is_narrated(parse, mention.head)


def _is_stressed(parse: Parse, index: int) -> bool:
    """ "Avec lui" and "lui-même" are a man, but "je lui parle" may be anyone."""
    word = parse.words[index]
    if word.enclitic:
        return False
    after = parse.words[index + 1 : index + 2]
    before_verb = any(w.token.pos_ in ("VERB", "AUX") or w.form in ("en", "y") for w in after)
    return "-" in word.text or not before_verb


def _has_feminine_participle(word: Word) -> bool:
    """A participle agrees with an object before it: "il l'a vue"."""
    verb = word.token.head
    has_auxiliary = any(child.pos_ == "AUX" and child.i > word.token.i for child in verb.lefts)
    return has_auxiliary and verb.lower_.removesuffix("s").endswith(("ée", "ie", "ue", "se", "te"))


def _is_narrated(parse: Parse, index: int) -> bool:
    """A tag such as "dis-je" stands inside the speech, and only a question is like it."""
    word = parse.words[index]
    if word.enclitic and word.form == "je":
        stops = (form for n in range(1, 30) if (form := parse.form(index + n)) in ".,;:!?")
        return next(stops, "") not in ("?", "!")
    return not parse.is_spoken(word)


def _as_nominal(parse: Parse, mention: Mention, first: int, stop: int) -> None:
    head, words = parse.words[mention.head], parse.words[first:stop]
    before = parse.words[first : mention.head]
    determiner = next((word for word in before if word.form in traits("determiners")), None)
    definite, gender, number = traits("determiners")[determiner.form] if determiner else [None] * 3
    is_counted = any(word.token.pos_ == "NUM" for word in before)
    if determiner and not definite:
        definite = determiner.shows("Definite")
    mention.definite = False if is_counted and not determiner else _DEFINITE.get(definite or "")
    mention.plural = _PLURAL.get(number or ("plural" if is_counted else head.shows("Number")) or "")
    mention.gender = gender or _GENDERS.get(head.shows("Gender") or "")
    if head.form in traits("kin"):
        mention.kind, (mention.gender,) = "person", traits("kin")[head.form]
    end = name_end(parse, mention.head, stop)
    if any(w.form == "et" for w in words[(end or mention.head + 1) - first :][:1]) and (
        words[-1].token.pos_ != "ADJ"
    ):
        mention.form, mention.plural, mention.gender = "description", True, None
        mention.nouns = (fold(mention.text),)
    elif end and not (determiner and (mention.plural or not mention.definite)):
        _as_name(parse, mention, end, gender)
    else:
        _as_description(parse, mention, first, stop)


def _as_name(parse: Parse, mention: Mention, end: int, gender: str | None) -> None:
    """The parser guesses at the gender and kind of names, so all a name's uses vote on them."""
    mention.form, mention.plural, mention.definite = "name", False, True
    for index in range(mention.head, end):
        word = parse.words[index]
        if word.form in traits("titles") and not mention.name:
            noun, mention.gender = traits("titles")[word.form]
            mention.nouns, mention.kind = (*mention.nouns, str(noun)), "person"
        elif index == mention.head and not parse.is_proper(index):  # "la rue Saint-Denis"
            mention.nouns = (word.form,)
        elif word.form not in PARTICLES:
            mention.name += (fold(word.text),)
    if not mention.nouns:
        mention.kind = _ENTITY_KINDS.get(parse.words[mention.head].token.ent_type_)
        if parse.words[mention.head].token.dep_.startswith("nsubj") and not gender:
            mention.kind = "organization" if mention.kind == "organization" else "person"


def _as_description(parse: Parse, mention: Mention, first: int, stop: int) -> None:
    head = parse.words[mention.head]
    mention.form = "description"
    lemma = head.token.lemma_.lower() if head.token.lower_ == head.form else ""
    singular = head.form.removesuffix("s") if mention.plural else head.form
    if mention.plural and (head.form.endswith("x") or lemma == head.form):  # "chevaux", "bois"
        singular = lemma or singular
    mention.nouns = (singular, lemma) if lemma else (singular,)
    if head.form in traits("titles"):
        noun, mention.gender = traits("titles")[head.form]
        mention.nouns, mention.kind = (str(noun),), "person"
    mention.modifiers = frozenset(
        word.form.title() if parse.is_proper(index) else word.token.lemma_.lower()
        for index, word in enumerate(parse.words[first:stop], first)
        if index != mention.head
        and (parse.is_proper(index) or (word.token.pos_ == "ADJ" and abs(index - mention.head) < 3))
    )


def _antecedent(parse: Parse, relative: Mention, at_head: dict[int, Mention]) -> Mention | None:
    """The mention that ends just before a relative pronoun, or the one that its clause hangs on."""
    word = parse.words[relative.head]
    near = range(max(relative.head - _RELATIVE_REACH, 0), relative.head)
    earlier = [at_head[n] for n in near if n in at_head and at_head[n].sentence == word.sentence]
    earlier = [m for m in earlier if pronoun_use(fold(m.text)) != "possessive"]
    clause = next((t for t in word.token.ancestors if t.dep_.startswith("acl")), None)
    by_parse = (m for m in earlier if clause and parse.words[m.head].token == clause.head)
    return next(by_parse, earlier[-1] if earlier else None)
