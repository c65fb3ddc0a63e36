"""The stock wording of frames, and the shapes of contact details."""

import re

_NOTICE = re.compile(
    r"""\b(?:
    cookie(?:s?\ (?:polic|settings|preferences|notice|consent|to\ |and\ (?:similar|other))|-)
    |(?:uses?|accept|reject|allow|manage|of|use[sn]?|utiliza(?:mos)?|verwende[nt]|des|de)
        \ (?:all\ )?cookies
    |(?:accept|reject)\ all\b|manage\ (?:your\ )?(?:preferences|consent|choices)
    |privacy\ (?:polic|notice|statement|settings|choices)|your\ (?:privacy|consent|browser)
    |terms\ (?:of\ (?:use|service)|(?:and|&)\ conditions)|do\ not\ sell|legitimate\ interest
    |all\ rights\ reserved|powered\ by|skip\ to\ |back\ to\ top|datenschutz|mentions\ légales
    |share\ (?:on|this|via)\b|follow\ us|our\ (?:newsletter|partners|app\b)|unsubscribe
    |(?:sign|log)\ ?(?:in|up)\ (?:to|with|for|or)\b|forgot\ (?:your\ )?password
    |create\ (?:an|a\ free|your)\ account|subscribe\ (?:to|now|today)|enable\ javascript
    )""",
    re.X,
)
EMAIL = re.compile(r"(?<![\w.+\-])[\w.+\-]{1,64}@[\w\-]{1,63}(?:\.[\w\-]{1,63}){1,5}")
PHONE = re.compile(r"[+(\d](?<![\w.\-/].)[\d \-().]{6,18}[ \-.]?\d{3}(?![\w\-/])")


def is_notice(line: str) -> bool:
    """It asks for consent, a login or a share, or is the small print."""
    return len(line) < 600 and _NOTICE.search(line.lower()) is not None


def has_contact(line: str) -> bool:
    """It holds an e-mail address or a telephone number."""
    return ("@" in line and EMAIL.search(line) is not None) or PHONE.search(line) is not None
