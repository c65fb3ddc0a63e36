"""Label-and-value lists, and the lines under a heading that is the person's name."""

import re
from collections.abc import Iterator

from clusterer.text.facts.dates import date_at
from clusterer.text.facts.identifiers import number_at
from clusterer.text.facts.life import dated, event_at, lifespan_at
from clusterer.text.facts.phrases import quoted
from clusterer.text.facts.prose import Prose
from clusterer.text.facts.records import Fact, FactKind
from clusterer.text.facts.references import KIN, Reference, Standing, may_be_a_name
from clusterer.text.facts.vocabulary import CAPITALISED, any_of
from clusterer.text.facts.work import employer_at, place_at, roles_at

_KINDS = ("birth", "death", "age", "role", "employer", "place", "birthplace")
_LABEL = re.compile(
    "(?:" + "|".join(f"(?P<{kind}>{any_of(f'{kind}_labels')})" for kind in _KINDS) + ")"
    r"(?: ?[:=]\s?|\n|(?P<bare> )(?=\d))"
)
_BEFORE_HEADING = re.compile(
    rf"(?:{any_of('name_labels')}:? |About |(?:Dr|Mr|Ms|Mrs|Prof|Professor|Sir|Rev)\.? )*"
)
_AFTER_HEADING = re.compile(r"(?:,? (?:[A-Z][\w.]{0,3}[A-Z.]|\([^()\n]{0,60}\))){0,4},?(?:\n|$)")
_NAME_LINE = re.compile(
    rf"(?:\w+\.? )?({CAPITALISED}(?: (?:[A-Z]\.|{CAPITALISED})){{1,3}})(?:$|,| \()"
)
_INVERTED_LINE = re.compile(rf"{any_of('name_labels')}(?::|$)|[A-Z]{{3,}}, {CAPITALISED}")
_NEXT_FIELD = re.compile(r"[;|·•] |(?<=[\w.]) (?=[A-Z][\w ]{1,20}:)")
_AGE = re.compile(r"[1-9]\d(?![\w–+-]|[.,]\d| ?(?:-|to) ?\d)")
#: In lines: how far a record may go, and how far down a role or an employer needs no label.
_LONGEST_RECORD, _SUBTITLE = 30, 4
#: A longer line is a paragraph. A record may begin with one, but the labels after it are another's.
_LONGEST_LINE = 200


def record_after(text: str, reference: Reference) -> int | None:
    """Where the record starts that this reference heads, if it is a heading."""
    line = text.rfind("\n", 0, reference.start) + 1
    if reference.standing is Standing.RELATIVE:
        return None
    if not _BEFORE_HEADING.fullmatch(text, line, reference.start):
        return None
    rest = _AFTER_HEADING.match(text, reference.end)
    return rest.end() if rest else None


def record_end(text: str, start: int, limit: int) -> int:
    """A record ends at a relative, or at a line that may be the next person's name."""
    at, is_value = start, False
    for line in text[start:limit].split("\n", _LONGEST_RECORD)[:_LONGEST_RECORD]:
        named = _NAME_LINE.match(line)
        another = named and may_be_a_name(named[1]) and not place_at(line, 0, known_only=True)
        label = _LABEL.match(f"{line}\n")
        if KIN.match(line) or (not (label or is_value) and (another or _INVERTED_LINE.match(line))):
            break
        at += len(line) + 1
        if len(line) > _LONGEST_LINE:
            break
        is_value = bool(label and label.end() >= len(line))
    return min(at, limit)


def read_record(prose: Prose, start: int, end: int) -> Iterator[Fact]:
    """The facts in the lines between two positions, all of which are about the person."""
    text, at = prose.text, start
    for number, line in enumerate(text[start:end].split("\n")):
        kin = KIN.search(line)
        for offset in (
            0,
            *(
                m.end()
                for m in _NEXT_FIELD.finditer(line, 0, kin.start() if kin else _LONGEST_LINE)
            ),
        ):
            yield from field_at(prose, at + offset) if line else ()
        if number < _SUBTITLE and line:
            yield from _subtitle(text, at, line, first=not number)
        if (number < _SUBTITLE and line) or line.startswith(("I ", "I'm", "I’m")):
            yield from prose.sentences(at, first_person=True)
        at += len(line) + 1


def field_at(prose: Prose, position: int) -> list[Fact]:
    """What the label here says, with the value after it or on the next line."""
    text = prose.text
    if number := number_at(text, position, prose.site):
        return number.facts
    if not (label := _LABEL.match(text, position)):
        return []
    kind = FactKind(next(kind for kind in _KINDS if label[kind]))
    at = label.end()
    value = text[at : at + _LONGEST_LINE].partition("\n")[0]
    value = _NEXT_FIELD.split(value, 1)[0]
    if kind in (FactKind.BIRTH, FactKind.DEATH):
        if when := date_at(text, at):
            return [dated(kind, when.period, quoted(text, position, when.end))]
        event = event_at(text, position)
        return event.facts if event else []
    quote = quoted(text, position, at + len(value))
    if kind is FactKind.AGE:
        age = _AGE.match(value)
        return [Fact(kind, age[0], quote)] if age else []
    return [] if label["bare"] else stated(kind, value, quote)


def stated(kind: FactKind, value: str, quote: str) -> list[Fact]:
    """A role, an employer or a place, from a value that is known to be one."""
    if kind is FactKind.ROLE:
        phrase = roles_at(value, 0, apposed=True)
        return [Fact(fact.kind, fact.value, quote) for fact in phrase.facts] if phrase else []
    if kind is FactKind.EMPLOYER:
        phrase = employer_at(value, 0, any_name=True)
    else:
        phrase = place_at(value, 0)
    # In the head of a table, a label is followed by the next label.
    if not phrase or _LABEL.fullmatch(f"{value}\n") or value.endswith(":"):
        return []
    return [Fact(kind, phrase.facts[0].value, quote)]


def _subtitle(text: str, at: int, line: str, *, first: bool) -> list[Fact]:
    if first and (span := lifespan_at(text, at + line.startswith("("))):
        return span.facts
    phrase = roles_at(line, 0, apposed=True) or employer_at(line, 0)
    whole = phrase and (phrase.end == len(line) or line[phrase.end] in ",.")
    return phrase.facts if phrase and whole and not line.endswith(":") else []
