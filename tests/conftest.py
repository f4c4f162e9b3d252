import os

import pytest
import spacy

os.environ["ORT_DISABLE_TELEMETRY"] = "1"


@pytest.fixture(scope="session")
def nlp():
    """The default pipeline."""
    nlp = spacy.blank("en")
    nlp.add_pipe("quotes")
    return nlp
