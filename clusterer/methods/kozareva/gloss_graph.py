"""The synset graph (section 3.1): an edge from a synset to each synset that its gloss uses.

The paper takes these from eXtended WordNet, which can no longer be had. Here a word of a gloss
stands for its first sense that shares a domain with the glossed synset, or else for its first.
"""

from collections.abc import Sequence

from nltk.tag import PerceptronTagger
from scipy import sparse

from clusterer.methods.kozareva.tagging import content_words, tokenized
from clusterer.methods.kozareva.wordnet import WordNet
from clusterer.text.matrices import incidence


def gloss_graph(
    wordnet: WordNet, domains: Sequence[set[int]], tagger: PerceptronTagger
) -> sparse.csr_array:
    """The graph, from row to column. `domains` has those of each synset."""
    edges = []
    for synset, gloss in enumerate(wordnet.glosses):
        words = content_words([token for each in tokenized(gloss) for token in each], tagger)
        lemmas = [wordnet.forms[word] for word in words if word in wordnet.forms]
        meant = {_sense(wordnet.senses[lemma], domains[synset], domains) for lemma in lemmas}
        edges.append(meant - {synset})
    return incidence(edges, len(edges))


def _sense(senses: list[int], wanted: set[int], domains: Sequence[set[int]]) -> int:
    return next((sense for sense in senses if wanted & domains[sense]), senses[0])
