"""The reason for a verdict, in a sentence or two that quote nothing but the page itself."""

from collections.abc import Sequence
from itertools import islice

from clusterer.findings import Evidence, Flag, Summary
from clusterer.people.quotes import PageText
from clusterer.people.subjects.assessment import Basis, Ground
from clusterer.people.subjects.records import Verdict
from clusterer.text.names import fold

_MOST_WORDS = 5
_LONGEST_QUOTE = 80


def shared_words(evidence: Sequence[Evidence], page: PageText, stated: Sequence[str]) -> list[str]:
    """The most telling words in favour, as the page writes them. `stated` are tried after those.

    Whatever the page does not say is left out, since it may come from the private description.
    """
    favourable = (piece for piece in evidence if piece.weight > 0)
    pairs = (pair for piece in favourable for pair in piece.spellings[:3])
    # Two phrases may match in part, and the whole of neither is then shared.
    alike = (pair for pair in pairs if fold(pair[0]) == fold(pair[1]) or " " not in "".join(pair))
    spelt = (words for pair in alike for words in pair)
    kept: list[str] = []
    for words in filter(None, map(page.find, islice(dict.fromkeys([*spelt, *stated]), 30))):
        if not any(words.lower() in one.lower() for one in kept):
            kept = [one for one in kept if one.lower() not in words.lower()] + [words]
    return [words[:_LONGEST_QUOTE] for words in kept[:_MOST_WORDS]]


def reason(
    verdict: Verdict, ground: Ground, result: Summary, other: int | None, words: Sequence[str]
) -> str:
    """`other` is the rank of the result that it rests on, and `words` are what the two share."""
    fact = ground.fact and f"“{ground.fact.quote[:_LONGEST_QUOTE]}”"
    match ground.basis:
        case Basis.SETTLED:
            return f"You marked this page as {'not ' * (verdict is Verdict.OTHER)}your subject's."
        case Basis.GIVEN:
            return "You gave this page as your subject's."
        case Basis.JOINED:
            return f"Your corrections make it the same person as result {other}."
        case Basis.PARTED:
            return f"Your corrections make it another person than result {other}, which fits too."
        case Basis.CONTRADICTION:
            return f"The page says {fact}, which cannot be true of your subject."
        case Basis.DOUBTED_FACT:
            return f"Much else fits, but the page says {fact}, against what you know."
        case Basis.LIKE_STRANGERS:
            return "It resembles a page that is known to be about someone else."
        case Basis.AGREEMENT:
            said = f"The page says {fact}, which agrees with what you know."
        case _:
            said = _likeness(verdict, ground, other, words)
    return f"{said} {_caution(verdict, ground, result)}".strip()


def _likeness(verdict: Verdict, ground: Ground, other: int | None, words: Sequence[str]) -> str:
    if ground.basis is Basis.NOTHING and verdict is Verdict.CHECK:
        return "Nothing that you know of your subject decides it either way."
    if verdict is Verdict.OTHER:
        return "Too little ties it to what you know of your subject."
    shared = ", ".join(f"“{one}”" for one in words)
    if other is not None:
        return f"It resembles result {other}{f', with which it shares {shared}' * bool(words)}."
    if words:
        return f"It shares {shared} with your description."
    return "Little ties it to your description, but nothing rules it out."


def _caution(verdict: Verdict, ground: Ground, result: Summary) -> str:
    if verdict is Verdict.CHECK and Flag.DIRECTORY in result.flags:
        return "It may list several people of this name."
    if result.unread:
        basis = "only its search result was" if str(result.sentence) else "nothing was"
        return f"The page could not be read, so {basis} judged."
    unsure = verdict is Verdict.CHECK and ground.basis is not Basis.NOTHING
    return "That is not enough to be sure." * unsure
