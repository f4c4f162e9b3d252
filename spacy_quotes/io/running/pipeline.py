"""Loading the pipeline that a run uses."""

from __future__ import annotations

from pathlib import Path

import spacy
from spacy.language import Language
from spacy.util import get_sourced_components, load_config, load_model_from_config

from ...long_runs import keep_long_runs_whole
from ...results.storage import QUOTES
from .. import limits
from ..errors import UsageError, describe

_PROBE = '"It works," said Ada Marsh.'
_WITH_THRESHOLD = ("quotes", "quote_attributor")


def load_pipeline(name: str | None, threshold: float | None = None) -> Language:
    """The default pipeline, a saved or installed one, or one assembled from a `.cfg` file."""
    label = f"the pipeline {name}" if name else "the default pipeline"
    if name and not Path(name).exists() and not spacy.util.is_package(name):
        raise UsageError(f"{label} is not a folder, a .cfg file or an installed package")
    try:
        nlp = _load(name)
        probed = nlp(_PROBE)
    except Exception as error:  # a pipeline runs other people's code, which may raise anything
        raise UsageError(f"{label} cannot be loaded: {describe(error)}") from None
    if QUOTES not in probed.spans:
        raise UsageError(
            f"{label} finds no quotes: its components are {', '.join(nlp.pipe_names) or 'none'}. "
            'Add ours with nlp.add_pipe("quotes") and save it again'
        )
    if threshold is not None:
        _set_threshold(nlp, threshold, label)
    keep_long_runs_whole(nlp)  # a saved pipeline brings its own tokeniser
    nlp.max_length = limits.DOCUMENT_CHARACTERS
    return nlp


def _set_threshold(nlp: Language, threshold: float, label: str) -> None:
    ours = [n for n in nlp.pipe_names if nlp.get_pipe_meta(n).factory in _WITH_THRESHOLD]
    if not ours:
        raise UsageError(f"--threshold needs {' or '.join(_WITH_THRESHOLD)}, which {label} lacks")
    for name in ours:
        nlp.get_pipe(name).threshold = threshold  # type: ignore[attr-defined]


def _load(name: str | None) -> Language:
    if name is None:
        nlp = spacy.blank("en")
        nlp.add_pipe("quotes")
        return nlp
    if not Path(name).is_file():
        return spacy.load(name)
    config = load_config(name)
    nlp = load_model_from_config(config, auto_fill=True)
    with nlp.select_pipes(disable=list(get_sourced_components(config.interpolate()))):
        nlp.initialize()
    return nlp
