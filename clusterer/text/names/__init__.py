"""Finding a person's name in text, and the other names around it."""

from clusterer.text.names.absence import missing_name_caveats
from clusterer.text.names.finder import NameFinder
from clusterer.text.names.mention import Form, Mention
from clusterer.text.names.proper import proper_names, proper_spans
from clusterer.text.names.sounds import sound_key
from clusterer.text.names.spelling import fold
from clusterer.text.names.vocabulary import nicknames

__all__ = [
    "Form",
    "Mention",
    "NameFinder",
    "fold",
    "missing_name_caveats",
    "nicknames",
    "proper_names",
    "proper_spans",
    "sound_key",
]
