"""Occupations and posts, as English puts them before and after a name."""

import re

from clusterer.text.facts.affiliations import (
    FIELD_LIKE,
    LEAD,
    employer_at,
    employer_ending,
    is_organisation,
    is_region,
    place_at,
)
from clusterer.text.facts.phrases import Phrase, quoted
from clusterer.text.facts.records import Fact, FactKind
from clusterer.text.facts.vocabulary import is_occupation, listed

_QUALIFIERS, _AMBIGUOUS, _SURNAMES = listed("qualifiers"), listed("ambiguous"), listed("surnames")
_BARRED = listed("function_words") | listed("kin")
_ACRONYMS = {"ceo": "CEO", "cfo": "CFO", "cto": "CTO", "phd": "PhD", "tv": "TV"}
#: Those who write "of" a thing do not work for it.
_WRITERS = ("author", "historian", "critic", "biographer")

_WORD = re.compile(r"((?:[A-Z]\.){2}|[\w&-]*\w(?:['’]s)?)( ?)")
_COPULA = re.compile(
    r"(?:is|was|am|['’]m|became|remains|has been|had been|(?:has |had )?(?:works?|worked|serves"
    r"|served) as|(?:was|has been) (?:appointed|named|elected)(?: as)?)"
    r"(?: (?:also|now|currently|presently|formerly|previously|then|later))? "
)
_ARTICLE = re.compile(r"(?:[Aa]n?|[Tt]he|our|its) ")
_END_OF_NOUN = re.compile(
    r" ?(?:[,.;:()|·/&–—\n]|- |$)| (?:and|at|of|for|with|within|in|on|to|from|who|whose|since|by"
    r"|based|born|best|known|living|working|speciali[sz]ing|[Ee]merit(?:us|a)|during|until)\b"
)
_FIELD = re.compile(
    r"(?: [Ee]merit(?:us|a))? (of|in) ((?!the\b)[\w-]+(?: (?:and |& )?"
    r"(?:[A-Z][a-z]+|[a-z]+(?:ics|ogy|ing|nces?|ory|ies|ure|try|tion))\b){0,2})"
)
_NEXT_ROLE = re.compile(r",? (?:and|&) |, |/")
_TITLE = re.compile(
    r"(?<![\w.&'’-])((?:[\w.&'’-]+ ){0,6}[\w-]+)([,:]?) (?:(?:Dr|Mr|Ms|Prof|Sir|Rev)\.? )?$"
)
_HEADLINE = re.compile(r" [-–] [^|\n]{2,60} \| LinkedIn")
_OWNER = re.compile(r"(?i:the|its|our|.*['’]s)")
_MOST_MODIFIERS, _MOST_ROLES = 6, 5


def roles_at(text: str, position: int, *, apposed: bool) -> Phrase | None:
    """Such as "is a poet and critic", or if `apposed`, "Professor of Law at Tufts University"."""
    copula = _COPULA.match(text, position)
    if not (copula or apposed):
        return None
    at = end = copula.end() if copula else position
    facts: list[Fact] = []
    while len(facts) < _MOST_ROLES and (
        role := _role(text, at, certain=bool(copula) and not facts)
    ):
        value, end = role
        facts.append(Fact(FactKind.ROLE, value, quoted(text, position, end)))
        if not (following := _NEXT_ROLE.match(text, end)):
            break
        at = following.end()
    if not facts:
        return None
    setting = _setting(text, end, facts[-1].value)
    return Phrase(facts + setting.facts, setting.end)


