"""Who is who across documents, from their records alone."""

from .register import People, Person

__all__ = ["People", "Person"]
