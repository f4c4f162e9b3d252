"""What can go wrong, by how much of the run it ends."""

from collections.abc import Iterator
from contextlib import contextmanager

from .urls import without_secrets


class InputError(Exception):
    """A document or an input cannot be read. The rest of the run goes on."""


class UsageError(Exception):
    """The call is wrong, so nothing is done."""


class RunError(Exception):
    """The run cannot go on. What it has written can be resumed."""


def describe(error: BaseException) -> str:
    """The cause in one line. Only an error that we did not foresee shows its class."""
    if isinstance(error, InputError):
        return str(error)
    if isinstance(error, OSError) and error.strerror:
        return error.strerror
    return without_secrets(" ".join(f"{type(error).__name__}: {error}".split()))


@contextmanager
def damaged(what: str) -> Iterator[None]:
    """Around a library's parser, which may raise anything at a file that it cannot read."""
    try:
        yield
    except InputError:
        raise
    except Exception as error:
        cause = " ".join(str(error).split())[:200]
        state = "locked with a password" if "password" in cause.lower() else f"damaged ({cause})"
        raise InputError(f"the {what} is {state}") from None
