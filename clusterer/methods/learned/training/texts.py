"""A labelled case of web pages, made over into another kind of text."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from random import Random

from clusterer.methods.learned.training.labelled import Labelled, replace_mentions, rewritten
from clusterer.text.names import NameFinder, fold, nicknames, proper_names
from clusterer.text.sentences import sentences
from crawler.store.records import Kind, Page, Related, Result, Status

_ENDING = re.compile(r"(?<=[a-z]{3})(?:ing|ed|(?<!s)s)\b")


def as_snippets(case: Labelled, _: Sequence[Labelled], random: Random) -> Labelled:
    """No pages. A result that came with no snippet gets one cut from around the name."""
    finder = NameFinder(case.case.name)

    def change(result: Result) -> Result:
        text = " ".join(result.page.blocks)
        starts = [mention.start for mention in finder.find(text, 20) if mention.full][:4]
        chosen = sorted(random.sample(starts, min(2, len(starts))))
        reach = 90 // max(len(chosen), 1)
        cuts = (text[max(0, at - reach + 10) : at + reach + 25].split()[1:-1] for at in chosen)
        snippet = result.snippet or " ... ".join(map(" ".join, cuts))
        title = result.title or result.page.title[:70]
        return Result(
            result.rank, result.url, title, snippet, Page(result.page.url, Status.PENDING)
        )

    return case.changing(change)


def as_plain_text(case: Labelled, others: Sequence[Labelled], random: Random) -> Labelled:
    """An archive of articles that give the name once or twice. Half are about other things too."""
    name, finder = case.case.name, NameFinder(case.case.name)
    asides = [prose for other in others for prose in _prose(other) if len(prose) > 1000]
    asides = random.sample(asides, min(len(asides), len(case.placed) // 2 + 1))

    def change(result: Result) -> Result:
        named = iter([name] * random.randint(1, 2))
        text = replace_mentions(_content(result.page), finder, lambda _: next(named, "they"))
        aside = random.choice(asides)[:5000] if asides and random.random() < 0.5 else ""
        cut = aside.find(". ", random.randrange(len(aside) + 1)) + 1
        own = _around(text, text.find(name), 3000)
        return _archived(result.rank, f"{aside[:cut]} {own} {aside[cut:]}")

    return case.keeping(case.placed).changing(change)


def as_lemmas(case: Labelled, _: Sequence[Labelled], random: Random) -> Labelled:
    """Lower case, with no punctuation, no common endings and no name."""
    finder, reach = NameFinder(case.case.name), random.choice([300, 1000, 3000])

    def change(result: Result) -> Result:
        text = _content(result.page)
        text = replace_mentions(_around(text, _first(text, finder), reach), finder, lambda _: "")
        words = (word for word in re.findall(r"\w+", text.lower()) if word not in finder.words)
        return _archived(result.rank, _ENDING.sub("", " ".join(words)))

    return case.keeping(case.placed).changing(change)


def with_common_topics(case: Labelled, others: Sequence[Labelled], random: Random) -> Labelled:
    """Like the news of one season: several people appear in each running story."""
    stories = [_story(other, random) for other in random.sample(others, min(len(others), 3))]
    story_of = {}
    for person in case.gold:
        story_of.update(dict.fromkeys(person, random.choice(stories or [[]])))
    finder = NameFinder(case.case.name)

    def change(result: Result) -> Result:
        text, story = _content(result.page), story_of[result.rank]
        words = _around(text, _first(text, finder), 1000).split(" ")
        for line in random.sample(story, min(len(story), len(words) // 25)):
            place = random.randrange(len(words))
            words[place] += f" {line}" if fold(words[place]) not in finder.words else ""
        return _archived(result.rank, " ".join(words))

    return case.keeping(case.placed).changing(change)


def with_related_text(case: Labelled, others: Sequence[Labelled], random: Random) -> Labelled:
    """A third of the pages become related pages of the rest, which keep only their snippets."""
    finder = NameFinder(case.case.name)
    ranks = set(random.sample(sorted(case.placed), len(case.placed) // 3))
    outside = {
        result.rank: rewritten(
            result, lambda text: replace_mentions(text, finder, lambda _: "")
        ).page
        for result in case.keeping(ranks).case.results
    }
    strays = [result.page for other in others for result in other.case.results]
    strays = [*random.sample(strays, min(len(strays), 150)), *outside.values()]

    def change(result: Result) -> Result:
        own = sorted(ranks & set[int]().union(*(p for p in case.gold if result.rank in p)))
        pages = [outside[rank] for rank in random.sample(own, min(len(own), random.randint(0, 2)))]
        pages += random.sample(strays, random.randint(0, 2))
        related = tuple(Related(page.url, 1, page) for page in pages)
        return replace(result, related={Kind.IMPORTED: related})

    return as_snippets(case.keeping(case.placed - ranks), others, random).changing(change)


def colleagues(case: Labelled, others: Sequence[Labelled], random: Random) -> Labelled:
    """Other people whom the pages mention, all given the name. They have much in common."""
    name = case.case.name
    texts = [
        replace_mentions(_content(result.page)[:20_000], finder, lambda _: "they")
        for part in [case, *random.sample(others, min(len(others), 2))]
        for finder in [NameFinder(part.case.name)]
        for result in part.case.results
    ]
    mentioning = defaultdict(set)
    for at, text in enumerate(texts):
        for other in set(proper_names(text)):
            if other.count(" ") == 1 and nicknames(other.split()[0].lower()):
                mentioning[other].add(at)
    by_fame = sorted(mentioning, key=lambda other: (-len(mentioning[other]), other))
    tiers = (by_fame[:15], 4), (by_fame[15:200], 8), (by_fame[200:], 10)
    results: list[Result] = []
    gold, used = [], set[int]()
    for other in (o for tier, many in tiers for o in random.sample(tier, min(many, len(tier)))):
        if len(mentioning[other] & used) <= 0.3 * len(mentioning[other]):
            start = len(results)
            for at in sorted(mentioning[other] - used)[:40]:
                text = _around(texts[at], texts[at].find(other), 2000).replace(other, name)
                results.append(
                    _archived(len(results), text.replace(other.split()[1], name.split()[-1]))
                )
            used |= mentioning[other]
            gold.append(frozenset(range(start, len(results))))
    return Labelled(replace(case.case, results=tuple(results)), tuple(gold))


def _story(case: Labelled, random: Random) -> list[str]:
    prose = " ".join(_prose(case.keeping(case.main)))
    lines = sentences(replace_mentions(prose, NameFinder(case.case.name), lambda _: "they"))
    lines = [line for line in dict.fromkeys(lines) if len(line) < 300]
    return random.sample(lines, min(len(lines), 300))


def _content(page: Page) -> str:
    return " ".join(block for at, block in enumerate(page.blocks) if at not in page.frame_blocks)


def _prose(case: Labelled) -> Iterator[str]:
    for result in case.case.results:
        yield " ".join(block for block in result.page.blocks if len(block) > 150)


def _first(text: str, finder: NameFinder) -> int:
    return next((mention.start for mention in finder.find(text, 1)), 0)


def _around(text: str, position: int, reach: int) -> str:
    return text[max(0, position - reach) : position + reach]


def _archived(rank: int, text: str) -> Result:
    url = f"http://archive.test/{rank}"
    blocks = (" ".join(text.split()),) if text.strip() else ()
    return Result(rank, url, "", "", Page(url, Status.OK, blocks=blocks))