def title_before(text: str, start: int, name: int) -> Phrase | None:
    """The role before a name, as in "Acme Ltd's marine biologist". `end` is where it begins."""
    last = text[max(start, name - 40) : name].replace(",", " ").replace(":", " ").split()[-2:]
    match = any(map(is_occupation, last)) and _TITLE.search(text, max(start, name - 90), name)
    if not match:
        return None
    *before, head = match[1].split()
    role = _with_qualifiers(before, head)
    rest = before[: len(before) - role.count(" ")]
    # "Dean" and "Baker" may be given names.
    if not is_occupation(head) or role in _AMBIGUOUS or (not head.islower() and role in _SURNAMES):
        return None
    # In a list of officers, the role before a comma belongs to the name before it.
    if match[2] == "," and not (rest and _OWNER.fullmatch(rest[-1])):
        return None
    if match[2] == ":" and (rest or match.start() > start):
        return None
    employer = employer_ending(" ".join(rest))
    begins = text.rfind(employer, start, name) if employer else match.end(1) - len(role)
    quote = quoted(text, begins, match.end(1))
    facts = [Fact(FactKind.ROLE, role, quote), Fact(FactKind.EMPLOYER, employer, quote)]
    return Phrase([fact for fact in facts if fact.value], begins)


def _role(text: str, position: int, *, certain: bool) -> tuple[str, int] | None:
    """The noun phrase here, if an occupation heads it. `certain` says that it follows "is"."""
    article = _ARTICLE.match(text, position)
    at = article.end() if article else position
    before: list[str] = []
    while len(before) <= _MOST_MODIFIERS and (word := _WORD.match(text, at)):
        if is_occupation(word[1]) and _END_OF_NOUN.match(text, word.end(1)):
            return _headed(text, before, word[1], word.end(1), certain=certain)
        lower = word[1].lower()
        # "A stage and film actor".
        joins = certain and lower == "and" and bool(before)
        if not word[2] or (lower in _BARRED and not joins):
            return None
        # Elsewhere, capitalised words may be the next name in a list.
        if not (article or _is_modifier(word[1]) or (certain and word[1].istitle())):
            return None
        before.append(word[1])
        at = word.end()
    return None


def _is_modifier(word: str) -> bool:
    lower = word.lower()
    known = lower in _QUALIFIERS or lower in ("former", "retired", "real")
    return known or is_occupation(word) or (word.isupper() and len(word) > 2)


def _headed(
    text: str, before: list[str], head: str, end: int, *, certain: bool
) -> tuple[str, int] | None:
    role = _with_qualifiers(before, head)
    if role == "player" and certain and before and before[-1].islower():
        return f"{before[-1]} player", end
    if role in _AMBIGUOUS or (not head.islower() and role in _SURNAMES):
        lead = LEAD.match(text, end)
        return (role, end) if lead and lead[1] and employer_at(text, lead.end()) else None
    field = _FIELD.match(text, end) if role.endswith(("professor", "lecturer")) else None
    if (
        not field
        or is_region(field[2])
        or employer_at(text, field.start(2))
        or is_organisation(field[2])
    ):
        return role, end
    if field[1] == "in" and not FIELD_LIKE.search(field[2]):
        return role, end
    return f"{role} {field[1]} {field[2].lower()}", field.end()


def _with_qualifiers(before: list[str], head: str) -> str:
    words = [head.lower()]
    for word in map(str.lower, reversed(before[-3:])):
        if word not in _QUALIFIERS and (word, words[0]) != ("real", "estate"):
            break
        words.insert(0, word)
    return " ".join(_ACRONYMS.get(word, word) for word in words)


def _setting(text: str, end: int, role: str) -> Phrase:
    """The employer and the place that follow a role."""
    facts: list[Fact] = []
    while len(facts) < 2 and (lead := LEAD.match(text, end)):
        found, preposition = None, lead[1]
        if not facts and not (preposition == "of" and role.endswith(_WRITERS)):
            # One is "director of" a film, but "chief executive of" nothing but a firm.
            heads_it = preposition == "of" and role.startswith(("chief ", "CEO", "CFO", "CTO"))
            found = employer_at(
                text,
                lead.end(),
                any_name=preposition == "at" or heads_it or bool(_HEADLINE.match(text, end)),
            )
        if not found and preposition in ("in", "from", "of", None):
            found = place_at(text, lead.end(), known_only=preposition in ("of", None))
        if not found:
            break
        facts += found.facts
        end = found.end
    return Phrase(facts, end)
