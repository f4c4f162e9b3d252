"""What each French mention shows of its referent, in the terms that the solver knows."""

from __future__ import annotations

from dataclasses import fields, replace

from ..papers.resolvers.referring import Expression
from ..results.cast import Character
from .mention import Mention
from .names import Bearer, group_names
from .semantics import Lexicon

_GENERIC_NOUNS = {"male": ("homme", "monsieur"), "female": ("femme", "dame")}
_SORTS = {"organization": ("organisation",), "other": ("région", "ville", "pays")}
_FIELDS = [field.name for field in fields(Expression)]


def express(
    mentions: list[Mention], cast: list[Character], lexicon: Lexicon
) -> dict[Mention, Expression]:
    bearers = group_names(mentions, cast)
    narrating = (b for b, character in zip(bearers, cast, strict=False) if character.narrator)
    narrator = next(narrating, Bearer(kind="person"))
    shown: dict[Mention, Expression] = {}
    for bearer in bearers:
        shown |= dict.fromkeys(bearer.mentions, _name(bearer, bearer is narrator, lexicon))
    narrators = replace(_name(narrator, True, lexicon), pronoun="i")
    shared: dict[tuple, Expression] = {}
    for mention in sorted(mentions, key=lambda mention: mention.head):
        if mention.narrator:
            own = narrators
        elif mention.antecedent:  # it shows nothing but what its antecedent does
            own = replace(shown[mention.antecedent], form="pronoun")
        elif mention.form == "pronoun":
            own = Expression(
                "pronoun", mention.kind, mention.gender, mention.plural, mention.pronoun or "they"
            )
        else:
            own = shown.get(mention) or _description(mention, lexicon)
        shown[mention] = shared.setdefault(tuple(getattr(own, name) for name in _FIELDS), own)
    return {mention: shown[mention] for mention in mentions}


def _name(bearer: Bearer, narrator: bool, lexicon: Lexicon) -> Expression:
    nouns = sorted(bearer.titles)
    kinds = (lexicon.kind([noun]) for noun in nouns)
    kind = bearer.kind if bearer.kind == "person" else next(filter(None, kinds), bearer.kind)
    sort = None
    if kind == "person" and not lexicon.is_empty:
        nouns += ["personne", *_GENERIC_NOUNS.get(bearer.gender or "", ())]
    elif kind in _SORTS and not nouns and not lexicon.is_empty:
        sort = lexicon.meaning(_SORTS[kind], kind)
    # "La France" is also "le pays", and someone nonbinary may have nouns of either gender.
    is_free = (kind in _SORTS and not nouns) or bearer.gender == "nonbinary"
    gender = None if is_free else bearer.gender
    meaning = lexicon.meaning(nouns, kind)
    return Expression("name", kind, gender, False, None, bearer, narrator, meaning, sort)


def _description(mention: Mention, lexicon: Lexicon) -> Expression:
    kind = mention.kind or lexicon.kind(mention.nouns)
    modifiers = frozenset() if lexicon.is_empty else mention.modifiers
    return Expression(
        "description",
        kind,
        mention.gender,
        mention.plural,
        meaning=lexicon.meaning([lexicon.entry(mention.nouns)], kind),
        modifiers=modifiers,
        poles=lexicon.poles(modifiers),
    )
