"""How rare a word is in the world. Counts from the case alone would punish its main person."""

import re
from functools import cache

from wordfreq import available_languages, get_frequency_list

from clusterer.text.names.spelling import ACCENTS, fold
from namesakes.naming import UNSPACED

#: A word, or two characters of a script that has no spaces.
WORD = rf"[^\W_{UNSPACED}]+(?:[{ACCENTS}\u0900-\u0963]+[^\W_]*)*|[{UNSPACED}]{{1,2}}"
WORDS = re.compile(WORD)

#: Rarity is the negative logarithm to base 10 of frequency: 1.3 for "the", and at most this.
RAREST = 6.5
#: Where wordfreq lists a language under another code.
_LISTED_AS = {"no": "nb", "nn": "nb", "bs": "sh", "hr": "sh", "sr": "sh", "tl": "fil"}


@cache
def rarities(language: str = "en") -> dict[str, float]:
    """Folded words by their rarity in a language, or in English where they are commoner there."""
    language = _LISTED_AS.get(language, language)
    if language != "en" and language not in available_languages("small"):
        return rarities("en")
    table = {} if language == "en" else dict(rarities("en"))
    for centibels, words in enumerate(get_frequency_list(language, "small")):
        rarity = centibels / 100
        for word in fold("\n".join(words)).split():
            if rarity < table.get(word, RAREST):
                table[word] = rarity
    return table
