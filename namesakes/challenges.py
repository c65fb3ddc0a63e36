"""The wording of pages that test for robots, which the crawler and the clusterer both know."""

import re

_TITLE = re.compile(
    r"(?:just a moment|one moment,? please|attention required|access denied"
    r"|security check(?:point)?|access to this page has been denied|pardon our interruption"
    r"|(?:re)?captcha|ddos-guard"
    r"|are you (?:a )?(?:robot|human)|(?:robot|bot) (?:check|verification|or human)"
    r"|human verification|(?:please )?verify (?:that )?you are (?:a )?human|client challenge"
    r"|checking your browser.*|making sure you.re not a bot|vercel security checkpoint"
    r"|request rejected|you have been blocked|403 forbidden)[\s.…!?]*"
    r"(?:[|:–—-] \S{0,40}+( .{1,40})?)?",
    re.IGNORECASE,
)
_WORDING = re.compile(
    r"checking (?:if the site connection is secure|your browser)"
    r"|(?:verify|verifying|confirm|prove|make sure) (?:that )?you(?: are|.re)"
    r" (?:a )?(?:human|not a (?:ro)?bot)|are you (?:a )?(?:human|robot)\?"
    r"|enable javascript and cookies to continue|enable js and disable any ad ?blocker"
    r"|unusual traffic from your|incapsula incident id|press (?:&|and) hold to confirm"
    r"|complete the security check to|needs to review the security of your connection",
    re.IGNORECASE,
)
#: In characters. A longer page is about something, even if that is a captcha.
LONGEST_CHALLENGE = 1500
#: The wording also occurs beside a contact form, so it counts only early on a nearly bare page.
BARE = 500
_TERSE, _EARLY = 200, 150


def reads_as_challenge(title: str, text: str) -> bool:
    """Whether a page with this title and text is a test for robots, or a refusal of them."""
    if len(text) > LONGEST_CHALLENGE:
        return False
    # Several words after such a title are likelier to be a song's or a book's author than a site.
    if (titled := _TITLE.fullmatch(title)) and (not titled[1] or len(text) < _TERSE):
        return True
    wording = _WORDING.search(text) if len(text) <= BARE else None
    return bool(wording and wording.start() < _EARLY)
