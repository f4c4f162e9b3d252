"""How results look: the report's templates and scripts, and one Doc in a notebook."""

from .notebook import render

__all__ = ["render"]
