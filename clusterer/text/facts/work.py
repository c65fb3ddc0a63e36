"""Roles, employers and places, as English puts them beside a name."""

import re
from itertools import pairwise

from clusterer.text.facts.phrases import Phrase, quoted
from clusterer.text.facts.records import Fact, FactKind
from clusterer.text.facts.vocabulary import CAPITALISED, UPPER, any_of, listed

_OCCUPATIONS, _QUALIFIERS = listed("occupations"), listed("qualifiers")
_AMBIGUOUS, _SURNAMES = listed("ambiguous"), listed("surnames")
_ORGANISATIONS, _NOWHERE = listed("organisations"), listed("nowhere")
_REGIONS, _CODES = listed("regions"), listed("region_codes")
_BARRED = listed("function_words") | listed("kin")
_SPECIALIST = ("ologist", "ographer", "therapist", "physicist", "scientist", "songwriter")
_ACRONYMS = {"ceo": "CEO", "cfo": "CFO", "cto": "CTO", "phd": "PhD", "tv": "TV"}
_SUBJECT_LIKE = re.compile(r"(?:ics|ogy|phy|tions?|ing|ment|ences?|ness|ures?|ity|ies|ism|al|ry)$")
_UNITS = ("Department", "Dept", "Faculty", "Division", "School of", "College of", "Center for")

_NAME_WORD = rf"(?:St\.|U\.S\.|[A-Z]\.|[A-Z]&[A-Z]|{CAPITALISED}(?:['’]s)?)"
_JOINER = r" (?:(?:of|of the|for|de|für|&) )?"
_PROPER = re.compile(rf"(?:[Tt]he )?({_NAME_WORD}(?:{_JOINER}{_NAME_WORD}){{0,7}})(?![\w@]|\.\w)")
_PROPER_GOES_ON = re.compile(rf" and {CAPITALISED}(?: {CAPITALISED}){{0,2}}(?![\w ]*\b(?:of|at)\b)")
_TOWN = rf"(?:St\.? )?{CAPITALISED}(?: {CAPITALISED}){{0,2}}"
_PLACE = re.compile(rf"({_TOWN})(?![\w'’@]|\.\w| [{UPPER}&]| of\b)(?:, ({_TOWN}))?")
_WORD = re.compile(r"([\w.&-]*\w(?:['’]s)?)( ?)")
_COPULA = re.compile(
    r"(?:(?:is|was|am|['’]m|became|remains|has been|had been|(?:has |had )?(?:works?|worked|serves"
    r"|served) as|(?:was|has been) (?:appointed|named|elected)(?: as)?)"
    r"(?: (?:also|now|currently|presently|formerly|previously|then|later))? )"
)
_ARTICLE = re.compile(r"(?:an?|the|An?|The|our|its) ")
_HEAD_ENDS = re.compile(
    r" ?(?:[,.;:()|·/&–—\n]|- |$)| (?:and|at|of|for|with|in|on|to|from|who|whose|since|based|by"
    r"|best|known|living|working|speciali[sz]ing|[Ee]merit(?:us|a)|during|until)\b"
)
_FIELD = re.compile(
    r"(?: [Ee]merit(?:us|a))?(?: (?:of|in) (?P<field>(?!the\b)[\w-]+(?: (?:and |& )?"
    r"(?!(?:at|in|and|for|with|who|since|from|on|of|is|was|has|said|says)\b)[\w-]+){0,3}))?"
)
_NEXT_ROLE = re.compile(r",? (?:and|&) |, |/")
_AT = re.compile(r",? (at|with|for|of|in|from) |(,| [-–—|·@]) ")
_WORKS = re.compile(
    rf"(?:(?:is|was|am|has|have|had|been|now|currently|also) ){{0,3}}"
    rf"(?:(?P<lives>{any_of('lives')}|(?:lives|lived) and work(?:s|ed)) (?:in|near|of)"
    rf"|(?P<works>{any_of('works')}) (?:at|for|by)|joined|(?P<of>of|from)) "
)
_TITLE = re.compile(r"((?:[\w.&'’-]+ ){0,6}[\w-]+)(,|:)? (?:(?:Dr|Mr|Ms|Prof|Sir|Rev)\.? )?$")
_MOST_MODIFIERS, _MOST_ROLES = 6, 5


