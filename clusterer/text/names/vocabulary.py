"""The words that stand near a name without being part of it, and the short forms of given names."""

from functools import cache, lru_cache

from nicknames import NickNamer

from clusterer.text.names.spelling import fold
from namesakes.naming import PARTICLES


def _words(text: str) -> frozenset[str]:
    return frozenset(fold(text).split())


TITLES = _words(
    """mr mrs ms miss mx dr prof professor sir dame lord lady rev reverend judge justice senator sen
    rep president governor gov mayor general gen captain capt colonel col coach pope saint
    prophet
    herr frau monsieur madame mme señor señora sra signor signora pan pani pana panu paní gospod
    gospa пан пані господин госпожа"""
)
#: The first letters of offices, which each language ends in its own way.
_OFFICES = tuple(
    _words(
        """presiden prezyden preziden predsedni premier minist kanzler kancle chancellor profes
        президент премьер премиер прем'єр министр министър міністр канцлер профес сенатор"""
    )
)
FUNCTION_WORDS = _words(
    """the an and or but of in on at to for from by with as is was are has had have that when while
    if after before since although about said says then vs et und he she his her it
    według podle dla pro tudi также однако когда если для при как според"""
)
#: Given names that are everyday words too. Only a capital shows them to be names.
EVERYDAY_NAMES = _words(
    """amber april art august autumn bill bob buck bud carol chance chase chip chuck clay cliff
    crystal daisy dawn dean don drew earl faith frank gene ginger grace grant guy hazel heather
    holly hope hunter iris ivy jack jade joy june lance lily major mark max may miles nick norm
    olive page pat patience pearl penny pierce ray reed rich rob robin rock rod rose ruby rusty
    sandy skip sky sue summer victor violet wade ward will win young"""
)


def is_title(word: str) -> bool:
    folded = fold(word)
    return folded in TITLES or folded.startswith(_OFFICES)


def may_be_a_name(word: str) -> bool:
    """It is capitalised, and no title, particle or function word."""
    folded = fold(word)
    known = folded in FUNCTION_WORDS or folded in PARTICLES or is_title(word)
    return word[0].isupper() and not known


def is_given_name(word: str) -> bool:
    """It is one of the common English given names."""
    return bool(nicknames(fold(word)))


@lru_cache(maxsize=4096)
def nicknames(given: str) -> frozenset[str]:
    """Bill for William, and William for Bill."""
    namer = _namer()
    return frozenset(n for n in namer.nicknames_of(given) | namer.canonicals_of(given) if n[1:])


@cache
def _namer() -> NickNamer:
    return NickNamer()
