"""A case as users often have it: with unread pages, as bare text, or as short pages."""

import re
from dataclasses import replace
from random import Random

from clusterer.evaluation.weps import RankClusters
from clusterer.text.names import NameFinder
from crawler.store.records import Case, Page, Result, Status


def as_snippets(case: Case, random: Random, share: float = 1) -> Case:
    """This share of the results lose their pages. One with no snippet gets one cut for it."""
    finder = NameFinder(case.name)

    def change(result: Result) -> Result:
        if random.random() >= share:
            return result
        title = result.title or result.page.title[:70]
        snippet = result.snippet or _snippet(" ".join(result.page.blocks), finder, random)
        return Result(
            result.rank, result.url, title, snippet, Page(result.page.url, Status.PENDING)
        )

    return replace(case, results=tuple(map(change, case.results)))


def as_bare_text(case: Case, *, lower_case: bool = False) -> Case:
    """Articles of one archive: a single block each, with no title and no links."""

    def change(result: Result) -> Result:
        page, url = result.page, f"http://archive.test/{result.rank}"
        blocks = (block for at, block in enumerate(page.blocks) if at not in page.frame_blocks)
        text = " ".join(blocks) or result.snippet
        if lower_case:
            text = " ".join(re.findall(r"\w+", text.lower()))
        return Result(
            result.rank, url, "", "", Page(url, Status.OK, blocks=(text,) if text else ())
        )

    return replace(case, results=tuple(map(change, case.results)))


def retold(case: Case, gold: RankClusters, random: Random) -> Case:
    """Short pages that each repeat part of what a page or two say of their person.

    Profiles, speakers' notes and rewritten press releases make a person's results far more alike
    than any corpus has them, and a model must not take that for a sign of a single person.
    Half of such cases also have some words that all their people share.
    """
    finder, by_rank = NameFinder(case.name), {result.rank: result for result in case.results}
    pool, kept = random.choice([25, 40, 80, 200]), random.uniform(0.25, 0.7)
    common = _words_by_the_name(random.choice(case.results), finder, 20)
    common = common if random.random() < 0.5 else []
    results = []
    for person in gold:
        told = random.sample(sorted(person), min(len(person), random.choice([1, 1, 2, 4])))
        stories = [_words_by_the_name(by_rank[rank], finder, pool) for rank in told]
        for rank in sorted(person):
            words = [word for story in stories[:1] + random.sample(stories, 1) for word in story]
            phrases = [" ".join(words[at : at + 3]) for at in range(0, len(words), 3)]
            said = random.sample(phrases, int(len(phrases) * kept / 2))
            text = " ".join([*said, *random.sample(common, len(common) // 2)])
            url, title = by_rank[rank].url, case.name if random.random() < 0.3 else ""
            page = Page(url, Status.OK, title=title, blocks=(f"{case.name} {text}",))
            results.append(Result(rank, url, "", "", page))
    return replace(case, results=tuple(results))


def _words_by_the_name(result: Result, finder: NameFinder, most: int) -> list[str]:
    text = " ".join(result.page.blocks) or result.snippet
    start = next((mention.end for mention in finder.find(text, 1)), 0)
    words = text[start : start + 20 * most].split()
    return [word for word in words if not finder.is_name_word(word.strip(".,"))][:most]


def _snippet(text: str, finder: NameFinder, random: Random) -> str:
    mentions = finder.find(text, 20)
    starts = [mention.start for mention in [m for m in mentions if m.full] or mentions][:4]
    chosen = sorted(random.sample(starts, min(2, len(starts))))
    reach = 90 // max(len(chosen), 1)
    cuts = (text[max(0, at - reach + 10) : at + reach + 25].split()[1:-1] for at in chosen)
    return " ... ".join(map(" ".join, cuts))
