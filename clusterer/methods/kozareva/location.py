"""Where the lexicon is kept. Importing this loads none of it."""

from pathlib import Path

from platformdirs import user_cache_path

from namesakes.errors import BadInputError

BUILD_IT = "build it with `python -m clusterer lexicon`"


def lexicon_path() -> Path:
    """Its file in the user's cache folder. The number changes with the file's format."""
    return user_cache_path("namesakes", appauthor=False) / "lexicon-2.npz"


def lexicon_stamp() -> str:
    """Something that changes whenever the lexicon is built. A missing lexicon is refused."""
    try:
        status = lexicon_path().stat()
    except FileNotFoundError:
        raise BadInputError(f"the domains-* methods need the lexicon: {BUILD_IT}") from None
    return f"{status.st_size}-{status.st_mtime_ns}"
