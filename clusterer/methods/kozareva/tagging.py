"""Sentences, words and parts of speech (section 4), for glosses and pages alike."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from clusterer.text.plain_words import STOP_WORDS

Sentence = list[str]

_TOKEN = re.compile(r"\w+(?:-\w+)*|'s\b|\S")
_SENTENCE_END = re.compile(r"(?<=[.!?])(?<!\b[A-Z]\.)(?<!\b(?:Dr|Mr|Ms|St)\.)\s+(?=[^a-z])")
# Tagging takes a step for each token of the longest sentence, so an endless one is cut.
_LONGEST_SENTENCE = 120
_SENTENCES_AT_ONCE = 4096
#: WordNet's parts of speech, by the start of a Penn Treebank tag.
_PARTS = {"NN": "n", "VB": "v", "JJ": "a", "RB": "r"}


def sentences(text: str) -> Iterator[Sentence]:
    """The tokens of each sentence."""
    for sentence in _SENTENCE_END.split(unicodedata.normalize("NFKC", text).replace("’", "'")):
        tokens = _TOKEN.findall(sentence)
        for start in range(0, len(tokens), _LONGEST_SENTENCE):
            yield tokens[start : start + _LONGEST_SENTENCE]


@dataclass(frozen=True, slots=True)
class Tagger:
    """NLTK's averaged perceptron, run on many sentences in step, which is several times as fast."""

    tags: list[str]
    #: The words that always take one tag.
    certain: dict[str, str]
    #: Each feature's row in `weights`. Row 0 is that of any unknown feature.
    features: dict[str, int]
    weights: NDArray[np.float32]

    def content_words(self, texts: Iterable[Sentence]) -> Iterator[list[str]]:
        """The nouns, verbs, adjectives and adverbs of each sentence, in the form `banks#n`."""
        rest = iter(texts)
        while batch := list(islice(rest, _SENTENCES_AT_ONCE)):
            for tokens, tags in zip(batch, self.tag(batch), strict=True):
                yield [
                    f"{word}#{part}"
                    for word, tag in zip(map(str.lower, tokens), tags, strict=True)
                    if (part := _PARTS.get(tag[:2])) and len(word) > 1 and word not in STOP_WORDS
                ]

    def tag(self, texts: Sequence[Sentence]) -> list[list[str]]:
        """The Penn Treebank tag of each token."""
        plain = {token: _plain(token) for token in set().union(*texts)}
        contexts = [
            ["-START-", "-START2-", *(plain[w] for w in t), "-END-", "-END2-"] for t in texts
        ]
        tagged = [["-START2-", "-START-", *(self.certain.get(w, "") for w in t)] for t in texts]
        doubts: list[list[int]] = [[] for _ in range(max(map(len, tagged), default=0))]
        for number, tags in enumerate(tagged):
            for at, tag in enumerate(tags):
                if not tag:
                    doubts[at].append(number)
        row = self.features.get
        for at, numbers in enumerate(doubts):
            rows = [
                row(feature, 0)
                for n in numbers
                for feature in _features(
                    texts[n][at - 2], *tagged[n][at - 2 : at], *contexts[n][at - 2 : at + 3]
                )
            ]
            if rows:
                scores = self.weights[np.array(rows).reshape(len(numbers), -1).T].sum(axis=0)
                for number, best in zip(numbers, scores.argmax(axis=1).tolist(), strict=True):
                    tagged[number][at] = self.tags[best]
        return [tags[2:] for tags in tagged]


def _plain(token: str) -> str:
    if "-" in token and token[0] != "-":
        return "!HYPHEN"
    if token[0].isdigit():
        return "!YEAR" if token.isdigit() and len(token) == 4 else "!DIGITS"
    return token.lower()


def _features(token: str, tag2: str, tag1: str, *context: str) -> tuple[str, ...]:
    """The names that NLTK's model gives to what it knows of a token."""
    before2, before, word, after, after2 = context
    return (
        "bias",
        f"i suffix {token[-3:]}",
        f"i pref1 {token[0]}",
        f"i-1 tag {tag1}",
        f"i-2 tag {tag2}",
        f"i tag+i-2 tag {tag1} {tag2}",
        f"i word {word}",
        f"i-1 tag+i word {tag1} {word}",
        f"i-1 word {before}",
        f"i-1 suffix {before[-3:]}",
        f"i-2 word {before2}",
        f"i+1 word {after}",
        f"i+1 suffix {after[-3:]}",
        f"i+2 word {after2}",
    )
