"""Pages that a site sends with status 200 to keep programs out."""

import re
from collections.abc import Sequence

# Longer pages are about something, even if that is a captcha.
_MAX_TEXT = 1500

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
    r"checking (?:if the site connection is secure|your browser before)"
    r"|(?:verify|verifying|confirm|prove) (?:that )?you(?: are|.re)"
    r" (?:a )?(?:human|not a (?:ro)?bot)"
    r"|enable javascript and cookies to continue|enable js and disable any ad ?blocker"
    r"|unusual traffic from your|incapsula incident id|press (?:&|and) hold to confirm"
    r"|complete the security check to|make sure you.re not a robot"
    r"|needs to review the security of your connection",
    re.IGNORECASE,
)
# Not the scripts that these services also add to ordinary pages.
_MARKUP = re.compile(
    r"_cf_chl_opt|cf-browser-verification|captcha-delivery\.com/\w|id=.px-captcha|window\.gokuProps"
    r"|anubis_challenge|_Incapsula_Resource\?(?:SWUDNSAI|CWUDNSAI)|sucuri_cloudproxy_js"
)
# Wording and markup also occur beside a contact form, so they count only on a nearly bare page.
_BARE = 500
_TERSE = 200


def is_challenge(title: str, blocks: Sequence[str], source: str) -> bool:
    """Whether a page is a test for robots, or a refusal, in place of what was asked for."""
    length = sum(map(len, blocks))
    if length > _MAX_TEXT:
        return False
    # Several words after such a title are likelier to be a song's or a book's author than a site.
    if (titled := _TITLE.fullmatch(title)) and (not titled[1] or length < _TERSE):
        return True
    if length > _BARE:
        return False
    text = " ".join(blocks)
    wording = _WORDING.search(text)
    return bool((wording and wording.start() < 150) or _MARKUP.search(source))
