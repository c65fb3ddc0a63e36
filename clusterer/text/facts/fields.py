"""Label-and-value lists, and the lines under a heading that is the person's name."""

import re
from collections.abc import Iterator

from clusterer.text.facts.affiliations import employer_at, place_at, workplace_at
from clusterer.text.facts.ages import with_ages_dated
from clusterer.text.facts.dates import date_at
from clusterer.text.facts.identifiers import number_at
from clusterer.text.facts.life import dated, event_at, lifespan_at
from clusterer.text.facts.phrases import KIN, PART_BREAK, Source, quoted, requoted
from clusterer.text.facts.prose import sentences_from
from clusterer.text.facts.records import Fact, FactKind
from clusterer.text.facts.references import Reference, Standing
from clusterer.text.facts.roles import roles_at
from clusterer.text.facts.strangers import may_be_a_name
from clusterer.text.facts.vocabulary import CAPITALISED, any_of
from clusterer.text.names import NameFinder

_KINDS = ("birth", "death", "age", "role", "employer", "place", "birthplace")
_LABELS = "|".join(f"(?P<{kind}>{any_of(f'{kind}_labels')})" for kind in _KINDS)
_LABEL = re.compile(rf"(?:{_LABELS})(?:/Age| \(age\))?(?: ?[:=]\s?|\n|(?P<bare> )(?=\d))")
_BEFORE_HEADING = re.compile(
    rf"(?:{any_of('name_labels')}:? |About |(?:Dr|Mr|Ms|Prof|Professor|Sir|Rev)\.? ){{0,3}}"
)
_AFTER_HEADING = re.compile(r"(?:,? (?:[A-Z][\w.]{0,3}[A-Z.]|\([^()\n]{0,60}\))){0,4}[,.]?(?:\n|$)")
_NAME_LINE = re.compile(
    rf"(?:\w+\. )?({CAPITALISED}(?:,? (?:[A-Z]\.|{CAPITALISED})){{1,3}})\.?(?:$|,| \(| [-–—] )"
)
_NAME_LABEL = re.compile(rf"{any_of('name_labels')}(?::|$)")
_SMALL_PRINT = re.compile(
    r"©|copyright|rights reserved|registered (?:in|office|charity)|\bVAT\b", re.I
)
_NEXT_FIELD = re.compile(r"[;|·•] |(?<=[\w.]) (?=[A-Z][a-z][a-z ]{1,20}:)")
#: An encyclopedia's box gives the name at birth on a line of its own, before the date.
_BEFORE_DATE = re.compile(rf"(?:{CAPITALISED}(?: {CAPITALISED}){{1,4}}\n)?\(?")
_AGE = re.compile(r"[1-9]\d(?![\w–+-]|[.,]\d| ?(?:-|to) ?\d)")
#: In lines: how far a record may go, and how far down a role or an employer needs no label.
_LONGEST_RECORD, _SUBTITLE = 40, 3
#: In characters. A longer line is a paragraph, which has no fields.
_LONGEST_LINE = 200


def record_under(source: Source, reference: Reference, finder: NameFinder) -> list[Fact]:
    """What the lines under a reference state, if it is a heading."""
    text = source.text
    line = text.rfind("\n", max(0, reference.start - _LONGEST_LINE), reference.start) + 1
    rest = _AFTER_HEADING.match(text, reference.end)
    heads = rest and _BEFORE_HEADING.fullmatch(text, line, reference.start)
    if not (rest and heads) or reference.standing is Standing.RELATIVE:
        return []
    # In a list of posts and names, there is no telling whether a post is above or below its holder.
    above = text[max(0, line - _LONGEST_LINE) : max(0, line - 1)].rpartition("\n")[2]
    listed = (post := roles_at(above, 0, apposed=True)) and post.end == len(above)
    return list(read_record(source, rest.end(), finder, subtitles=0 if listed else _SUBTITLE))


def read_record(
    source: Source, start: int, finder: NameFinder, *, subtitles: int = 0
) -> Iterator[Fact]:
    """The facts in the lines from here to the next person. The first `subtitles` need no label."""
    for number, (at, line) in enumerate(_lines(source, start, finder)):
        kin = KIN.search(line, 0, _LONGEST_LINE)
        breaks = _NEXT_FIELD.finditer(line, 0, kin.start() if kin else _LONGEST_LINE)
        for offset in (0, *(found.end() for found in breaks)):
            yield from field_at(source, at + offset)
        if number < subtitles:
            yield from _subtitle(line, first=not number)
        if number < subtitles or (source.own_page and line.startswith(("I ", "I'm", "I’m"))):
            yield from sentences_from(source, at, first_person=source.own_page)


