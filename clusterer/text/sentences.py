"""Where sentences end, in any script."""

import re
from collections.abc import Iterator

# A line break, an ellipsis and the stops of Chinese and Japanese need no space after them.
_CANDIDATE = re.compile(
    r"""[\n…。！？.!?؟۔।॥։።။។](?:
        (?<=\n)
        |(?:(?<=[…。！？])|(?<=\.)\.\.++)[」』”’"')）]*+(?P<gap>\ *+)
        |[”’"'»“)]?+(?:\[\d{1,3}\])*+(?P<space>\ ++)
    )""",
    re.VERBOSE,
)
_ABBREVIATIONS = frozenset(
    """Dr Mr Mrs Ms Messrs Mme Mlle Sra Dra Prof Rev Fr St Jr Sr Hon Sen Rep Gov Pres Gen Col Lt Maj
    Capt Sgt Adm Ing Dipl Mag Dott Avv Wm Thos Geo Chas Jas Jos Robt Benj Edw Md Ph Co Dept Univ
    Assoc Asst Mt Ft No Nr Vol Jan Feb Apr Aug Sep Sept Oct Nov Dec vs ca cf pp abt geb gest bzw
    prof dr hab inż mgr doc ur zm ul im св им ул род ум проф Проф акад""".split()  # noqa: SIM905
)
_REACH = 12
_LAST_WORD = re.compile(r"\w*$")
# "12. März" is a date, but a sentence may end in a small number too.
_OPENING = re.compile(r"(?:He|She|His|Her|The|It|In) ")
# "Year", in Polish and Russian.
_AFTER_YEAR = re.compile(r"\d [rг]$")


def sentence_ends(text: str, start: int = 0, stop: int | None = None) -> Iterator[tuple[int, int]]:
    """For each break between two positions: where its sentence ends, and where the next starts."""
    for found in _CANDIDATE.finditer(text, start, len(text) if stop is None else stop):
        if found.lastgroup != "space" or _ends_sentence(text, *found.span()):
            yield found.start(found.lastgroup or 0), found.end()


def sentences(text: str) -> list[str]:
    """The lines of a text, split again at the ends of sentences."""
    found, start = [], 0
    for end, following in sentence_ends(text):
        found.append(text[start:end])
        start = following
    return [sentence for sentence in (*found, text[start:]) if sentence]


def _ends_sentence(text: str, stop: int, following: int) -> bool:
    if text[following : following + 1].islower():
        return False
    if text[stop] != ".":
        return True
    before = text[max(0, stop - _REACH) : stop]
    word = _LAST_WORD.findall(before)[0]
    if word.isdigit():
        return len(word) > 2 or _OPENING.match(text, following) is not None
    if len(word) == 1 and word.upper() != word.lower():
        return _AFTER_YEAR.search(before) is not None
    return word not in _ABBREVIATIONS
