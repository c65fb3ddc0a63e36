"""Descriptions for any grouping of the results of a case."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import chain

from clusterer.findings import Description
from clusterer.people.labels.statements import commonest_values, stated_label
from clusterer.people.labels.titles import Titles, best_title, read_titles
from clusterer.text.content import Content, read_contents
from clusterer.text.facts import FactKind, Facts, case_facts
from clusterer.text.names import NameFinder
from crawler.store.records import Case
from crawler.urls import host, site

_LISTED = 5
_MENTIONS = 12


@dataclass(frozen=True, slots=True)
class PageClues:
    """What one page gives towards a description."""

    facts: Facts
    titles: Titles
    variants: tuple[str, ...]


class Describer:
    """Reads each result once, so that people can be described again after every correction."""

    def __init__(self, case: Case) -> None:
        finder = NameFinder(case.name, case.aliases)
        self._pages = []
        for result, content, facts in zip(
            case.results, read_contents(case), case_facts(case), strict=True
        ):
            home = site(result.page.url) if host(result.page.url) else ""
            titles = read_titles(content, home, result.page.language, finder)
            self._pages.append(PageClues(facts, titles, _variants(content, finder)))

    def describe(self, groups: Sequence[Sequence[int]]) -> list[Description]:
        """Describe each person from their results' positions. A repeated label gets its site."""
        # A page that is placed with several people cannot speak for any one of them.
        shared = {at for at, times in Counter(chain(*groups)).items() if times > 1}
        pages = [
            replace(page, facts=Facts()) if at in shared else page
            for at, page in enumerate(self._pages)
        ]
        descriptions = []
        taken = set()
        for group in groups:
            found = _describe([pages[at] for at in group])
            if found.label in taken and found.sites and found.sites[0] not in found.label:
                found = replace(found, label=f"{found.label} ({found.sites[0]})")
            taken.add(found.label)
            descriptions.append(found)
        return descriptions


def _describe(pages: Sequence[PageClues]) -> Description:
    facts = [page.facts for page in pages]
    sites = _commonest(page.titles.site for page in pages)
    label = stated_label(facts, lambda: best_title([page.titles for page in pages]))
    return Description(
        label or (f"found on {sites[0]}" if sites else "nothing known"),
        _commonest(variant for page in pages for variant in page.variants),
        commonest_values(facts, FactKind.EMPLOYER)[:_LISTED],
        commonest_values(facts, FactKind.PLACE)[:_LISTED],
        sites,
    )


def _commonest(items: Iterable[str]) -> tuple[str, ...]:
    return tuple(item for item, _ in Counter(filter(None, items)).most_common(_LISTED))


def _variants(content: Content, finder: NameFinder) -> tuple[str, ...]:
    """The name as it is written, but for shouting and the run-together forms of addresses."""
    mentions = finder.find(f"{content.title}\n{content.text}\n{content.summary}", _MENTIONS)
    written = (mention.text.rstrip(",").split() for mention in mentions if mention.full)
    return tuple(
        dict.fromkeys(
            " ".join(w.title() if len(w) > 3 and (w.isupper() or w.islower()) else w for w in words)
            for words in written
            if words[1:] or not words[0].isascii()
        )
    )