def field_at(source: Source, position: int) -> list[Fact]:
    """What the label here says, with the value after it or on the next line."""
    text = source.text
    if number := number_at(text, position, source.register):
        return number.facts
    if not (label := _LABEL.match(text, position)):
        return []
    kind = FactKind(next(kind for kind in _KINDS if label[kind]))
    at = label.end()
    if kind in (FactKind.BIRTH, FactKind.DEATH):
        skipped = _BEFORE_DATE.match(text, at)
        if when := date_at(text, at) or (skipped and date_at(text, skipped.end())):
            return [dated(kind, when.period, quoted(text, position, when.end))]
        event = event_at(
            text[position : at + _LONGEST_LINE].replace("\n", " ", label[0].count("\n")), 0
        )
        return event.facts if event else []
    value = _NEXT_FIELD.split(text[at : at + _LONGEST_LINE].partition("\n")[0], maxsplit=1)[0]
    quote = quoted(text, position, at + len(value))
    if kind is FactKind.AGE:
        age = _AGE.match(value)
        return with_ages_dated([Fact(kind, age[0], quote)], "", source.shown) if age else []
    # Without a colon, and off the person's own page, it may be the head of a table.
    is_field = source.own_page or label[0].rstrip().endswith((":", "="))
    if label["bare"] or not (is_field or kind is FactKind.ROLE or _is_known(value)):
        return []
    return stated(kind, value, quote)


def stated(kind: FactKind, value: str, quote: str) -> list[Fact]:
    """A role, an employer or a place, from a value that is known to be one."""
    if kind is FactKind.ROLE:
        phrase = roles_at(value, 0, apposed=True)
        return [Fact(fact.kind, fact.value, quote) for fact in phrase.facts] if phrase else []
    phrase = (
        employer_at(value, 0, any_name=True)
        if kind is FactKind.EMPLOYER
        else place_at(value, 0, certain=True)
    )
    # In the head of a table, a label is followed by the next label.
    if not phrase or _LABEL.fullmatch(f"{value}\n") or value.endswith(":"):
        return []
    return [Fact(kind, phrase.facts[0].value, quote)]


def _lines(source: Source, at: int, finder: NameFinder) -> Iterator[tuple[int, str]]:
    """A record ends at a relative, at the site's small print, or at what may be the next name."""
    text, is_value = source.text, False
    for _ in range(_LONGEST_RECORD):
        end = text.find("\n", at)
        line = text[at:end] if end >= 0 else text[at:]
        label = _LABEL.match(f"{line[:_LONGEST_LINE]}\n")
        if line == PART_BREAK or KIN.match(line) or _SMALL_PRINT.search(line, 0, _LONGEST_LINE):
            return
        if not (label or is_value or _goes_on(line, finder)):
            return
        yield at, line
        # Only on a page with the name in its title are the labels after a paragraph still theirs.
        if end < 0 or (len(line) > _LONGEST_LINE and not (source.own_page or source.titled)):
            return
        at, is_value = end + 1, bool(label and label.end() >= len(line))


def _goes_on(line: str, finder: NameFinder) -> bool:
    named = _NAME_LINE.match(line)
    if not named:
        return not _NAME_LABEL.match(line)
    if _is_known(line):
        return True
    # The name once more is a heading, and is read as one.
    return not (may_be_a_name(named[1].replace(",", "")) or finder.find(named[1], 1))


def _is_known(words: str) -> bool:
    return bool(place_at(words, 0, known_only=True) or workplace_at(words, 0))


def _subtitle(line: str, *, first: bool) -> list[Fact]:
    if first and (span := lifespan_at(line, line.startswith("("))):
        return span.facts
    phrase = roles_at(line, 0, apposed=True) or workplace_at(line, 0)
    whole = phrase and line[phrase.end : phrase.end + 1] in ("", ",", ".")
    return requoted(phrase, line, 0) if phrase and whole and not line.endswith(":") else []
