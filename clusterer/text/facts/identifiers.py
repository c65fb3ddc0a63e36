"""E-mail addresses, profiles and register numbers, whoever's they are."""

import re
from collections.abc import Iterator
from urllib.parse import unquote

from clusterer.text.content.phrases import EMAIL
from clusterer.text.facts.phrases import Phrase
from clusterer.text.facts.records import Fact, FactKind
from clusterer.text.facts.vocabulary import listed

_ORCID = re.compile(
    r"(?i:orcid(?: ?id)?(?::| is)?\s?)?(?:(?:https?://)?orcid\.org/)?(000[09](?:-\d{4}){2}-\d{3}[\dX])\b"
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
_HOST = re.compile(r"\.(?:com|org|net|app)/")
_URL = re.compile(r"[^\s<>\"(\[]*\w")
_LONGEST = 300


def number_at(text: str, position: int, register: str) -> Phrase | None:
    """An ORCID or a register number. `register` is that of `Source`."""
    if (match := _ORCID.match(text, position)) and _checks_out(match[1]):
        return Phrase([_identifier("ORCID", match[1], match[0], single=True)], match.end())
    if not (match := _REGISTERED.match(text, position)):
        return None
    # A person may hold several licences and memberships, but is in one register once.
    local = match["label"] and register
    scheme = match["register"] or (
        f"{match['label'].lower()} number at {register}" if local else "number"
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
    for sign in re.finditer(r"@(?<=\w@)[\w-]{1,63}\.\w", text):
        floor = max(0, sign.start() - 64)
        for match in EMAIL.finditer(text, floor, sign.start() + _LONGEST):
            if match.start() < sign.start() < match.end():
                yield match.start(), email(match[0])
            if match.end() > sign.start():
                break
    for ending in _HOST.finditer(text):
        floor = max(0, ending.start() - 40)
        start = max(text.rfind(gap, floor, ending.start()) + 1 for gap in ' \n(<"[')
        url = _URL.match(text, max(start, floor), ending.end() + _LONGEST)
        if url and (found := profile(url[0])):
            yield url.start(), found


def _identifier(scheme: str, value: str, quote: str, *, single: bool = False) -> Fact:
    return Fact(FactKind.IDENTIFIER, value, quote, scheme, single)


def _checks_out(orcid: str) -> bool:
    """Its last character is the ISO 7064 check digit of the rest."""
    total = 0
    for digit in orcid[:-1].replace("-", ""):
        total = (total + int(digit)) * 2
    return "0123456789X"[(12 - total % 11) % 11] == orcid[-1]
