"""How well names are found in `slavic-news`, and how well `sound_key` joins their spellings.

python -m benchmarks.names
"""

import json
import lzma
import random
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations
from typing import Any

from benchmarks.data import unpacked
from clusterer.text.names import NameFinder, fold, sound_key

Article = dict[str, Any]


@dataclass(frozen=True)
class Finding:
    """How a finder did, as shares."""

    #: Of the pairs of an article and a person in it, those with a mention where one is marked.
    found: float
    #: The same, of the pairs in which the article gives more than one word of the name.
    found_where_named_in_full: float
    #: Of the mentions in those articles, the ones on words marked as another person.
    of_another_person: float
    #: Of the articles that a person is not in, those with a mention, and with a full one.
    false: float
    false_in_full: float


def articles(every: int = 1) -> list[Article]:
    with lzma.open(unpacked("mentions") / "slavic-news.jsonl.xz", "rt", encoding="utf-8") as lines:
        return [json.loads(line) for number, line in enumerate(lines) if number % every == 0]


def base_forms(corpus: list[Article]) -> list[Article]:
    """The corpus with each person named as the article's own language most often names them."""
    written: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    for article in corpus:
        for person in article["people"]:
            forms = (" ".join(article["text"][start:end].split()) for start, end in person["spans"])
            written[person["id"], article["lang"]].update(form for form in forms if " " in form)

    def renamed(article: Article) -> Article:
        known = ((person, written[person["id"], article["lang"]]) for person in article["people"])
        people = [p | {"name": forms.most_common(1)[0][0] if forms else ""} for p, forms in known]
        return article | {"people": people}

    return [renamed(article) for article in corpus]


def recurring(corpus: list[Article], least: int) -> dict[str, list[tuple[Article, list]]]:
    """Each name with its articles and its spans there, if it has at least so many articles."""
    places = defaultdict(list)
    for article in corpus:
        for person in article["people"]:
            places[person["name"]].append((article, person["spans"]))
    return {name: found for name, found in places.items() if name and len(found) >= least}


def measure_finding(corpus: list[Article], least: int) -> Finding:
    """Seek each person in their own articles, and in a sample of the others."""
    counts: Counter[str] = Counter()
    draw = random.Random(0)
    for name, places in recurring(corpus, least).items():
        finder = NameFinder(name)
        for article, spans in places:
            mentions = finder.find(article["text"])
            others = [s for p in article["people"] if p["spans"] != spans for s in p["spans"]]
            found = any(_overlaps(mention, spans) for mention in mentions)
            in_full = any(" " in article["text"][start:end] for start, end in spans)
            counts.update(pairs=1, found=found, in_full=in_full, found_in_full=found and in_full)
            wrong = sum(_overlaps(m, others) and not _overlaps(m, spans) for m in mentions)
            counts.update(mentions=len(mentions), wrong=wrong)
        ids = {p["id"] for article, _ in places for p in article["people"] if p["name"] == name}
        for article in draw.sample(corpus, 20):
            if all(person["id"] not in ids for person in article["people"]):
                mentions = finder.find(article["text"])
                counts.update(absent=1, false=bool(mentions), full=any(m.full for m in mentions))
    return Finding(
        counts["found"] / counts["pairs"],
        counts["found_in_full"] / counts["in_full"],
        counts["wrong"] / counts["mentions"],
        counts["false"] / counts["absent"],
        counts["full"] / counts["absent"],
    )


def measure_keys(corpus: list[Article]) -> Iterator[tuple[str, float, float]]:
    """For each key, how often it agrees for one person in two languages, and for two surnames."""
    # One person stands for each family, whose members rightly share a key.
    families = {name.split()[-1]: places for name, places in recurring(corpus, 3).items()}
    surnames = [
        [(article["lang"], _last_word(article, spans)) for article, spans in places[:30]]
        for places in families.values()
    ]
    for key in (fold, sound_key):
        agreements = [
            [key(a) == key(b) for (one, a), (other, b) in combinations(words, 2) if one != other]
            for words in surnames
        ]
        shares = [sum(pairs) / len(pairs) for pairs in agreements if pairs]
        holders = Counter(key(words[0][1]) for words in surnames)
        shared = sum(count * (count - 1) for count in holders.values())
        yield key.__name__, sum(shares) / len(shares), shared / (len(surnames) ** 2 - len(surnames))


def _last_word(article: Article, spans: list) -> str:
    start, end = max(spans, key=lambda span: span[1] - span[0])
    return article["text"][start:end].split()[-1]


def _overlaps(mention, spans: list) -> bool:
    return any(start < mention.end and mention.start < end for start, end in spans)


def main() -> None:
    corpus = articles()
    sought = {"the article's language": base_forms(corpus), "the corpus's Latin label": corpus}
    for naming, named in sought.items():
        print(f"People in three or more articles, sought by their name in {naming}")
        for measure, share in vars(measure_finding(named, 3)).items():
            print(f"  {measure.replace('_', ' '):28}{share:8.2%}")
    for key, same, different in measure_keys(corpus):
        print(f"{key}: agrees for one person {same:.1%}, for two surnames {different:.2%}")


if __name__ == "__main__":
    main()
