"""The failures that a user is told about, each in one line: the cause, and what to do."""


class NamesakesError(Exception):
    """The job could not be done."""

    exit_status = 1


class BadInputError(NamesakesError):
    """The user's files, options or names are at fault."""

    exit_status = 2


def cause_of(error: Exception) -> str:
    """Any failure in one line."""
    if isinstance(error, NamesakesError | OSError):
        return str(error)
    return f"{type(error).__name__}: {error} (NAMESAKES_TRACEBACK=1 shows where)"
