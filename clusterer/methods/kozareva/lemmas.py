"""The words of a case (section 4): those of each result's sentences that WordNet knows."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from clusterer.methods.kozareva.lexicon import Lexicon
from clusterer.methods.kozareva.tagging import Tokens, content_words, tokenized
from clusterer.text.full_text import Text, full_text, result_text
from clusterer.text.matrices import from_rows
from clusterer.text.plain_words import words
from crawler.store.records import Case

_SHORTEST_SENTENCE = 3


@dataclass(frozen=True, slots=True)
class Words:
    """A word here is a tagged form, such as `banks#n`."""

    #: Without their parts of speech.
    spellings: list[str]
    #: Results by words.
    counts: sparse.csr_array
    #: Words by synsets.
    senses: sparse.csr_array


def read_words(case: Case, lexicon: Lexicon) -> Words:
    """Tag and count words. The name is left out, or every Hunter would be about hunting."""
    name = {f"{word}#{part}" for word in words(case.name) for part in "nvar"}
    columns: dict[str, int] = {}
    rows = [Counter[int]() for _ in case.results]
    for row, result in zip(rows, case.results, strict=True):
        for sentence in _sentences(result_text(result, full_text)):
            for form in content_words(sentence, lexicon.tagger):
                if form in lexicon.forms and form not in name:
                    row[columns.setdefault(form, len(columns))] += 1
    return Words(
        [form.rpartition("#")[0] for form in columns],
        from_rows(rows, len(columns)),
        lexicon.senses[np.array([lexicon.forms[form] for form in columns], np.intp)],
    )


def _sentences(text: Text) -> Iterator[Tokens]:
    """Sentences of one or two words are links and menu titles."""
    for heading in text.headings:
        yield from tokenized(heading)
    for block in text.blocks:
        for sentence in tokenized(block):
            if sum(token[0].isalnum() for token in sentence) >= _SHORTEST_SENTENCE:
                yield sentence
