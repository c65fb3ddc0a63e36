"""From a result, or from a few typed lines, to the facts about the person."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from itertools import combinations

from clusterer.text.content import Content, read_contents
from clusterer.text.facts.comparing import in_conflict
from clusterer.text.facts.dates import YEAR, date_at, in_iso
from clusterer.text.facts.fields import field_at, read_record, record_after, record_end
from clusterer.text.facts.identifiers import addresses, email, hints_at_name, profile, spells_name
from clusterer.text.facts.life import birth_from_age
from clusterer.text.facts.news import is_byline_only, spoke_in
from clusterer.text.facts.phrases import sentence_end, sentence_start
from clusterer.text.facts.prose import Prose
from clusterer.text.facts.records import Fact, FactKind, Facts, Period
from clusterer.text.facts.references import KIN, references
from clusterer.text.facts.structured import entries_for, read_entry
from clusterer.text.names import Mention, NameFinder
from crawler.store.records import Case, Page, Result, Status
from crawler.urls import host, site

#: No more of a page is read than this many characters, and this many mentions of the name.
_MOST_CHARACTERS, _MOST_MENTIONS = 100_000, 40
#: In characters: how far after the name an address may be that only hints at it.
_CONTACT_REACH = 300
_SUFFIXES = {"jr": "Jr.", "sr": "Sr.", "ii": "II", "iii": "III", "iv": "IV"}
_LOOKING_BACK = re.compile(rf"\b(?:{YEAR}|then|at the time|when|damals|тогда)\b")
_CLAUSES = re.compile(r"^|(?<=[\n;]) ?|(?<=[.,] )")

# The method and then the labels each ask for the same case.
_latest: list[tuple[Case, tuple[Facts, ...]]] = []


def case_facts(case: Case) -> tuple[Facts, ...]:
    """The facts of each result, in order."""
    for known, facts in _latest[:]:
        if known is case:
            return facts
    finder = NameFinder(case.name)
    pairs = zip(case.results, read_contents(case), strict=True)
    facts = tuple(read_facts(result, content, finder) for result, content in pairs)
    _latest[:] = [(case, facts)]
    return facts


def read_facts(result: Result, content: Content, finder: NameFinder) -> Facts:
    """What a result's title, snippet and page state of the person whose name `finder` finds."""
    page = result.page
    if content.soft_404 or page.status is not Status.OK:
        page = Page(page.url, page.status)
    # An ellipsis ends a sentence, so that nothing runs on from one part into the next.
    text = "\n…\n".join((content.title, _body(page), content.summary))
    prose = Prose(text, site(page.url) if host(page.url) else "", page.language)
    mentions = finder.find(text, _MOST_MENTIONS)
    titled = any(m.full and m.start < len(content.title) for m in mentions)
    entries = entries_for(page.structured, finder)
    published = _published(result, page)
    declared = any(entry.get("author") for entry in entries)
    byline_only = not titled and is_byline_only(text, mentions, declared=declared)

    found, several = _read_text(prose, mentions, finder, published)
    facts = [fact for entry in entries for fact in read_entry(entry, finder)] + found
    facts += _accounts(page, text, mentions, finder, own_page=titled)
    facts += _suffix(mentions)
    if published and not any(fact.kind is FactKind.DEATH for fact in facts):
        facts += spoke_in(published.first.year, text, mentions)
    settled = None if several else _settled(facts, published)
    return Facts(
        settled or (), byline_only, in_iso(published) if published else "", settled is None
    )


def read_description(description: str, finder: NameFinder, *, written: date) -> Facts:
    """What a user's own lines state. They are all about the person, with or without the name.

    An age counts from the day on which they were `written`.
    """
    prose = Prose(description[:_MOST_CHARACTERS])
    text = prose.text
    mentions = finder.find(text, _MOST_MENTIONS)
    facts = _read_text(prose, mentions, finder, None)[0] + _suffix(mentions)
    for clause in _CLAUSES.finditer(text):
        at = clause.end()
        if not KIN.search(text, sentence_start(text, at), at):
            facts += field_at(prose, at) or [*prose.typed(at), *prose.sentences(at)]
    facts += [fact for _, fact in addresses(text)]
    return Facts(_settled(facts, Period(written, written)) or (), published=written.isoformat())


