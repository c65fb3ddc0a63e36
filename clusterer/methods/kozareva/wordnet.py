"""What is needed of WordNet 3.0, read through NLTK."""

from collections import defaultdict
from dataclasses import dataclass

from nltk.corpus import wordnet

from namesakes.errors import BadInputError

_FILES = {"n": "noun", "v": "verb", "a": "adj", "r": "adv"}


@dataclass(frozen=True, slots=True)
class WordNet:
    """Synsets are numbered from 0, and so are lemmas."""

    #: The number of each synset, by offset and part of speech: `08420278-n`.
    synsets: dict[str, int]
    #: Each synset's definition, without its examples.
    glosses: list[str]
    #: Each lemma's synsets, the commonest first.
    senses: list[list[int]]
    #: The lemma of each inflected or plain word, such as `banks#n`.
    forms: dict[str, int]
    #: Princeton's notice, which every copy must carry.
    licence: str


def synset_key(offset: int, part: str) -> str:
    """A synset's key. Satellite adjectives share their file, and so their offsets, with others."""
    return f"{offset:08}-{'a' if part == 's' else part}"


def read_wordnet() -> WordNet:
    """All synsets, and the lemmas that are single words."""
    if (version := wordnet.get_version()) != "3.0":
        raise BadInputError(f"{wordnet.root} is WordNet {version}: point NLTK_DATA at 3.0")
    synsets: dict[str, int] = {}
    glosses: list[str] = []
    senses: list[list[int]] = []
    forms: dict[str, int] = {}
    for part in _FILES:
        for synset in wordnet.all_synsets(part):
            synsets[synset_key(synset.offset(), part)] = len(glosses)
            glosses.append(synset.definition())
        irregular = _irregular(part)
        for lemma in wordnet.all_lemma_names(part):
            if "_" in lemma:
                continue
            own = [
                synsets[synset_key(synset.offset(), part)]
                for synset in wordnet.synsets(lemma, part)
                if lemma in map(str.lower, synset.lemma_names())
            ]
            senses.append(list(dict.fromkeys(own)))
            regular = [
                lemma.removesuffix(base) + ending
                for ending, base in wordnet.MORPHOLOGICAL_SUBSTITUTIONS[part]
                if lemma.endswith(base)
            ]
            for word in (lemma, *regular, *irregular[lemma]):
                # Of two lemmas, that with more senses is the commoner: `years` is a form of
                # `year`, but `physics` is not one of `physic`.
                rival = forms.get(form := f"{word}#{part}")
                if rival is None or len(senses[rival]) < len(senses[-1]):
                    forms[form] = len(senses) - 1
    return WordNet(synsets, glosses, senses, forms, wordnet.license())


def _irregular(part: str) -> dict[str, list[str]]:
    words = defaultdict(list)
    for word, *lemmas in map(str.split, wordnet.raw(f"{_FILES[part]}.exc").splitlines()):
        for lemma in lemmas:
            words[lemma].append(word)
    return words
