"""Cases from a mention corpus: several real people are given one made-up name."""

import json
import lzma
import re
from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from functools import cache
from random import Random
from zlib import crc32

from benchmarks.data import unpacked
from clusterer.evaluation.weps import RankClusters
from crawler.store.records import Case, Kind, Page, Related, Result, Status
from crawler.walk.graph import Graph, feed
from crawler.walk.parameters import PPR8
from crawler.walk.related import related_pages

GIVEN, SURNAME = "Orsolan", "Kendrevik"
NAME = f"{GIVEN} {SURNAME}"
#: The number of results of each person of a standard case.
STANDARD = (20, 10, 6, 4, 3, 2, 2, 1, 1, 1, 1, 1)

_EPITHET = re.compile(r" \(.*|,.*| (?:of|the) .*| (?:[IVX]+|[JS]r\.?)\b")
_WORD = re.compile(r"[^\W\d_]{3,}")


@dataclass(frozen=True, slots=True)
class Labelled:
    """A case with its gold, and who each of its people really is."""

    case: Case
    gold: RankClusters
    people: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Document:
    url: str
    language: str
    title: str
    text: str
    links: tuple[str, ...]
    #: By the id of each person that it mentions.
    spans: dict[str, list[list[int]]]


class MentionCorpus:
    """Each document is on a site of its own, whose address says nothing of it."""

    def __init__(self, name: str) -> None:
        with lzma.open(unpacked(f"mentions/{name}.jsonl.xz"), "rt", encoding="utf-8") as lines:
            rows = list(map(json.loads, lines))
        urls = {row["id"]: f"http://d{at}.test/" for at, row in enumerate(rows)}
        self.documents: dict[str, Document] = {}
        self.mentioning = defaultdict[str, list[Document]](list)
        self.own_page: dict[str, Document] = {}
        self._names: dict[str, str] = {}
        for row in rows:
            links = tuple(urls[link] for link in row.get("links", ()) if link in urls)
            spans = {person["id"]: person["spans"] for person in row["people"]}
            document = Document(
                urls[row["id"]], row["lang"], row["title"], row["text"], links, spans
            )
            self.documents[document.url] = document
            for person in row["people"]:
                self.mentioning[person["id"]].append(document)
                self._names[person["id"]] = person["name"]
                if person.get("subject"):
                    self.own_page[person["id"]] = document
        self._pattern = cache(self._name_pattern)

    def people(self, fold: int, folds: int) -> list[str]:
        """Those of one fold who are in two documents or more."""
        return [
            person
            for person, documents in self.mentioning.items()
            if crc32(person.encode()) % folds == fold and len(documents) > 1
        ]

    def trades(self, people: Collection[str]) -> list[list[str]]:
        """Groups of people whose biographies open with one word, such as "composer"."""
        groups = defaultdict(list)
        for person in people:
            if person in self.own_page:
                opening = self.own_page[person].text[:400].partition(" was ")[2].partition(".")[0]
                for word in dict.fromkeys(re.findall(r"\b[a-z]{3,}(?:er|or|ist|ian)\b", opening)):
                    groups[word].append(person)
        return [group for group in groups.values() if len(group) >= len(STANDARD) + 3]

    def circle(self, people: Sequence[str], random: Random) -> list[str]:
        """Someone much written of, and the people who most often share a document with them."""
        centre = random.choice(sorted(people, key=lambda p: -len(self.mentioning[p]))[:40])
        shared = Counter(other for each in self.mentioning[centre] for other in each.spans)
        share = {person: shared[person] / (len(self.mentioning[person]) + 10) for person in people}
        return sorted(people, key=lambda person: -share[person])[: len(STANDARD) + 4]

    def case(
        self, people: Sequence[str], sizes: Sequence[int], random: Random, language: str = ""
    ) -> Labelled:
        """A person for each size, or the nearest. The results mention just one of them each."""
        held = {
            person: [d for d in self.mentioning[person] if language in ("", d.language)]
            for person in people
        }
        chosen: list[str] = []
        for size in sizes:
            free = [person for person in people if person not in chosen]
            enough = min(max(len(held[person]) for person in free), size + size // 4 + 1)
            chosen.append(random.choice([p for p in free if len(held[p]) >= enough]))
        mentioned = Counter(document.url for person in chosen for document in held[person])
        drawn = [
            (person, document)
            for person, size in zip(chosen, sizes, strict=True)
            for own in [[document for document in held[person] if mentioned[document.url] == 1]]
            for document in random.sample(own, min(size, len(own)))
        ]
        random.shuffle(drawn)
        ranks = defaultdict(set)
        for rank, (person, _) in enumerate(drawn):
            ranks[person].add(rank)
        case = self._walked([document.url for _, document in drawn], chosen)
        return Labelled(case, tuple(map(frozenset, ranks.values())), tuple(ranks))

    def _walked(self, urls: Sequence[str], people: Sequence[str]) -> Case:
        """The results, with the related pages that the default walk finds."""
        # A link to a person's own page is the label.
        hidden = {self.own_page[person].url for person in people if person in self.own_page}

        @cache
        def linked(url: str) -> Page:
            links = (link for link in self.documents[url].links if link not in hidden)
            return Page(url, Status.OK, links=tuple(links))

        @cache
        def page(url: str) -> Page:
            document = self.documents[url]
            title, text = self._renamed(document, people)
            blocks = tuple(filter(None, map(str.strip, text.split("\n"))))
            return replace(linked(url), title=title, blocks=blocks, language=document.language)

        graph = Graph(PPR8.scope)
        for url in urls:
            graph.count(linked(url))
        node = cache(lambda url: graph.node(url, linked(url)))
        results = []
        for rank, url in enumerate(urls):
            found = feed(related_pages(url, PPR8), lambda wanted: {u: node(u) for u in wanted})
            related = tuple(Related(each.url, each.score, page(each.url)) for each in found)
            results.append(
                Result(rank, url, "", "", page(url), {Kind.PPR8: related} if found else {})
            )
        return Case(NAME, tuple(results), frozenset({Kind.PPR8}))

    def _renamed(self, document: Document, people: Sequence[str]) -> tuple[str, str]:
        """The title and text, with the labelled mentions replaced, and any that the labels miss."""
        present = [person for person in people if person in document.spans]
        pieces, done = [], 0
        for start, end in sorted(span for person in present for span in document.spans[person]):
            if start >= done:
                pieces += [document.text[done:start], _made_up(document.text[start:end])]
                done = end
        title, text = document.title, "".join([*pieces, document.text[done:]])
        for person in present:
            title, text = (
                self._pattern(person).sub(lambda name: _made_up(name[0]), part)
                for part in (title, text)
            )
        return title, text

    def _name_pattern(self, person: str) -> re.Pattern[str]:
        written = {d.text[a:b] for d in self.mentioning[person] for a, b in d.spans[person]}
        forms = [_WORD.findall(_EPITHET.sub("", form)) for form in (self._names[person], *written)]
        forms = [[word for word in form if word[0].isupper()] for form in forms]

        def any_of(words: set[str]) -> str:
            return "|".join(sorted(words | {word.upper() for word in words})) or "(?!)"

        given = any_of({form[0] for form in forms if form[1:]})
        last = any_of({form[-1] for form in forms if form})
        middle = r"(?: [^\W\da-zа-я][\w.]*){0,3}"
        return re.compile(rf"(?:(?:{given}){middle} (?:{last}|{SURNAME})|{last})\b")


def _made_up(name: str) -> str:
    return NAME if " " in name.strip() else SURNAME