def is_occupation(word: str) -> bool:
    word = word.lower()
    last = word.rpartition("-")[2]
    return last in _OCCUPATIONS or (last.endswith(_SPECIALIST) and last != "apologist")


def is_organisation(name: str) -> bool:
    words = name.lower().replace(".", "").split()
    return len(words) > 1 and (
        words[-1] in _ORGANISATIONS
        or words[0].startswith("universi")
        or any(a in _ORGANISATIONS and b in ("of", "for", "de", "für") for a, b in pairwise(words))
    )


def roles_at(text: str, position: int, *, apposed: bool) -> Phrase | None:
    """Such as "is a poet and critic", or if `apposed`, "Professor of Law at Tufts University"."""
    copula = _COPULA.match(text, position)
    if not (copula or apposed):
        return None
    at = copula.end() if copula else position
    facts: list[Fact] = []
    end = at
    while len(facts) < _MOST_ROLES and (role := _role(text, at, free=bool(copula) and not facts)):
        value, end = role
        facts.append(Fact(FactKind.ROLE, value, quoted(text, position, end)))
        if not (following := _NEXT_ROLE.match(text, end)):
            break
        at = following.end()
    if not facts:
        return None
    setting = _setting(text, position, end, facts[-1].value)
    return Phrase(facts + setting.facts, setting.end)


def affiliation_at(text: str, position: int) -> Phrase | None:
    """Such as "works at Equinor", "lives in Bergen", "of Lanett, AL" or "Tufts University"."""
    cue = _WORKS.match(text, position)
    at = cue.end() if cue else position
    found = None
    if not (cue and cue["lives"]):
        found = employer_at(text, at, any_name=bool(cue and cue["works"]))
    if not found and cue and (cue["lives"] or cue["of"]):
        found = place_at(text, at, known_only=not cue["lives"])
    return found and _requoted(found, text, position)


def title_before(text: str, start: int, name: int) -> list[Fact]:
    """The role that ends where the name starts, as in "Harvard's marine biologist Jane Hunter"."""
    if not (match := _TITLE.search(text, max(start, name - 90), name)):
        return []
    *before, head = match[1].split()
    if not is_occupation(head) or (
        head.istitle() and head.lower() in _SURNAMES - {"judge", "bishop"}
    ):
        return []
    value = _with_qualifiers(before, head)
    rest = before[: len(before) - value.count(" ")]
    owned = bool(rest) and (
        rest[-1].lower() in ("the", "its", "our") or rest[-1].endswith(("'s", "’s"))
    )
    # In a list of officers, the role before the comma belongs to the name before it.
    if value in _AMBIGUOUS or (match[2] == "," and not owned) or (match[2] == ":" and rest):
        return []
    if match[2] == ":" and match.start() > start:
        return []
    quote = quoted(text, match.start(), match.end(1))
    facts = [Fact(FactKind.ROLE, value, quote)]
    owner = re.search(rf"{_PROPER.pattern}$", re.sub("['’]s$", "", " ".join(rest)))
    if owner and is_organisation(owner[1]):
        facts.append(Fact(FactKind.EMPLOYER, owner[1], quote))
    return facts


def employer_at(text: str, position: int, *, any_name: bool = False) -> Phrase | None:
    """An organisation. With `any_name`, it need not have a word such as "University" or "Ltd"."""
    if not (match := _PROPER.match(text, position)):
        return None
    name, end = match[1], match.end()
    if " of " in name and (more := _PROPER_GOES_ON.match(text, end)):
        name, end = name + more[0], more.end()
    words = name.lower().split()
    if name.endswith(("'s", "’s")) or is_occupation(words[0]):
        return None
    plausible = any_name and words[0] not in _NOWHERE and name not in _REGIONS
    if not (is_organisation(name) or plausible):
        return None
    # A department says less than the university that it is part of.
    link = _AT.match(text, end) if name.startswith(_UNITS) else None
    whole = link and employer_at(text, link.end())
    return whole or Phrase([Fact(FactKind.EMPLOYER, name, quoted(text, position, end))], end)


