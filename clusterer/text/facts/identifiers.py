"""E-mail addresses, profiles and register numbers, and whether they are made from the name."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import product
from urllib.parse import unquote

from clusterer.text.content.phrases import EMAIL
from clusterer.text.facts.phrases import Phrase
from clusterer.text.facts.records import Fact, FactKind
from clusterer.text.facts.vocabulary import listed
from clusterer.text.names import NameFinder, fold

_ORCID = re.compile(
    r"(?i:orcid(?: ?id)?:? ?)?(?:(?:https?://)?orcid\.org/)?(000[09](?:-\d{4}){2}-\d{3}[\dX])\b"
)
_NUMBER = r"(?i:(?:registration|reference|ref\.?|licen[cs]e) )?(?i:number|no\.?|nr\.?|id|pin|#)"
_CODE = r"[:# ]{0,3}\n?(?P<code>(?=[A-Z/-]{0,5}\d)[A-Z\d][A-Z\d/-]{3,18}[A-Z\d])(?![\w@]|[ .]\d)"
_REGISTERED = re.compile(
    rf"(?:(?P<register>{'|'.join(sorted(listed('registers')))})(?: ?{_NUMBER})?"
    r"|(?i:(?P<label>registration|register|registrant|roll|person|officer|director|practitioner)"
    rf"|licen[cs]e|bar|membership|member) {_NUMBER}){_CODE}"
)
#: What follows the host in the address of one person's profile.
_PROFILES = {
    "LinkedIn": r"linkedin\.com/in/([^/?#]+)",
    "X": r"(?:twitter|x)\.com/(\w+)",
    "GitHub": r"github\.com/([\w-]+)",
    "Instagram": r"instagram\.com/([\w.]+)",
    "Facebook": r"facebook\.com/(?!\w+\.php)([\w.]+)",
    "Bluesky": r"bsky\.app/profile/([\w.-]+)",
    "ResearchGate": r"researchgate\.net/profile/([^/?#]+)",
    "Google Scholar": r"scholar\.google\.[a-z.]+/citations\?(?:[^#]*&)?user=([\w-]+)[^#]*",
    "IMDb": r"imdb\.com/name/(nm\d+)",
    "Wikidata": r"wikidata\.org/(?:wiki|entity)/(Q\d+)",
    "VIAF": r"viaf\.org/viaf/(\d+)",
}
_PROFILE = re.compile(
    rf"(?:https?://)?(?:\w+\.)?(?:{'|'.join(_PROFILES.values())})/?(?:[?#]\S*)?", re.I
)
_ADDRESS = re.compile(r"(?:https?://|\b(?=[\w.]{1,30}\.(?:com|org|net|app)/))[^\s<>\"]{1,200}\w")
_LONGEST = 300


def number_at(text: str, position: int, site: str) -> Phrase | None:
    """An ORCID or a register number. `site` stands for a register that the page does not name."""
    if (match := _ORCID.match(text, position)) and _checks_out(match[1]):
        return Phrase([_identifier("ORCID", match[1], match[0], single=True)], match.end())
    if not (match := _REGISTERED.match(text, position)):
        return None
    # A person may hold several licences and memberships, but is in one register once.
    local = match["label"] and site
    scheme = match["register"] or (
        f"{match['label'].lower()} number at {site}" if local else "number"
    )
    quote = match[0].replace("\n", " ")
    fact = _identifier(scheme, match["code"], quote, single=bool(match["register"] or local))
    return Phrase([fact], match.end())


def profile(url: str) -> Fact | None:
    """The identifier in the address of a profile, whoever's it is."""
    url = url[:_LONGEST]
    if "orcid.org/" in url and (match := _ORCID.search(url)) and _checks_out(match[1]):
        return _identifier("ORCID", match[1], url, single=True)
    if not (match := _PROFILE.fullmatch(url)) or not match.lastindex:
        return None
    scheme = list(_PROFILES)[match.lastindex - 1]
    handle = unquote(match[match.lastindex]).lower()
    return _identifier("profile", f"{handle} on {scheme}", url)


def email(address: str) -> Fact:
    return _identifier("e-mail", address.lower().removeprefix("mailto:"), address)


def addresses(text: str) -> Iterator[tuple[int, Fact]]:
    """Each e-mail address and profile that the text spells out, with where it starts."""
    for sign in re.finditer("@", text):
        floor = max(0, sign.start() - 64)
        for match in EMAIL.finditer(text, floor, sign.start() + _LONGEST):
            if match.start() < sign.start() < match.end():
                yield match.start(), email(match[0])
            if match.end() > sign.start():
                break
    for match in _ADDRESS.finditer(text) if "/" in text else ():
        if found := profile(match[0]):
            yield match.start(), found


def spells_name(account: Fact, finder: NameFinder) -> bool:
    """As jane.hunter, jmhunter and hunterj do, but not tom.hunter or hunter."""
    words = _handle(account)
    if any(mention.full for mention in finder.find(" ".join(words).title(), 1)):
        return True
    for given, surname in _name_parts(finder):
        before, found, after = "".join(words).partition(surname)
        rest = before or after
        fits = given.startswith(rest) or rest[:-1] in (given, given[0])
        if found and rest and fits and not (before and after):
            return True
    return False


def hints_at_name(account: Fact, finder: NameFinder) -> bool:
    """As hunter, jane, jh12 and jmh do, which are the person's only where they follow the name."""
    letters = "".join(_handle(account))
    return any(
        letters in (given, surname, given + surname[0])
        or (len(letters) in (2, 3) and letters[0] + letters[-1] == given[0] + surname[0])
        or (len(letters) > 3 and (given[0] + surname).startswith(letters))
        for given, surname in _name_parts(finder)
    )


def _handle(account: Fact) -> list[str]:
    return re.findall(r"[^\W\d_]+", fold(re.split("@| on ", account.value)[0]))


@lru_cache(maxsize=16)
def _name_parts(finder: NameFinder) -> list[tuple[str, str]]:
    """Each given name with each spelling of the surname, which is a mention on its own."""
    surnames = {word for word in finder.words if finder.find(word.title(), 1)}
    return list(product(finder.words - surnames, surnames))


def _identifier(scheme: str, value: str, quote: str, *, single: bool = False) -> Fact:
    return Fact(FactKind.IDENTIFIER, value, quote, scheme, single)


def _checks_out(orcid: str) -> bool:
    """Its last character is the ISO 7064 check digit of the rest."""
    total = 0
    for digit in orcid[:-1].replace("-", ""):
        total = (total + int(digit)) * 2
    return "0123456789X"[(12 - total % 11) % 11] == orcid[-1]
