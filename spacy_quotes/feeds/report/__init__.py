"""Results to look at: a page for many documents, and one Doc in a notebook."""

from .notebook import render

__all__ = ["render"]
