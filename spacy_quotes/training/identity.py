"""Trains the network that says whether two groups of forms are one person or organization."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn

from ..coref.names.evidence import OF_WORDS, Evidence, Group
from ..coref.names.forms import EPITHET, NAME, Form, find_forms
from ..coref.names.grouping import Pairs, identify
from ..english.names import Name
from ..features import Features
from ..mentions.mention import Mention
from .entities import STRANGER, UNKNOWN, GoldEntities
from .fitting import export, fit
from .texts import Text

_COPIES, _WIDTH = 4, 48  # networks whose scores are averaged
_BATCH = 256
_MOST_WEIGHT = 10
# A whole novel is also read with a share of its usual names in disguise.
_LONG, _DISGUISED, _USUAL = 2000, 0.3, 12

_Example = tuple[Features, float, float]  # a pair, the share of it that is one, and its weight


class _Scorers(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.direct = nn.Linear(width, _COPIES)
        self.hidden = nn.Sequential(
            nn.Dropout(0.1), nn.Linear(width, _COPIES * _WIDTH), nn.ReLU(), nn.Dropout(0.2)
        )
        self.output = nn.Parameter(torch.randn(_COPIES, _WIDTH) / _WIDTH**0.5)

    def forward(self, pairs: Tensor) -> Tensor:
        hidden = self.hidden(pairs).reshape(-1, _COPIES, _WIDTH)
        return self.direct(pairs) + (hidden * self.output).sum(dim=2)


class Identity(nn.Module):
    """Few of a corpus's aliases have no word in common. So that the network still learns to know
    them, one part of it must judge every pair by its use alone, and the rest builds on that."""

    def __init__(self, names: tuple[str, ...]) -> None:
        super().__init__()
        self.blind = sum(not name.startswith(OF_WORDS) for name in names)
        self.by_use, self.by_all = _Scorers(self.blind), _Scorers(len(names))

    def scores(self, pairs: Tensor) -> tuple[Tensor, Tensor]:
        by_use = self.by_use(pairs[:, : self.blind])
        return by_use, by_use + self.by_all(pairs)

    def forward(self, pairs: Tensor) -> Tensor:
        return self.scores(pairs)[1].mean(dim=1).sigmoid()


class _Teacher:
    """Judges the pairs of one text by its labels, or lets a pupil, and keeps them as examples."""

    def __init__(self, evidence: Evidence, gold: GoldEntities) -> None:
        self.evidence = evidence
        self.examples: dict[tuple[Group, Group], _Example] = {}
        self._shares, self._stakes = [], []
        for form in self.evidence.forms:
            uses = [mention.index for mention in form.mentions]
            votes = Counter(gold.of_mentions[uses].tolist())
            del votes[UNKNOWN]
            if len(votes) > 1:
                del votes[STRANGER]
            self._shares.append(
                Counter({e: n * len(uses) / votes.total() for e, n in votes.items()})
            )
            self._stakes.append(len(uses) / 3 + self.evidence.is_source[uses].sum())

    def run(self, pupil: Identity | None = None) -> list[_Example]:
        def judge(pairs: Pairs) -> np.ndarray:
            answers, features = np.array(list(self._learn_from(pairs))), pairs.features.values
            return pupil(torch.from_numpy(features)).detach().numpy() if pupil else answers

        identify(self.evidence, judge)
        return list(self.examples.values())

    def _learn_from(self, pairs: Pairs) -> Iterator[float]:
        shares = [sum((self._shares[n] for n in group), Counter[int]()) for group in pairs.groups]
        for row, (small, large) in enumerate(zip(pairs.small, pairs.large, strict=True)):
            one, other = shares[small], shares[large]
            if not one or not other or one.keys() == other.keys() == {STRANGER}:
                yield 0.0
                continue
            # The share of the smaller group's uses that mean the larger one's main bearer.
            [(bearer, _)] = other.most_common(1)
            same = one[bearer] / one.total() if bearer != STRANGER else 0.0
            if (key := (pairs.groups[small], pairs.groups[large])) not in self.examples:
                # A mistake costs as much as the smaller of the two is used, above all in tags.
                stake = min(sum(self._stakes[n] for n in group) for group in key)
                weight = min(stake**0.6, _MOST_WEIGHT)
                self.examples[key] = pairs.features[np.array([row])], same, weight
            yield same


def identity_examples(
    texts: dict[Text, GoldEntities], epochs: int, seed: int
) -> dict[Text, list[_Example]]:
    """The pairs along the right joins, and along those that a network trained on them makes."""
    rng, teachers = np.random.default_rng(seed), list[tuple[Text, _Teacher]]()
    for text, gold in texts.items():
        if text.mentions.all:
            teachers.append((text, _Teacher(Evidence(text.mentions), gold)))
        if text.is_from_novel and len(text.mentions.all) > _LONG:
            forms = list(_disguised(find_forms(text.mentions), rng))
            teachers.append((text, _Teacher(Evidence(text.mentions, forms), gold)))
    pupil = _fitted([each for _, teacher in teachers for each in teacher.run()], epochs, seed)
    examples = defaultdict[Text, list[_Example]](list)
    for text, teacher in teachers:
        examples[text] += teacher.run(pupil)
    return examples


def train_identity(examples: list[_Example], path: Path, epochs: int, seed: int) -> None:
    export(_fitted(examples, epochs, seed), {"pairs": examples[0][0]}, {"pairs": [0]}, path)


def _disguised(forms: list[Form], rng: np.random.Generator) -> Iterator[Form]:
    """Gives some people a new name or an epithet, throughout or in some scenes."""
    for number, form in enumerate(forms):
        is_usual = form.sort == NAME and form.kind == "person" and len(form.mentions) >= _USUAL
        if not is_usual or rng.random() > _DISGUISED:
            yield form
            continue
        sort, scene = (NAME, EPITHET)[rng.integers(2)], rng.choice([1, 4, 30, 100_000])
        in_disguise = rng.random(form.mentions[-1].paragraph // scene + 1) < rng.uniform(0.2, 0.8)
        in_disguise |= len(in_disguise) == 1
        parts: tuple[list[Mention], list[Mention]] = [], []
        for mention in form.mentions:
            may_change = sort == NAME or mention.quote is None
            parts[int(may_change and in_disguise[mention.paragraph // scene])].append(mention)
        name = Name(form.name.honorific if sort == NAME else "", (f"{number:04}"[::-1],))
        new = replace(form, mentions=parts[0]), Form(sort, form.kind, name, parts[1])
        yield from (each for each in new if each.mentions)


def _fitted(examples: list[_Example], epochs: int, seed: int) -> Identity:
    torch.manual_seed(seed)
    rng = np.random.default_rng(seed)
    pairs = torch.from_numpy(np.concatenate([features.values for features, _, _ in examples]))
    same, weights = torch.tensor([each[1:] for each in examples]).float().T[..., None]
    network = Identity(examples[0][0].names)

    def loss(rows: np.ndarray) -> Tensor:
        scores = torch.cat(network.scores(pairs[rows]), dim=1)
        wanted = same[rows].expand_as(scores)
        return nn.functional.binary_cross_entropy_with_logits(scores, wanted, weights[rows])

    count = len(pairs) // _BATCH + 1
    plan = [np.array_split(rng.permutation(len(pairs)), count) for _ in range(epochs)]
    fit(network, plan, loss, 5e-3, decay=0.1)
    return network
