"""Pages that a site sends with status 200 to keep programs out."""

import re
from collections.abc import Sequence

from namesakes.challenges import BARE, LONGEST_CHALLENGE, reads_as_challenge

# Not the scripts that these services also add to ordinary pages.
_MARKUP = re.compile(
    r"_cf_chl_opt|cf-browser-verification|captcha-delivery\.com/\w|id=.px-captcha|window\.gokuProps"
    r"|anubis_challenge|_Incapsula_Resource\?(?:SWUDNSAI|CWUDNSAI)|sucuri_cloudproxy_js"
)


def is_challenge(title: str, blocks: Sequence[str], source: str) -> bool:
    """Whether a page is a test for robots, or a refusal, in place of what was asked for."""
    if sum(map(len, blocks)) > LONGEST_CHALLENGE:
        return False
    text = " ".join(blocks)
    return reads_as_challenge(title, text) or (len(text) <= BARE and bool(_MARKUP.search(source)))
