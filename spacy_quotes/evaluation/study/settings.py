"""Reads and checks the study's configuration."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import MISSING, dataclass, field, fields
from pathlib import Path
from typing import Any, TypeVar

from spacy.util import load_config

from ...stage import check_choice, check_range

T = TypeVar("T")

GOLD, ONE_CHAIN = "gold", "one chain"  # rows that every study has
_MADE_BY = {
    "french.corpus": " Run `spacy project run convert-french`.",
    "french.wolf": " Run `spacy project run wolf`.",
}
_SECTIONS = ("paths", "study", "corpora", "resolvers", "coref_rules", "french")


@dataclass
class Corpus:
    name: str
    train: Path
    dev: Path
    apart: dict[str, str] = field(default_factory=dict)  # dev texts with rows of their own, by id


@dataclass
class Resolver:
    """A spaCy component with its settings, or a folder of chains for `external_coref`."""

    name: str
    factory: str = "external_coref"
    files: Path | None = None
    corpora: list[str] | None = None  # all, if None
    settings: dict[str, Any] = field(default_factory=dict)


@dataclass
class CorefRules:
    corpus: Path
    limit: int | None = None


@dataclass
class French:
    corpus: Path
    wolf: Path
    limit: int | None = None


@dataclass
class Settings:
    corpora: list[Corpus]
    resolvers: list[Resolver]
    coref_rules: CorefRules | None
    french: French | None
    processes: int = 2
    train_tokens: int | None = None
    dev_tokens: int | None = None
    code: Path | None = None
    page: Path | None = None


def read_settings(path: Path, overrides: Mapping[str, Any] | None = None) -> Settings:
    """Fails now, not after minutes of work."""
    if not path.is_file():
        raise FileNotFoundError(f"{path} is not a file.")
    config = load_config(path, overrides=dict(overrides or {}), interpolate=True)
    for section in config:
        check_choice("A section", section, _SECTIONS)
    corpora = [_make(Corpus, f"corpora.{n}", s, name=n) for n, s in _parts(config, "corpora")]
    resolvers = [_resolver(name, section) for name, section in _parts(config, "resolvers")]
    for resolver in resolvers:
        for name in resolver.corpora or ():
            check_choice(f"A corpus of {resolver.name}", name, (each.name for each in corpora))
    rules, french = config.get("coref_rules"), config.get("french")
    return _make(
        Settings,
        "study",
        config.get("study", {}),
        corpora=corpora,
        resolvers=resolvers,
        coref_rules=_make(CorefRules, "coref_rules", rules) if rules else None,
        french=_make(French, "french", french) if french else None,
    )


def _parts(config: Mapping[str, Any], section: str) -> list[tuple[str, dict[str, Any]]]:
    parts = list(config.get(section, {}).items())
    if not parts or not all(isinstance(part, dict) for _, part in parts):
        raise ValueError(
            f"[{section}] must hold one or more sections [{section}.NAME], and no more."
        )
    return parts


def _resolver(name: str, section: dict[str, Any]) -> Resolver:
    if name in (GOLD, ONE_CHAIN):
        raise ValueError(f"The study has its own resolver named {name!r}. Choose another name.")
    if ("factory" in section) == ("files" in section):
        raise ValueError(f"[resolvers.{name}] needs either factory or files.")
    own: dict[str, Any] = {
        key: section[key] for key in ("factory", "files", "corpora") if key in section
    }
    settings = {key: value for key, value in section.items() if key not in own}
    return _make(Resolver, f"resolvers.{name}", own, name=name, settings=settings)


def _make(kind: type[T], place: str, section: Mapping[str, Any], **given: Any) -> T:
    known = {f.name: f for f in fields(kind) if f.name not in given}  # type: ignore[arg-type]
    for key in section:
        check_choice(f"A setting of [{place}]", key, known)
    for key, each in known.items():
        if (value := section.get(key)) is not None:
            given[key] = _checked(f"{place}.{key}", str(each.type), value)
        elif each.default is each.default_factory is MISSING:
            raise ValueError(f"[{place}] needs {key}.")
    return kind(**given)


def _checked(setting: str, annotation: str, value: Any) -> Any:
    kinds: dict[str, Any] = {"Path": str, "str": str, "int": int, "list": list, "dict": dict}
    name = next(name for name in kinds if annotation.startswith(name))
    if not isinstance(value, kinds[name]):
        raise ValueError(f"{setting} must be a {name.lower()}, not {value!r}.")
    if name == "int":
        check_range(setting, value, 1)
    if name == "Path" and not Path(value).exists():
        raise FileNotFoundError(
            f"{setting} is {value}, which does not exist.{_MADE_BY.get(setting, '')}"
        )
    return Path(value) if name == "Path" else value
