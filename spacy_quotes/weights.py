"""Finds and opens the trained models."""

from __future__ import annotations

import hashlib
import json
import os
import shutil
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
import srsly

from .features import Inputs, arrays, column_names

SHIPPED = Path(__file__).parent / "models"
FOLDER_VARIABLE = "SPACY_QUOTES_MODELS"
ENCODER, VOCABULARY = "encoder.onnx", "vocab.txt"
NETWORKS = IDENTITY, RESOLVER, DIALOGUE = "identity.onnx", "resolver.onnx", "dialogue.onnx"
_OUTDATED = "antecedents.onnx"
_RETRAIN = "Run `spacy project run train-stages` to train it again."


@dataclass(frozen=True)
class Models:
    """A folder of weights. A file that it lacks is taken from the package.

    With no folder, it is the one that SPACY_QUOTES_MODELS names, if any.
    """

    given: Path | None = None

    @property
    def folder(self) -> Path | None:
        folder = self.given or os.environ.get(FOLDER_VARIABLE)
        if folder and not Path(folder).is_dir():
            setting = "The setting `models`" if self.given else FOLDER_VARIABLE
            raise FileNotFoundError(f"{setting} names {folder}, which is not a folder.")
        if folder and Path(folder, _OUTDATED).exists() and not Path(folder, RESOLVER).exists():
            raise ValueError(
                f"{folder} holds the models of an earlier release. Move them away, and run "
                "`spacy project run train-stages` to train new ones."
            )
        return Path(folder) if folder else None

    def path(self, name: str) -> Path:
        folder = self.folder
        return folder / name if folder and (folder / name).exists() else SHIPPED / name

    def network(self, name: str) -> Network:
        return _network(self.path(name), self.path(ENCODER))

    def table(self, name: str) -> Any:
        return _read_json(self.path(name))

    def copy_to(self, folder: Path) -> None:
        """Every file that is in use, so that the copy outlives the shipped ones."""
        folder.mkdir(parents=True, exist_ok=True)
        for name in (shipped.name for shipped in SHIPPED.iterdir()):
            if self.path(name).resolve() != (folder / name).resolve():
                shutil.copyfile(self.path(name), folder / name)


def model_path(name: str) -> Path:
    return Models().path(name)


def use_models(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    os.environ[FOLDER_VARIABLE] = str(folder.resolve())


class Network:
    """One of the small networks. Components do not hold it, so they can be pickled."""

    def __init__(self, path: Path, encoder: Path) -> None:
        self._path, self._session = path, open_session(path)
        about = self._session.get_modelmeta().custom_metadata_map
        self._columns = json.loads(about.get("columns", "{}"))
        if about.get("encoder") != fingerprint(encoder):
            raise ValueError(f"{path} was trained on another encoder than {encoder}. {_RETRAIN}")

    def __call__(self, inputs: Inputs) -> list[np.ndarray]:
        if column_names(inputs) != self._columns:
            raise ValueError(f"{self._path} reads other features than this release's. {_RETRAIN}")
        return self._session.run(None, arrays(inputs))


_network, _read_json = cache(Network), cache(srsly.read_json)


@cache
def fingerprint(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()[:16]


@cache
def open_session(path: Path) -> Any:
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # read on import
    import onnxruntime

    onnxruntime.disable_telemetry_events()  # in case the application imported it first
    options = onnxruntime.SessionOptions()
    # With no thread pool, a session survives `fork`; more cores are used by more processes.
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    # The graphs are fused already, and the runtime's own fusions are slower.
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_ENABLE_BASIC
    options.enable_mem_pattern = False  # it would keep a plan for every shape of input
    return onnxruntime.InferenceSession(path, options, providers=["CPUExecutionProvider"])