def place_at(text: str, position: int, *, known_only: bool = False) -> Phrase | None:
    """A town or a region. With `known_only`, it must be a region or be followed by one."""
    if not (match := _PLACE.match(text, position)):
        return None
    town, region = match.groups()
    placed = region in _REGIONS or region in _CODES
    unlikely = town.split()[0].lower() in _NOWHERE or _SUBJECT_LIKE.search(town) or town.isupper()
    if not (placed or town in _REGIONS) and (known_only or unlikely):
        return None
    end = match.end() if placed else match.end(1)
    if is_organisation(town):
        return None
    return Phrase([Fact(FactKind.PLACE, town, quoted(text, position, end))], end)


def _role(text: str, position: int, *, free: bool) -> tuple[str, int] | None:
    """The noun phrase here, if an occupation heads it. A `free` one may have any modifiers."""
    article = _ARTICLE.match(text, position)
    at = article.end() if article else position
    before: list[str] = []
    while len(before) <= _MOST_MODIFIERS and (word := _WORD.match(text, at)):
        if is_occupation(word[1]) and _HEAD_ENDS.match(text, word.end(1)):
            value, end = _with_qualifiers(before, word[1]), word.end(1)
            employed = (link := _AT.match(text, end)) and employer_at(text, link.end())
            if value in _AMBIGUOUS and not employed:
                return None
            if word[1].istitle() and value in _SURNAMES and not (employed and not before):
                return None
            return _with_field(text, value, end)
        lower = word[1].lower()
        known = (
            lower in _QUALIFIERS or is_occupation(lower) or lower in ("former", "retired", "real")
        )
        if (
            lower in _BARRED
            or not word[2]
            or not (known or article or (free and word[1].istitle()))
        ):
            return None
        before.append(word[1])
        at = word.end()
    return None


def _with_qualifiers(before: list[str], head: str) -> str:
    words = [head.lower()]
    for word in map(str.lower, reversed(before[-3:])):
        compound = (word, words[0]) in (("real", "estate"), ("executive", "officer"))
        if word not in _QUALIFIERS and not compound:
            break
        words.insert(0, word)
    return " ".join(_ACRONYMS.get(word, word) for word in words)


def _with_field(text: str, role: str, end: int) -> tuple[str, int]:
    """A teacher's subject is part of the role."""
    match = _FIELD.match(text, end)
    if not (match and role.endswith(("professor", "lecturer"))):
        return role, end
    field = match["field"]
    if not field or is_organisation(field) or field in _REGIONS:
        return role, end
    if " in " in match[0] and not _SUBJECT_LIKE.search(field):
        return role, end
    return f"{role} {'of' if ' of ' in match[0] else 'in'} {field.lower()}", match.end()


def _setting(text: str, start: int, end: int, role: str) -> Phrase:
    """The employer and the place that follow a role."""
    facts: list[Fact] = []
    while len(facts) < 2 and (link := _AT.match(text, end)):
        found = None
        # "The author of The Royal Society" and "a graduate from Yale University" work for neither.
        if not facts and not (link[1] == "of" and role.endswith(("author", "historian", "critic"))):
            found = employer_at(text, link.end(), any_name=link[1] == "at")
        if not found and link[1] in ("in", "from", None):
            found = place_at(text, link.end(), known_only=link[1] is None)
        if not found:
            break
        facts += _requoted(found, text, start).facts
        end = found.end
    return Phrase(facts, end)


def _requoted(phrase: Phrase, text: str, start: int) -> Phrase:
    quote = quoted(text, start, phrase.end)
    return Phrase([Fact(fact.kind, fact.value, quote) for fact in phrase.facts], phrase.end)
