"""The words of a case (section 4): those of each result's sentences that WordNet knows."""

from collections import Counter
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from clusterer.kozareva.lexicon import Lexicon
from clusterer.kozareva.tagging import Sentence, sentences
from clusterer.matrices import from_rows
from clusterer.reading import Text, full_text, result_text
from clusterer.smirnova.terms import words
from crawler.store.records import Case

_SHORTEST_SENTENCE = 3
_PAGES_AT_ONCE = 32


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
    rows: list[dict[int, int]] = []
    for start in range(0, len(case.results), _PAGES_AT_ONCE):
        results = case.results[start : start + _PAGES_AT_ONCE]
        pages = [_sentences(result_text(result, full_text)) for result in results]
        tagged = lexicon.tagger.content_words([sentence for page in pages for sentence in page])
        for page in pages:
            forms = Counter(form for _ in page for form in next(tagged))
            known = [form for form in forms if form in lexicon.forms and form not in name]
            rows.append({columns.setdefault(form, len(columns)): forms[form] for form in known})
    return Words(
        [form.rpartition("#")[0] for form in columns],
        from_rows(rows, len(columns)),
        lexicon.senses[np.array([lexicon.forms[form] for form in columns], np.intp)],
    )


def _sentences(text: Text) -> list[Sentence]:
    """Sentences of one or two words are links and menu titles."""
    return [sentence for heading in text.headings for sentence in sentences(heading)] + [
        sentence
        for block in text.blocks
        for sentence in sentences(block)
        if sum(token[0].isalnum() for token in sentence) >= _SHORTEST_SENTENCE
    ]
