"""A match in words, for the dossier and the terminal."""

from collections.abc import Iterator, Sequence

from clusterer.findings import name_results
from clusterer.people.subjects.records import Match, MatchedResult, Update, Verdict
from namesakes.terminal import count

_MOST_LINES = 20
_LONGEST_TITLE = 70


def changes(match: Match) -> str:
    """Such as "Since 2026-03-01 09:30 UTC: 2 new, 1 gone". Empty for a first match."""
    if not match.since:
        return ""
    counts = [f"{len(pages):,} {update}" for update in Update if (pages := match.updated(update))]
    if match.downgraded:
        counts.append(f"{name_results(match.downgraded)} less likely to be theirs")
    return f"Since {match.since[:16].replace('T', ' ')} UTC: {', '.join(counts) or 'no change'}"


def flags(match: Match) -> str:
    """Such as "Flagged for fraud: 2 pages", with a word on the pages that were not searched."""
    if not match.flag_words or not match.listed:
        return ""
    flagged = sum(bool(page.flagged) for page in match.listed)
    unread = sum(not page.read for page in match.listed)
    caveat = f" ({count(unread, 'page')} could not be searched in full)" * bool(unread)
    return f"Flagged for {', '.join(match.flag_words)}: {count(flagged, 'page')}{caveat}"


def chance(result: MatchedResult) -> str:
    """Only the user's own word is certain."""
    if result.probability == 1:
        return "confirmed"
    return f"{min(max(round(100 * result.probability), 1), 99)}%"


def match_lines(match: Match, *, brief: bool = False) -> Iterator[str]:
    """A subject's pages for the terminal; if `brief`, only those that are flagged or changed."""
    yield f"{match.label}: {match.outcome}"
    for verdict, pages in ((Verdict.SUBJECT, match.pages), (Verdict.CHECK, match.to_check)):
        yield from _page_lines(verdict, [page for page in pages if _tags(page) or not brief])
    yield from (f"  {line}" for line in (flags(match), changes(match), *match.advice) if line)


def _page_lines(verdict: Verdict, pages: Sequence[MatchedResult]) -> Iterator[str]:
    # News is never among the pages that are left out.
    shown = [page for at, page in enumerate(pages) if at < _MOST_LINES or _tags(page)]
    for page in shown:
        title = (page.title or page.url)[:_LONGEST_TITLE]
        yield f"  {verdict:<7} {page.rank:>4}  {title}{_tags(page)}"
    if len(pages) > len(shown):
        yield f"  {verdict:<7} and {len(pages) - len(shown):,} more, in the dossier"


def _tags(page: MatchedResult) -> str:
    tags = filter(None, [page.change, *(found.word for found in page.flagged)])
    return "".join(f"  [{tag}]" for tag in tags)
