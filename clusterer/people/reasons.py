"""Why a result is placed as it is, and how surely, in a plain sentence."""

from collections.abc import Iterator

from clusterer.findings import Certainty, Evidence, Explanation, Flag, Summary
from crawler.store.corrections import Correction, CorrectionKind
from crawler.urls import canonical, host

_DIRECTORY = "It seems to list several people with this name, so it is not about one person alone."
WEAKLY_JOINED = (
    "It has too little in common with most of this person’s pages, so it may be about someone else."
)

_THINGS = 3
_LONGEST_THING = 60


def moved(move: Correction) -> str:
    did = {
        CorrectionKind.MOVE: "moved it here" if move.with_urls else "set it apart",
        CorrectionKind.SPLIT: "split it from another person",
        CorrectionKind.MERGE: "merged its person with this one",
    }[move.kind]
    return f"You {did}, in correction {move.number}."


def hosting(why: Explanation) -> str:
    return f"It stands for this person, with whom you placed result {why.other}."


def vouched(why: Explanation, certainty: Certainty) -> str:
    """The certainty is that of the result to which the user tied this one."""
    said = f"Your corrections make it the same person as result {why.other}"
    if certainty is Certainty.CONFIRMED:
        return f"{said}."
    return f"{said}, whose own place here is {certainty}."


def followed(rank: int, other: int) -> str:
    return (
        f"It went with result {rank} when you set that apart from result {other}, "
        "but it matches both people."
    )


def left_behind(rank: int) -> str:
    return f"It is more like result {rank}, which you moved away, than like this person’s pages."


def inherent_doubt(result: Summary, why: Explanation) -> str | None:
    """What makes a result doubtful with any person, however sure the method is."""
    if Flag.DIRECTORY in result.flags:
        return _DIRECTORY
    if why.calibrated and why.other not in result.copies and not _shared(why):
        return (
            f"Nothing that a reader could check ties it to result {why.other}, its closest match."
        )
    return None


def tied(result: Summary, why: Explanation, certainty: Certainty) -> str:
    """For a result that is with others, and not doubtful."""
    if why.other in result.copies:
        return f"It is a copy of result {why.other}."
    if not (shared := _shared(why)):
        return "The method placed it here, but found no evidence to show for it."
    hedge = ", which is good evidence but not conclusive" * (certainty is Certainty.LIKELY)
    return f"It shares {shared} with result {why.other}{hedge}."


def unsure(result: Summary, why: Explanation, rival: int | None) -> str:
    """For a result that is with others, and of which the method itself is unsure."""
    if facts := _disagreement(why):
        return f"It is like result {why.other} in some ways, but they disagree: {facts}."
    if silence := _silence(result):
        return f"{silence}, so there is little to place it by."
    if rival is not None:
        return f"It also matches result {rival}, which is placed with someone else."
    if why.other in result.copies:
        return f"It is a copy of result {why.other}, and little else ties the two to anyone."
    shared = _shared(why) or "little"
    return f"It shares {shared} with result {why.other}, but two people of one name might too."


def alone(result: Summary, why: Explanation | None, certainty: Certainty, *, outvoted: bool) -> str:
    """If `outvoted`, the nearest result matches it, but the rest of that person's do not."""
    doubtful = certainty is Certainty.DOUBTFUL
    if doubtful and (silence := _silence(result)):
        return f"{silence}, so it could be about any of these people."
    if Flag.DIRECTORY in result.flags:
        return _DIRECTORY
    if not why:
        said = "It shares nothing with any other result"
    elif why.corrected is False:
        said = f"You set it apart from its closest match, result {why.other}"
    elif facts := _disagreement(why):
        said = f"It disagrees with its closest match, result {why.other}: {facts}"
    elif outvoted:
        said = f"It is like result {why.other}, but not like the rest of that person’s pages"
    elif shared := _shared(why):
        said = f"It shares only {shared} with its closest match, result {why.other}"
        said += ", which is too little to join them" * (not doubtful)
    else:
        said = "It shares nothing of note with any other result"
    return f"{said}{'; it may still be about one of the people here' * doubtful}."


def conflict(piece: Evidence, pair: Explanation) -> str:
    """Such as "born 1979 against born 1962". Empty for any other kind of evidence."""
    if not (piece.fact and piece.weight < 0 and len(piece.details) == 2):
        return ""
    # A method gives the two in the order of their ranks.
    return " against ".join(piece.details[:: 1 if pair.rank < pair.other else -1])


def _disagreement(why: Explanation) -> str:
    return next(filter(None, (conflict(piece, why) for piece in why.evidence)), "")


def _silence(result: Summary) -> str:
    if result.unread:
        return "The page could not be read"
    return "The name was not found on the page" if Flag.NO_NAME in result.flags else ""


def _shared(pair: Explanation) -> str:
    """The most telling things that two results share, as a list in words."""
    supporting = [piece for piece in pair.evidence if piece.weight > 0]
    kept: dict[str, str] = {}
    for thing in (thing for piece in supporting for thing in _things(piece)):
        bare = thing.strip("“”").lower()
        if len(kept) < _THINGS and not any(bare in one or one in bare for one in kept):
            kept[bare] = thing
    if not kept:
        return supporting[0].kind if supporting else ""
    *others, last = kept.values()
    return f"{', '.join(others)} and {last}" if others else last


def _things(piece: Evidence) -> Iterator[str]:
    for detail in piece.details[: 1 if piece.fact else _THINGS]:
        if url := canonical(detail.split(" ")[0]):
            yield f"a link to {host(url)}"
        elif piece.fact:
            yield f"a fact ({detail})"
        elif len(detail) <= _LONGEST_THING:
            # Only what both pages write goes in quotation marks.
            yield f"“{detail}”" if piece.spellings else detail
