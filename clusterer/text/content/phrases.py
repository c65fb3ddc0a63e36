"""The stock wording of frames, and of pages that stand in for the page that was asked for."""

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
_SOFT_404 = re.compile(
    r"""\b(?:
    (?:page|file|profile|article|content|url|user|document|resource|account|site|story)
        (?:\ [\w'’/.]+){0,6}?\ (?:not\ (?:be\ )?(?:found|available|exist)|unavailable|no\ longer
            |(?:can|could|does|is)n['’]t\ (?:be\ found|exist|available)|cannot\ be\ found
            |(?:has|have)\ (?:been\ )?(?:removed|deleted|moved|suspended|expired))
    |(?:can|could)(?:n?['’]t|\ ?not)\ find\ (?:the|that|this|what)|nothing\ (?:was\ )?found
    |error\ [45]0\d|[45]0\d\ (?:error|not\ found|forbidden)|^404\b|^not\ found
    |no\ results\ (?:were\ )?found
    |access\ (?:is\ )?denied|service\ unavailable|internal\ server\ error|something\ went\ wrong
    |(?:sign|log)\ ?in\ (?:to\ (?:continue|view|see|read|access)|required)|please\ (?:sign|log)\ ?in
    |must\ be\ (?:logged|signed)\ in|(?:join|register|subscribe)\ to\ (?:view|see|continue)
    |^(?:sign|log)\ ?in(?:\ [|\-–·].*)?$
    |domain(?:\ [\w.\-]+){0,3}?\ (?:for\ sale|parked|expired)|buy\ this\ domain
    |parked\ (?:free|domain)
    |checking\ your\ browser|(?:you\ are|you're|are\ you)\ (?:not\ )?(?:a\ )?(?:human|robot)
    |just\ a\ moment\.|unusual\ traffic|under\ (?:construction|maintenance)
    |nicht\ gefunden|page\ (?:introuvable|non\ trouvée)|no\ encontrada|non\ trovata|não\ encontrada
    )""",
    re.X | re.M,
)
EMAIL = re.compile(r"(?<![\w.+\-])[\w.+\-]{1,64}@[\w\-]{1,63}(?:\.[\w\-]{1,63}){1,5}")
PHONE = re.compile(r"[+(\d](?<![\w.\-/].)[\d \-().]{6,18}[ \-.]?\d{3}(?![\w\-/])")


def is_notice(line: str) -> bool:
    """It asks for consent, a login or a share, or is the small print."""
    return len(line) < 600 and _NOTICE.search(line.lower()) is not None


def reads_as_soft_404(text: str) -> bool:
    """It has the wording of an error, a login wall, a challenge or a parked domain."""
    return _SOFT_404.search(text.lower()) is not None


def has_contact(line: str) -> bool:
    """It holds an e-mail address or a telephone number."""
    return ("@" in line and EMAIL.search(line) is not None) or PHONE.search(line) is not None