def _body(page: Page) -> str:
    """The page less its frame. `Content.text` will not do: it drops labels that pages repeat."""
    blocks = (block for at, block in enumerate(page.blocks) if at not in page.frame_blocks)
    return "\n".join(blocks)[:_MOST_CHARACTERS]


def _published(result: Result, page: Page) -> Period | None:
    """As the page says, or else as the search engine does at the start of its snippet."""
    if when := date_at(page.published, 0):
        return when.period
    when = date_at(result.snippet, 0)
    dashed = when and result.snippet.startswith((" —", " ·", " ... "), when.end)
    return when.period if when and dashed and when.period.first.year > 1995 else None


def _read_text(
    prose: Prose, mentions: Sequence[Mention], finder: NameFinder, published: Period | None
) -> tuple[list[Fact], bool]:
    """The facts at each reference, and whether they are given under different middle names."""
    text = prose.text
    facts: list[Fact] = []
    middles = set()
    for reference in references(text, mentions, finder):
        stated = prose.about(reference)
        if (start := record_after(text, reference)) is not None:
            limit = text.find("\n…\n", start - 1)
            end = record_end(text, start, len(text) if limit < 0 else limit)
            stated += read_record(prose, start, end)
        sentence = text[
            sentence_start(text, reference.start) : sentence_end(text, reference.end)[0]
        ]
        past = set(_LOOKING_BACK.findall(sentence)) - {published and str(published.first.year)}
        if past and not any(f.kind is FactKind.DEATH for f in stated):
            stated = [fact for fact in stated if fact.kind is not FactKind.AGE]
        facts += stated
        if stated and reference.middle:
            middles.add(reference.middle)
    return facts, len(middles) > 1


def _accounts(
    page: Page, text: str, mentions: Sequence[Mention], finder: NameFinder, *, own_page: bool
) -> Iterator[Fact]:
    """E-mail addresses and profiles. Of two on one service, either may be a namesake's."""
    ends = [mention.end for mention in mentions if mention.full]
    if not ends:
        return
    spelt = list(addresses(text))
    linked = [*map(email, page.emails), *filter(None, map(profile, page.links))]
    own = [f for f in (*(fact for _, fact in spelt), *linked) if spells_name(f, finder)]
    own += [
        fact
        for at, fact in spelt
        if any(0 <= at - end < _CONTACT_REACH for end in ends) and hints_at_name(fact, finder)
    ]
    if own_page:
        own += [fact for fact in linked if fact.single]
    services = defaultdict(set)
    for fact in own:
        services[_service(fact)].add(
            site(f"http://{fact.value}/") if fact.scheme == "e-mail" else fact.value
        )
    yield from (fact for fact in own if len(services[_service(fact)]) == 1)
    if own_page and (itself := profile(page.url)):
        yield itself


def _service(account: Fact) -> str:
    return account.value.rpartition(" on ")[2] if account.scheme == "profile" else account.scheme


def _suffix(mentions: Sequence[Mention]) -> list[Fact]:
    """One that most mentions have. A man is often named without it beside a son who has it."""
    full = [mention for mention in mentions if mention.full]
    marked = [mention for mention in full if mention.suffix in _SUFFIXES]
    if len({mention.suffix for mention in marked}) != 1 or 2 * len(marked) <= len(full):
        return []
    value = _SUFFIXES[marked[0].suffix]
    # "II" is often another way to write "Jr.".
    return [Fact(FactKind.SUFFIX, value, " ".join(marked[0].text.split()), "suffix", value != "II")]


def _settled(found: Iterable[Fact], published: Period | None) -> tuple[Fact, ...] | None:
    """Each fact once, with ages turned into births. None if they cannot be one person's."""
    distinct: dict[tuple[FactKind, str], Fact] = {}
    for fact in found:
        distinct.setdefault((fact.kind, fact.value), fact)
    facts = list(distinct.values())
    death = next((fact.period for fact in facts if fact.kind is FactKind.DEATH), None)
    if (when := death or published) and not any(fact.kind is FactKind.BIRTH for fact in facts):
        facts = [birth_from_age(f, when) if f.kind is FactKind.AGE else f for f in facts]
    hard = [fact for fact in facts if fact.period or fact.single]
    return None if any(in_conflict(*pair) for pair in combinations(hard, 2)) else tuple(facts)
