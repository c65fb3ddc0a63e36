"""How often facts part or join two pages, and how often the labels of the corpus agree.

python -m benchmarks.facts
"""

import json
import lzma
import random
import time
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import combinations

from benchmarks.data import imported, unpacked
from clusterer.evaluation.weps import RankClusters, read_gold
from clusterer.text.content import read_contents
from clusterer.text.facts import FactKind, agreements, case_facts, conflicts
from crawler.store.cases import case_names, load_case
from crawler.store.database import open_store
from crawler.store.records import Case, Page, Result, Status
from namesakes.naming import name_key

LabelledCase = tuple[Case, RankClusters]

_PEOPLE, _ARTICLES = 1000, 10


def weps(corpus: str) -> Iterator[LabelledCase]:
    gold = read_gold(unpacked(corpus))
    with open_store(imported(corpus)) as store:
        for name in case_names(store):
            if people := gold.get(name_key(name)):
                yield load_case(store, name), people


def wikipedia() -> Iterator[LabelledCase]:
    """Cases of one person each, with their biography first. Any conflict in them is wrong."""
    articles = defaultdict(list)
    with lzma.open(
        unpacked("mentions") / "wikipedia-2019.jsonl.xz", "rt", encoding="utf-8"
    ) as file:
        for article in map(json.loads, file):
            for person in article["people"]:
                articles[person["name"]].append((not person.get("subject"), article))
    recurring = sorted(name for name, found in articles.items() if len(found) > 2)
    for name in random.Random(2).sample(recurring, _PEOPLE):
        chosen = [article for _, article in sorted(articles[name], key=lambda pair: pair[0])]
        pages = (
            Page(
                one["url"],
                Status.OK,
                title=one["title"],
                blocks=tuple(filter(None, one["text"].splitlines())),
            )
            for one in chosen[:_ARTICLES]
        )
        results = tuple(Result(rank, page.url, "", "", page) for rank, page in enumerate(pages))
        yield Case(name, results), (frozenset(range(len(results))),)


def count(case: Case, people: RankClusters) -> Counter[str]:
    """Over the pages that are labelled with one person, and their pairs."""
    read_contents(case)
    start = time.process_time()
    ranked = zip((result.rank for result in case.results), case_facts(case), strict=True)
    counts = Counter({"read": len(case.results), "µs": round(1e6 * (time.process_time() - start))})
    homes = ((facts, [person for person in people if rank in person]) for rank, facts in ranked)
    pages = [(facts, home[0]) for facts, home in homes if len(home) == 1]
    counts.update(pages=len(pages), born=sum(bool(facts.born) for facts, _ in pages))
    counts["same"] = sum(one == other for (_, one), (_, other) in combinations(pages, 2))
    for (a, one), (b, other) in combinations([page for page in pages if page[0].facts], 2):
        if conflicts(a, b):
            counts.update({"parted": 1, "wrongly parted": one == other})
        if any(fact.kind is FactKind.IDENTIFIER for fact, _ in agreements(a, b)):
            counts.update({"joined": 1, "wrongly joined": one != other})
    return counts


def main() -> None:
    corpora = {name: weps(name) for name in ("weps1-pages", "weps1-snippets")}
    for corpus, cases in (corpora | {"wikipedia-2019": wikipedia()}).items():
        counts = {case.name: count(case, people) for case, people in cases}
        total = sum(counts.values(), Counter[str]())
        wrong = {name: n for name, one in counts.items() if (n := one["wrongly parted"])}
        print(f"{corpus}: {total['µs'] / total['read'] / 1000:.1f} ms a page")
        print(f"  {total['pages']:,} pages, {total['born']:,} with a birth")
        print(f"  {total['same']:,} pairs of pages about one person")
        for outcome in ("joined", "parted"):
            print(f"  {total[outcome]:,} pairs {outcome}, {total[f'wrongly {outcome}']:,} wrongly")
        print(f"  wrongly parted, by name: {wrong}")


if __name__ == "__main__":
    main()
