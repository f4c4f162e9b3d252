"""Decides which names in a text are one person or one organization.

`forms` lists each way in which someone is called. A network scores pairs of them from how their
words fit (`fits`) and how the whole text uses them (`ties`, `evidence`), and `grouping` joins the
likeliest pairs first.
"""

from .group import Named
from .grouping import group_names

__all__ = ["Named", "group_names"]
