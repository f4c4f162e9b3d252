"""These tests need the corpora, in the folder that SPACY_QUOTES_CORPORA names."""

import os
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def corpora():
    if "SPACY_QUOTES_CORPORA" not in os.environ:
        pytest.skip("SPACY_QUOTES_CORPORA is not set")
    return Path(os.environ["SPACY_QUOTES_CORPORA"])
