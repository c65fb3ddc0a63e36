"""Soft 404s: pages that are sent as if all were well, in place of the page that was asked for."""

import re
from collections.abc import Sequence

from namesakes.challenges import LONGEST_CHALLENGE, reads_as_challenge

REPEATED = "the site sent a standard page that other results have too"
_CHALLENGE = "the site sent a check for robots in place of the page"
_WORDINGS = {
    "the site asks for a login": r"""
        (?:sign|log)\ ?in\ (?:to\ (?:continue|view|see|read|access)|required)
        |please\ (?:sign|log)\ ?in|must\ be\ (?:logged|signed)\ in
        |(?:join|register|subscribe)\ to\ (?:view|see|continue)
        |^(?:sign|log)\ ?in(?:\ [|\-–·].*)?$|anmeldung\ erforderlich|bitte\ melden\ sie\ sich\ an
        |connectez-vous\ pour|inicia\ sesión\ para""",
    "the domain is parked or for sale": r"""
        domain(?:\ [\w.\-]+){0,3}?\ (?:for\ sale|parked|expired)|buy\ this\ domain
        |parked\ (?:free|domain)""",
    "the site says that the page is not there": r"""
        (?:page|file|profile|article|content|url|user|document|resource|account|site|story)
            (?:\ [\w'’/.]+){0,6}?\ (?:not\ (?:be\ )?(?:found|available|exist)|unavailable
                |no\ longer|(?:can|could|does|is)n['’]t\ (?:be\ found|exist|available)
                |cannot\ be\ found
                |(?:has|have)\ (?:been\ )?(?:removed|deleted|moved|suspended|expired))
        |(?:can|could)(?:n?['’]t|\ ?not)\ find\ (?:the|that|this|what)|nothing\ (?:was\ )?found
        |^404\b|(?:^|404\ )not\ found|no\ results\ (?:were\ )?found
        |under\ (?:construction|maintenance)|nicht\ gefunden|page\ (?:introuvable|non\ trouvée)
        |no\ encontrada|non\ trovata|não\ encontrada|не\ найдена|nie\ znaleziono""",
    "the site sent an error in place of the page": r"""
        error\ [45]0\d|[45]0\d\ (?:error|forbidden)|access\ (?:is\ )?denied|service\ unavailable
        |internal\ server\ error|something\ went\ wrong""",
}
_CAUSES = list(_WORDINGS)
_ANY_WORDING = re.compile(
    r"\b(?:" + "|".join(f"({wording})" for wording in _WORDINGS.values()) + ")",
    re.VERBOSE | re.MULTILINE,
)
#: In characters. A longer page says something of its own, whatever its wording.
_LONGEST = 1200


def reads_as_soft_404(line: str) -> bool:
    """It has the wording of an error, a login wall, a challenge or a parked domain."""
    return bool(_worded_cause(line)) or reads_as_challenge(line, line)


def soft_404_cause(
    title: str, lines: Sequence[str], kept: Sequence[str], named: frozenset[int]
) -> str:
    """Why a page is a soft 404, or "". Of its `lines`, `kept` are no notices, and some `named`."""
    length = sum(map(len, kept))
    if length > _LONGEST:
        return "" if named else _worded_cause(title)
    # Such a page may repeat the name that was asked for, but says nothing about it.
    if any(len(kept[at].split()) > 6 and not reads_as_soft_404(kept[at]) for at in named):
        return ""
    if named and length > 200 and not reads_as_soft_404(title):
        return ""
    if reads_as_challenge(title, " ".join(lines)[: LONGEST_CHALLENGE + 1]):
        return _CHALLENGE
    return _worded_cause("\n".join([title, *(line for line in lines if len(line) > 12)]))


def _worded_cause(text: str) -> str:
    found = _ANY_WORDING.search(text.lower())
    return _CAUSES[found.lastindex - 1] if found and found.lastindex else ""
