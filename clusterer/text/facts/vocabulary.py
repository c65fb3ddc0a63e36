"""The word lists of `english.toml` and `cues.toml`, as sets and as regular expressions."""

import re
import tomllib
from importlib.resources import files

UPPER = "A-ZÀ-ÖØ-ÞĄĆČĎĘĚİŁŃŇŐŘŚŞŠŤŮŰŹŻŽΑ-ΩА-ЯЁЄІЇ"
CAPITALISED = rf"[{UPPER}][^\W\d_]+(?:['’-][^\W\d_]{{2,}})*"

_LISTS: dict[str, str] = {
    name: words
    for file in ("english.toml", "cues.toml")
    for name, words in tomllib.loads(files(__package__).joinpath(file).read_text("utf-8")).items()
}


def listed(name: str) -> frozenset[str]:
    return frozenset(word.replace("_", " ") for word in _LISTS[name].split())


def any_of(name: str) -> str:
    """A pattern for a whole entry of the list, in any letter case. A star is any ending."""
    entries = sorted(listed(name), key=lambda entry: (-len(entry), entry))
    choices = "|".join(re.escape(entry).replace(r"\*", r"\w{0,4}") for entry in entries)
    return rf"(?i:{choices})(?:(?<!\w)|(?!\w))"


def is_occupation(word: str) -> bool:
    last = word.lower().rpartition("-")[2]
    return last in _OCCUPATIONS or (last.endswith(_SPECIALISTS) and last != "apologist")


_OCCUPATIONS = listed("occupations")
_SPECIALISTS = ("ologist", "ographer", "therapist", "physicist", "scientist", "songwriter")
