"""Declares every component and its settings.

spaCy imports this package for any pipeline at all, so a stage is imported only when it is made.
"""

from . import resolvers, stages

__all__ = ["resolvers", "stages"]
