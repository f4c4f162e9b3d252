"""Runs both halves of the study, a corpus or a language to each process."""

from __future__ import annotations

import logging
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor, as_completed
from functools import cache, partial
from importlib.util import find_spec
from multiprocessing import get_context
from pathlib import Path
from typing import Any

from spacy.util import import_file

from ...french.semantics import Lexicon
from .coref_rules import english, french
from .grid.chains import ComponentChains
from .grid.experiment import run_corpus
from .grid.report import make_tables
from .output import around_block, write_page, write_results
from .settings import Settings
from .tables import Table

logger = logging.getLogger(__name__)
_RULES, _FRENCH = "[coref_rules]", "[french]"  # no corpus can have these names


def run_study(settings: Settings, output: Path) -> list[Table]:
    _check(settings)
    output.mkdir(parents=True, exist_ok=True)
    # The longest first, so that the processes finish at about the same time.
    jobs: dict[str, Callable[[], Any]] = {}
    if rules := settings.coref_rules:
        jobs[_RULES] = partial(english.run, rules.corpus, limit=rules.limit)
    for corpus in sorted(settings.corpora, key=lambda corpus: -corpus.dev.stat().st_size):
        jobs[corpus.name] = partial(run_corpus, corpus, settings)
    if own := settings.french:
        jobs[_FRENCH] = partial(french.run, own.corpus, own.wolf, limit=own.limit)
    done = _run_jobs(jobs, settings)
    counts = {key: each for corpus in settings.corpora for key, each in done[corpus.name].items()}
    parts = {
        "Coreference and attribution": make_tables(counts),
        "Coreference rules in English": done.get(_RULES, []),
        "Coreference rules in French": done.get(_FRENCH, []),
    }
    write_results(parts, output)
    if settings.page:
        write_page(parts, output, settings.page)
    return [table for tables in parts.values() for table in tables]


def _check(settings: Settings) -> None:
    if not find_spec("matplotlib"):
        raise ModuleNotFoundError("The study's plots need matplotlib: pip install matplotlib")
    if settings.page:
        around_block(settings.page)
    if settings.french:
        Lexicon(settings.french.wolf)
    _import_code(settings.code)
    for resolver in settings.resolvers:
        ComponentChains(resolver)


def _run_jobs(jobs: dict[str, Callable[[], Any]], settings: Settings) -> dict[str, Any]:
    if settings.processes == 1:
        return {name: _logged(name, *_timed(job)) for name, job in jobs.items()}
    start = get_context("spawn"), _import_code, (settings.code,)
    with ProcessPoolExecutor(settings.processes, *start) as pool:
        names = {pool.submit(_timed, job): name for name, job in jobs.items()}
        try:
            return {names[f]: _logged(names[f], *f.result()) for f in as_completed(names)}
        except Exception as error:
            logger.error("Stopping when the running jobs end, because of this: %s", error)
            pool.shutdown(cancel_futures=True)
            raise


def _logged(name: str, result: Any, seconds: float) -> Any:
    logger.info("%s took %.0f s of CPU time.", name, seconds)
    return result


def _timed(job: Callable[[], Any]) -> tuple[Any, float]:
    start = time.process_time()
    return job(), time.process_time() - start


@cache  # a factory cannot be registered twice
def _import_code(path: Path | None) -> None:
    if path:
        import_file("study_code", path)
