"""How rare a word is in the world. Counts from the case alone would punish its main person."""

import re
from functools import cache

from wordfreq import get_frequency_list

from clusterer.text.names.spelling import ACCENTS, UNSPACED, fold

#: A word, or two characters of a script that has no spaces.
WORD = rf"[^\W_{UNSPACED}]+(?:[{ACCENTS}\u0900-\u0963]+[^\W_]*)*|[{UNSPACED}]{{1,2}}"
WORDS = re.compile(WORD)

#: Rarity is the negative logarithm to base 10 of frequency: 1.3 for "the", and at most this.
RAREST = 7.5
_LANGUAGES = "ar ca cs da de el es fi fr he hi hu id it ja ko nb nl pl pt ro ru sv tr uk vi zh"


@cache
def rarities() -> dict[str, float]:
    """Folded words by their rarity in English, or where they are common, in another language."""
    table: dict[str, float] = {}
    for centibels, words in enumerate(get_frequency_list("en", "large")[: int(RAREST * 100)]):
        table.update(dict.fromkeys(words, centibels / 100))
    for language in _LANGUAGES.split():
        for centibels, words in enumerate(get_frequency_list(language, "small")[:400]):
            for word in map(fold, words):
                table[word] = min(centibels / 100, table.get(word, RAREST))
    return table
