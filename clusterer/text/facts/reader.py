"""From a result, or from a few typed lines, to the facts about the person."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import date
from itertools import accumulate, combinations

from clusterer.text.content import Content, read_contents
from clusterer.text.facts.accounts import host_employer, own_accounts
from clusterer.text.facts.ages import with_ages_dated
from clusterer.text.facts.comparing import in_conflict
from clusterer.text.facts.dates import date_at, in_iso
from clusterer.text.facts.directories import Statement, lists_namesakes
from clusterer.text.facts.fields import field_at, read_record, record_under
from clusterer.text.facts.identifiers import addresses
from clusterer.text.facts.life import dated
from clusterer.text.facts.news import is_byline_only, spoke_in
from clusterer.text.facts.phrases import KIN, PART_BREAK, Source, requoted, sentence_start
from clusterer.text.facts.prose import about, phrase_at, sentences_from
from clusterer.text.facts.records import Fact, FactKind, Facts, Period
from clusterer.text.facts.references import references
from clusterer.text.facts.structured import StructuredData
from clusterer.text.names import Mention, NameFinder
from crawler.store.records import Case, Page, Result, Status
from crawler.urls import host, site

#: No more of a page is read than this many characters, and this many mentions of the name.
_MOST_CHARACTERS, _MOST_MENTIONS = 60_000, 30
_LONGEST_DESCRIPTION = 10_000
_BREAK = f"\n{PART_BREAK}\n"
_SUFFIXES = {"jr": "Jr.", "sr": "Sr.", "ii": "II", "iii": "III", "iv": "IV"}
#: What may stand on each side of the name in the title of the person's own page.
_BEFORE_OWN = re.compile(r"(?:^|\n|[-–—|·»>:] )(?:About |(?:Dr|Mr|Ms|Prof|Professor)\.? )*$")
_AFTER_OWN = re.compile(r"\n|,| [-–—|·•(@]|['’]s? (?:[Hh]ome|[Pp]rofile)")
_CLAUSE = re.compile(r"^|(?<=[\n;]) ?|(?<=[.,] )")
_FIRST_SNIPPET_YEAR = 1995

# The method reads a case without its copies, and then the labels read all of it.
_latest: dict[tuple[object, ...], Facts] = {}


def case_facts(case: Case) -> tuple[Facts, ...]:
    """The facts of each result, in order."""
    finder, keys = NameFinder(case.name, case.aliases), []
    read: dict[tuple[object, ...], Facts] = {}
    for result, content in zip(case.results, read_contents(case), strict=True):
        given = (result.page, result.snippet, content.title, content.summary, content.soft_404)
        keys.append(key := (case.name, case.aliases, *given))
        read[key] = _latest.get(key) or read_facts(result, content, finder.for_page(result.page))
    _latest.clear()
    _latest.update(read)
    return tuple(read[key] for key in keys)


def read_facts(result: Result, content: Content, finder: NameFinder) -> Facts:
    """What a result's title, snippet and page state of the person whose name `finder` finds."""
    page = result.page
    if content.soft_404 or page.status is not Status.OK:
        page = Page(page.url, page.status)
    # `Content.text` will not do, as it drops the labels that a register's pages repeat.
    parts = (content.title, _blocks(page, frame=False), content.summary, _blocks(page, frame=True))
    text = _BREAK.join(parts)
    starts = [0, *accumulate(len(part) + len(_BREAK) for part in parts[:-1])]
    everywhere = _mentions(parts, starts, finder)
    # The frame may hold a byline or an address, but also a list of namesakes.
    mentions = [mention for mention in everywhere if mention.start < starts[-1]]
    titled = [mention for mention in mentions if mention.full and mention.end <= len(content.title)]
    structured = StructuredData(page.structured, finder)
    source = _source(result, page, text, own_page=any(_stands_alone(text, m) for m in titled))
    source = replace(source, titled=bool(titled))

    facts, several = _read_references(source, mentions, finder)
    facts = [*structured.facts(), *facts, *_suffix(mentions)]
    if source.own_page:
        # The heading may have been lost with the frame, and a snippet has none.
        for start in starts[1:3]:
            facts += read_record(source, start, finder)
    alive = not any(fact.kind is FactKind.DEATH for fact in facts)
    # The links on an obituary or a signed article may be those of its writer.
    by_self = source.own_page and alive and not structured.has_other_author
    facts += own_accounts(page, text, everywhere, finder, own_page=by_self)
    facts += host_employer(page.url, content.title, facts)
    if source.published and alive:
        facts += spoke_in(source.published.first.year, text, mentions)
    settled = None if several else _settled(facts)
    return Facts(
        settled or (),
        byline_only=not titled and is_byline_only(text, everywhere, declared=structured.is_author),
        published=in_iso(source.published) if source.published else "",
        several=settled is None,
    )


