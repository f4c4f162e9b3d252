"""The `spacy-quotes` command."""

from .app import main

__all__ = ["main"]
