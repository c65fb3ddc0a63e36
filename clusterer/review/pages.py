"""The HTML of a review: a case's report with its controls, and the message after an action."""

from collections import defaultdict

import msgspec

from clusterer.report.html import SCRIPTS, case_values, render
from clusterer.review.editor import Receipt, ShownCase


def review_page(view: ShownCase, *, index: str, with_words: bool = True) -> str:
    """The words for the search box are left out for a tab that has them."""
    values = case_values(view.findings) | {"index": index, "live": True, "view": view}
    scripts = (*SCRIPTS, "saving.js", "review.js")
    return render("review.html", scripts, with_words=with_words, **values)


def notice(view: ShownCase, receipt: Receipt) -> str:
    """What was saved, which pages moved where, and which might follow."""
    arrivals = defaultdict(list)
    for change in receipt.moved or ():
        arrivals[change.after[0]].append(change.rank)
    return render(
        "notice.html",
        (),
        case=view.findings,
        receipt=receipt,
        arrivals=arrivals,
        as_json=lambda action: msgspec.json.encode(action).decode(),
    )
