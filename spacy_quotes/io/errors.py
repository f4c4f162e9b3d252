"""What can go wrong, by how much of the run it ends."""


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
    return " ".join(f"{type(error).__name__}: {error}".split())
