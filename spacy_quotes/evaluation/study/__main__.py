"""python -m spacy_quotes.evaluation.study CONFIG OUTPUT [--set SECTION.KEY=VALUE]..."""

from __future__ import annotations

import json
import logging
import os
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from .runner import logger, run_study
from .settings import read_settings


def main(arguments: list[str] | None = None) -> None:
    parser = ArgumentParser(
        prog="python -m spacy_quotes.evaluation.study",
        description="Rerun the experiments of the two papers.",
    )
    parser.add_argument("config", type=Path, help="such as configs/study.cfg")
    parser.add_argument("output", type=Path, help="the folder for the results")
    parser.add_argument(
        "--set",
        action="append",
        default=[],
        type=setting,
        metavar="SECTION.KEY=VALUE",
        help="override a setting; may be repeated",
    )
    given = parser.parse_args(arguments)
    try:
        run_study(read_settings(given.config, dict(given.set)), given.output)
    except (ValueError, OSError, ModuleNotFoundError) as error:
        parser.exit(2, f"{str(error).strip()}\n")
    logger.info("The results are in %s.", given.output)


def setting(text: str) -> tuple[str, Any]:
    """A value is JSON, or else a string."""
    key, value = text.split("=", 1)
    try:
        return key, json.loads(value)
    except ValueError:
        return key, value


if __name__ == "__main__":
    # For the workers: with one thread each they do not compete, and sums come out the same.
    os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1", MKL_NUM_THREADS="1")
    logger.addHandler(logging.StreamHandler())
    logger.setLevel(logging.INFO)
    main()
