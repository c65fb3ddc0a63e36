"""The report's HTML. A page holds its own styles and scripts, and may load nothing else."""

from base64 import b64encode
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Self
from urllib.parse import quote

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from clusterer.evaluation.weps import file_stem
from clusterer.findings import Findings, name_results
from clusterer.report import wording
from clusterer.report.picture import lay_out
from crawler.urls import canonical
from namesakes.terminal import count, inert

#: The subfolder that has a page for each case, when there are several.
CASES = "cases"
MARK = '<meta name="generator" content="Namesakes">'

SCRIPTS = ("report.js", "search.js")

_TEMPLATES = Path(__file__).with_name("templates")
_LABELS_IN_INDEX = 3


@dataclass(frozen=True, slots=True)
class IndexRow:
    """A case in the index of several."""

    name: str
    href: str
    overview: str = ""
    labels: tuple[str, ...] = ()

    @classmethod
    def of(cls, findings: Findings) -> Self:
        return cls(
            findings.name,
            f"{CASES}/{quote(file_stem(findings.name))}.html",
            wording.overview(findings),
            tuple(person.label for person in findings.people[:_LABELS_IN_INDEX]),
        )


def index_page(entries: Sequence[IndexRow], failed: Sequence[tuple[str, str]] = ()) -> str:
    """`failed` has the name of each case that could not be clustered, and the cause."""
    return render("index.html", SCRIPTS, entries=entries, failed=failed, live=False)


def case_page(findings: Findings, *, index: str = "") -> str:
    """`index` is the address of the list of cases."""
    values = case_values(findings) | {"index": index, "live": False}
    return render("case.html", SCRIPTS, **values)


def case_values(findings: Findings) -> dict[str, object]:
    """What the templates of a case need to know of it."""
    homes = defaultdict(list)
    for person in findings.people:
        for member in person.members:
            homes[member.rank].append(person)
    return {
        "case": findings,
        "homes": homes,
        "changes": {change.rank: change for change in findings.changes},
        "pictures": {"wide": lay_out(findings, 900, 7), "narrow": lay_out(findings, 340, 3)},
    }


def render(template: str, scripts: Sequence[str], **values: object) -> str:
    """A template, with the style sheet and these scripts to include."""
    script = "\n".join(map(_asset, scripts))
    return (
        _environment()
        .get_template(template)
        .render(
            mark=Markup(MARK),
            style=Markup(_asset("report.css")),
            script=Markup(script),
            script_hash=Markup(b64encode(sha256(script.encode()).digest()).decode()),
            **values,
        )
    )


@cache
def _asset(name: str) -> str:
    return (_TEMPLATES / name).read_text("utf-8")


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=FileSystemLoader(_TEMPLATES),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
        finalize=_shown,
    )
    environment.globals.update(
        wording=wording, count=count, canonical=canonical, name_results=name_results
    )
    return environment


def _shown(value: object) -> object:
    """Escaping leaves the characters that reverse text, with which a page could forge a line."""
    if type(value) is str:
        return inert(value)
    return round(value, 1) if isinstance(value, float) else value
