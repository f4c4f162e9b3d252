"""Who said what: quotes and their speakers in English text."""

from spacy.tokens import Doc

from .results.views import Quote, Speaker

__all__ = ["Quote", "Speaker", "render"]


def render(doc: Doc) -> str:
    """The Doc's text with its quotes coloured by speaker, as HTML that a notebook displays."""
    from .io import report  # spaCy imports this package for every pipeline

    return report.render(doc)
