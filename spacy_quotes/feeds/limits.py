"""How much is read at once. A long novel has some three million characters."""

from .errors import InputError

DOCUMENT_CHARACTERS = 20_000_000
LINE_CHARACTERS = 50_000_000  # also a table row, or one value of a JSON file
UNPACKED_BYTES = 200_000_000  # a download, a page, a feed or the text of a book


def too_large(what: str, limit: int, unit: str = "characters") -> InputError:
    return InputError(f"{what} is over the limit of {limit:,} {unit}")
