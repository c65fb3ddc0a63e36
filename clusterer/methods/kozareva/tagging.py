"""Sentences, words and parts of speech (section 4), for glosses and pages alike."""

import re
import unicodedata

from nltk.tag import PerceptronTagger

from clusterer.text.plain_words import STOP_WORDS
from clusterer.text.sentences import sentences

Tokens = list[str]

_TOKEN = re.compile(r"\w+(?:-\w+)*|'s\b|\S")
#: WordNet's parts of speech, by the start of a Penn Treebank tag.
_PARTS = {"NN": "n", "VB": "v", "JJ": "a", "RB": "r"}


def tokenized(text: str) -> list[Tokens]:
    """The tokens of each sentence."""
    plain = unicodedata.normalize("NFKC", text).replace("’", "'")
    return [_TOKEN.findall(sentence) for sentence in sentences(plain)]


def content_words(sentence: Tokens, tagger: PerceptronTagger) -> list[str]:
    """The nouns, verbs, adjectives and adverbs of a sentence, in the form `banks#n`."""
    tagged = ((token.lower(), _PARTS.get(tag[:2])) for token, tag in tagger.tag(sentence))
    return [
        f"{word}#{part}"
        for word, part in tagged
        if part and len(word) > 1 and word not in STOP_WORDS
    ]
