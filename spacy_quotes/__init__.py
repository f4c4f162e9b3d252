"""Who said what: quotes and their speakers in English text."""

from .results.views import Quote, Speaker

__all__ = ["Quote", "Speaker"]
