"""What the verdicts read of a compared case. It is the same for each of the case's subjects."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from clusterer.findings import Flag
from clusterer.methods.comparison import Floats
from clusterer.people.compared_case import ComparedCase
from clusterer.people.confidence import typicality
from clusterer.people.implications import Implications
from clusterer.people.result_index import Positions
from clusterer.text.content import Content, read_contents
from clusterer.text.facts import Facts, case_facts
from clusterer.text.names import NameFinder, fold
from clusterer.text.rarity import WORDS
from crawler.store.corrections import Correction

Mask = NDArray[np.bool_]

#: Words are compared by this many letters, so that most endings make no difference.
_STEM = 6
#: What is near the name: this many characters on each side of this many mentions.
_REACH, _MENTIONS = 130, 8


@dataclass(frozen=True, slots=True)
class CaseView:
    """Each array has an entry for each result, by position."""

    #: The probability that two results are about one person.
    similarity: Floats
    #: The number of each result's person: as the method has it, and after the user's moves.
    #: The model reads the first, so that moving a page changes no other page's probability.
    people: Positions
    after_moves: Positions
    #: Its mean similarity to its person's other results.
    typicality: Floats
    #: The probability that the method has placed it rightly.
    confidence: Floats
    corrections: Implications
    facts: Sequence[Facts]
    directories: Mask
    unread: Mask
    #: It is unread, and has no title or snippet either.
    blank: Mask
    #: As `stemmed` gives them: all its words, and those of its title, summary and near the name.
    texts: Sequence[str]
    close_texts: Sequence[str]

    @classmethod
    def of(cls, compared: ComparedCase, corrections: Sequence[Correction]) -> Self:
        grouping, summaries = compared.group(corrections), compared.summaries
        similarity = compared.comparison.similarity
        people, typical = np.zeros(len(summaries), np.intp), np.zeros(len(summaries))
        for person, group in enumerate(compared.index.arrange(grouping.clustering.clusters)):
            people[group], typical[group] = person, typicality(similarity, group)
        after_moves = np.zeros(len(summaries), np.intp)
        for person, group in enumerate(grouping.groups):
            after_moves[group] = person
        contents = read_contents(compared.case)
        finder = NameFinder(compared.case.name, compared.case.aliases)
        return cls(
            similarity=similarity,
            people=people,
            after_moves=after_moves,
            typicality=typical,
            confidence=np.asarray(grouping.clustering.confidence),
            corrections=grouping.known,
            facts=case_facts(compared.case),
            directories=np.array([Flag.DIRECTORY in one.flags for one in summaries]),
            unread=np.array([one.unread for one in summaries]),
            blank=np.array(
                [one.unread and not (one.title or str(one.sentence)) for one in summaries]
            ),
            texts=[stemmed(f"{one.title}\n{one.summary}\n{one.text}") for one in contents],
            close_texts=[stemmed(_close_text(content, finder)) for content in contents],
        )

    def __len__(self) -> int:
        return len(self.people)

    def circle_mean(self, values: Floats) -> Floats:
        """For each result, the mean over the results that are likely to be of the same person."""
        weighed = self.similarity @ np.column_stack([values, np.ones(len(self))]).astype(np.float32)
        return np.asarray(weighed[:, 0] / weighed[:, 1])


def stemmed(text: str) -> str:
    """The start of each word, folded, with a space on both sides. A phrase is then a substring."""
    return f" {' '.join([word[:_STEM] for word in WORDS.findall(fold(text))])} "


def _close_text(content: Content, finder: NameFinder) -> str:
    mentions = finder.find(content.text, _MENTIONS)
    near = (content.text[max(0, one.start - _REACH) : one.end + _REACH] for one in mentions)
    return "\n".join([content.title, content.summary, *near])
