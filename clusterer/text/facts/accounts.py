"""Which of the e-mail addresses and profiles on a page are the person's."""

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from itertools import product

from clusterer.text.facts.affiliations import UNITS, workplace_at
from clusterer.text.facts.identifiers import addresses, email, profile
from clusterer.text.facts.phrases import TITLE_BREAK
from clusterer.text.facts.records import Fact, FactKind
from clusterer.text.names import Mention, NameFinder, fold
from crawler.store.records import Page
from crawler.urls import domain, site

#: In characters: how far after the name an address may be that only hints at it.
_CONTACT_REACH = 300


def own_accounts(
    page: Page, text: str, mentions: Sequence[Mention], finder: NameFinder, *, own_page: bool
) -> list[Fact]:
    """Those made from the name, and on the person's `own_page`, its address and an ORCID link."""
    ends = [mention.end for mention in mentions if mention.full]
    if not ends:
        return []
    own = [
        account
        for at, account in addresses(text)
        if spells_name(account, finder)
        or (any(0 <= at - end < _CONTACT_REACH for end in ends) and _hints_at_name(account, finder))
    ]
    linked = (*map(email, page.emails), *filter(None, map(profile, page.links)))
    own += [fact for fact in linked if (own_page and fact.single) or spells_name(fact, finder)]
    itself = profile(page.url) if own_page else None
    return [*_unrivalled([itself, *own] if itself else own), *filter(None, [itself])]


def host_employer(url: str, title: str, facts: Sequence[Fact]) -> list[Fact]:
    """The institution in the title of a staff page, which gives a role and an address there."""
    mailboxes = {_provider(fact) for fact in facts if fact.scheme == "e-mail"}
    if not (mailboxes and any(fact.kind is FactKind.ROLE for fact in facts)):
        return []
    named = (workplace_at(part, 0) for part in TITLE_BREAK.split(title) if not UNITS.search(part))
    return [fact for found in named if found and site(url) in mailboxes for fact in found.facts]


def spells_name(account: Fact, finder: NameFinder) -> bool:
    """As jane.hunter, jmhunter and hunterj do, but not tom.hunter or hunter."""
    words = _handle(account)
    for given, surname in _name_parts(finder):
        before, found, after = "".join(words).partition(surname)
        if not found:
            continue
        rest = before or after
        fits = rest and (given.startswith(rest) or rest[:-1] in (given, given[0]))
        if fits and not (before and after):
            return True
        # The finder knows nicknames and middle names.
        if any(mention.full for mention in finder.find(" ".join(words).title(), 1)):
            return True
    return False


def _hints_at_name(account: Fact, finder: NameFinder) -> bool:
    """As hunter, jane, jh12 and jmh do, which are the person's only where they follow the name."""
    letters = "".join(_handle(account))
    return any(
        letters in (given, surname, given + surname[0])
        or (len(letters) in (2, 3) and letters[0] + letters[-1] == given[0] + surname[0])
        or (len(letters) > 3 and (given[0] + surname).startswith(letters))
        for given, surname in _name_parts(finder)
    )


def _unrivalled(accounts: Sequence[Fact]) -> list[Fact]:
    """Of two profiles on one service, or addresses at two firms, either may be a namesake's."""
    held = defaultdict(set)
    for account in accounts:
        held[_service(account)].add(_provider(account) or account.value)
    return [account for account in accounts if len(held[_service(account)]) == 1]


def _provider(account: Fact) -> str:
    return domain(account.value.rpartition("@")[2]) if account.scheme == "e-mail" else ""


def _service(account: Fact) -> str:
    return account.value.rpartition(" on ")[2] if account.scheme == "profile" else account.scheme


def _handle(account: Fact) -> list[str]:
    return re.findall(r"[^\W\d_]+", fold(re.split("@| on ", account.value)[0]))


@lru_cache(maxsize=16)
def _name_parts(finder: NameFinder) -> list[tuple[str, str]]:
    """Each given name with each spelling of the surname, which is a mention on its own."""
    surnames = {word for word in finder.words if finder.find(word.title(), 1)}
    return list(product(finder.words - surnames, surnames))
