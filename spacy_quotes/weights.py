"""Finds and opens the trained models."""

from __future__ import annotations

import hashlib
import os
from functools import cache
from pathlib import Path
from typing import Any

SHIPPED = Path(__file__).parent / "models"
FOLDER_VARIABLE = "SPACY_QUOTES_MODELS"
ENCODER, VOCABULARY = "encoder.onnx", "vocab.txt"


def model_path(name: str) -> Path:
    """A file in the folder that SPACY_QUOTES_MODELS names, or else the shipped one."""
    if folder := os.environ.get(FOLDER_VARIABLE):
        if not Path(folder).is_dir():
            raise FileNotFoundError(f"{FOLDER_VARIABLE} names {folder}, which is not a folder.")
        if (Path(folder) / name).exists():
            return Path(folder) / name
    return SHIPPED / name


def use_models(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    os.environ[FOLDER_VARIABLE] = str(folder.resolve())


def session(name: str) -> Any:
    """An onnxruntime session. Components do not hold it, so they can be pickled."""
    return open_session(model_path(name), model_path(ENCODER))


@cache
def fingerprint(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()[:16]


@cache
def open_session(path: Path, encoder: Path) -> Any:
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # read on import
    import onnxruntime

    onnxruntime.disable_telemetry_events()  # in case the application imported it first
    options = onnxruntime.SessionOptions()
    # With no thread pool, a session survives `fork`; more cores are used by more processes.
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    # The graphs are fused already, and the runtime's own fusions are slower.
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_ENABLE_BASIC
    options.enable_mem_pattern = False  # it would keep a plan for every shape of input
    opened = onnxruntime.InferenceSession(path, options, providers=["CPUExecutionProvider"])
    needed = opened.get_modelmeta().custom_metadata_map.get("encoder")
    if needed and needed != fingerprint(encoder):
        raise ValueError(
            f"{path} was trained on the vectors of another encoder than {encoder}. "
            "Put its own encoder beside it, or run `spacy project run train-stages`."
        )
    return opened
