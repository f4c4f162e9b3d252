"""How much is read at once. A long novel has some three million characters."""

from .errors import InputError

DOCUMENT_CHARACTERS = 20_000_000
LINE_CHARACTERS = 50_000_000  # also a table row, one value of a JSON file, or a page
UNPACKED_BYTES = 200_000_000  # a download, a feed or a book


def too_large(what: str, limit: int, unit: str = "characters") -> InputError:
    return InputError(f"{what} is over the limit of {limit:,} {unit}")
