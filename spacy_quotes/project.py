"""The commands behind project.yml: `python -m spacy_quotes.project COMMAND`.

Each is imported only when it is called, because only training needs PyTorch.
"""

from __future__ import annotations

import importlib
import logging
import os
import sys

import typer

COMMANDS = {
    "fetch": "corpora.fetch:fetch_corpora",
    "convert": "corpora.convert:convert_corpora",
    "convert-records": "corpora.records:convert_records",
    "show-texts": "corpora.labelling.commands:show_texts",
    "check-labels": "corpora.labelling.commands:check_labels",
    "show-passages": "corpora.labelling.chains:show_passages",
    "collect-chains": "corpora.labelling.chains:collect_chains",
    "show-names": "corpora.labelling.names:show_names",
    "show-quotes": "corpora.labelling.speakers:show_quotes",
    "collect-speakers": "corpora.labelling.speakers:collect_speakers",
    "word-lists": "training.word_lists:build_word_lists",
    "semantic-network": "training.semantic_network:build_semantic_network",
    "french-network": "training.french_network:build_french_network",
    "convert-french": "corpora.fr_litbank:convert_french",
    "teach": "training.encoder.teacher:teach",
    "train-encoder": "training.encoder.train:train_encoder",
    "distil-encoder": "training.encoder.distil:distil_encoder",
    "train-detector": "training.detector:train_detector",
    "train-stages": "training.stages:train_stages",
    "train-learners": "training.learners:train_learners",
    "install-models": "training.install:install_models",
    "evaluate": "evaluation.accuracy:evaluate",
    "evaluate-people": "evaluation.joining:evaluate_people",
    "benchmark": "evaluation.benchmark:benchmark",
    "benchmark-scaling": "evaluation.scaling:benchmark_scaling",
    "benchmark-results": "evaluation.stored_speed:benchmark_results",
    "benchmark-serve": "evaluation.service_speed:benchmark_serve",
}


def main() -> None:
    name = sys.argv.pop(1) if len(sys.argv) > 1 else ""
    if name not in COMMANDS:
        sys.exit(f"Usage: python -m spacy_quotes.project {{{','.join(COMMANDS)}}} [--help]")
    os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
    logging.basicConfig(format="%(asctime)s %(message)s", datefmt="%H:%M:%S")
    logging.getLogger("spacy_quotes").setLevel(logging.INFO)
    module, _, function = COMMANDS[name].partition(":")
    try:
        command = getattr(importlib.import_module(f"spacy_quotes.{module}"), function)
    except ModuleNotFoundError as error:
        sys.exit(
            f'{name} needs {error.name}. Install it with: pip install ".[train,study,benchmark]"'
        )
    try:
        typer.run(command)
    except (OSError, ValueError) as error:
        sys.exit(f"{name}: {error}")


if __name__ == "__main__":
    main()