def read_description(description: str, finder: NameFinder, *, written: date) -> Facts:
    """What a user's own lines state. They are all about the person, with or without the name.

    An age counts from the day on which they were `written`.
    """
    lines = description[:_LONGEST_DESCRIPTION].splitlines()
    text = "\n".join(filter(None, (" ".join(line.split()) for line in lines)))
    day = Period(written, written)
    source = Source(text, own_page=True, published=day, shown=day)
    mentions = finder.find(text, _MOST_MENTIONS)
    facts = _read_references(source, mentions, finder)[0] + _suffix(mentions)
    for clause in _CLAUSE.finditer(text):
        at = clause.end()
        if KIN.search(text, sentence_start(text, at), at):
            continue
        if labelled := field_at(source, at):
            facts += labelled
        elif phrase := phrase_at(source, at, apposed=True):
            facts += with_ages_dated(requoted(phrase, text, at), "", day)
        else:
            facts += sentences_from(source, at, first_person=True)
    settled = _settled([*facts, *(account for _, account in addresses(text))])
    return Facts(settled or (), published=written.isoformat(), several=settled is None)


def _blocks(page: Page, *, frame: bool) -> str:
    blocks = (block for at, block in enumerate(page.blocks) if (at in page.frame_blocks) == frame)
    return "\n".join(blocks)[:_MOST_CHARACTERS]


def _mentions(parts: Sequence[str], starts: Sequence[int], finder: NameFinder) -> list[Mention]:
    """The first few of each part, so that a long page does not crowd out its summary."""
    return [
        replace(mention, start=start + mention.start, end=start + mention.end)
        for part, start in zip(parts, starts, strict=True)
        for mention in finder.find(part, _MOST_MENTIONS)
    ]


def _stands_alone(text: str, mention: Mention) -> bool:
    return bool(_BEFORE_OWN.search(text, 0, mention.start) and _AFTER_OWN.match(text, mention.end))


def _source(result: Result, page: Page, text: str, *, own_page: bool) -> Source:
    shown = published = _published(result, page)
    if published and page.fetched_at:
        shown = Period(published.first, max(published.last, page.fetched_at.date()))
    register = site(page.url) if own_page and host(page.url) else ""
    return Source(text, own_page, register, page.language, published, shown)


def _published(result: Result, page: Page) -> Period | None:
    """As the page says, or else as the search engine does at the start of its snippet."""
    if when := date_at(page.published, 0):
        return when.period
    when = date_at(result.snippet, 0)
    if when and when.period.days == 1 and when.period.first.year >= _FIRST_SNIPPET_YEAR:
        return when.period if result.snippet.startswith((" —", " ·", " ... "), when.end) else None
    return None


def _read_references(
    source: Source, mentions: Sequence[Mention], finder: NameFinder
) -> tuple[list[Fact], bool]:
    """The facts at each reference, and whether they are those of several people."""
    statements = [
        Statement(reference, about(source, reference), record_under(source, reference, finder))
        for reference in references(source.text, mentions, finder)
    ]
    facts = [fact for one in statements for fact in (*one.in_prose, *one.in_record)]
    return facts, lists_namesakes(source.text, statements)


def _suffix(mentions: Sequence[Mention]) -> list[Fact]:
    """One that most mentions have. A man is often named without it beside a son who has it."""
    full = [mention for mention in mentions if mention.full]
    marked = [mention for mention in full if mention.suffix in _SUFFIXES]
    if len({mention.suffix for mention in marked}) != 1 or 2 * len(marked) <= len(full):
        return []
    value = _SUFFIXES[marked[0].suffix]
    # "II" is often another way to write "Jr.".
    return [Fact(FactKind.SUFFIX, value, " ".join(marked[0].text.split()), "suffix", value != "II")]


def _settled(found: Iterable[Fact]) -> tuple[Fact, ...] | None:
    """Each fact once. None if they cannot be one person's.

    A stated birth or death overrules an age, and an act that it rules out was a misreading.
    """
    facts = list(found)
    stated = [fact for fact in facts if fact.kind in (FactKind.BIRTH, FactKind.DEATH)]
    born = any(fact.kind is FactKind.BIRTH for fact in stated)
    distinct: dict[tuple[FactKind, str], Fact] = {}
    for fact in facts:
        if fact.kind is FactKind.AGE and fact.period:
            if born:
                continue
            fact = dated(FactKind.BIRTH, fact.period, fact.quote)
        if fact.kind is not FactKind.ACT or not any(in_conflict(fact, other) for other in stated):
            distinct.setdefault((fact.kind, fact.value), fact)
    hard = [fact for fact in distinct.values() if fact.period or fact.single]
    return (
        None
        if any(in_conflict(*pair) for pair in combinations(hard, 2))
        else tuple(distinct.values())
    )
