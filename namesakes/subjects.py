"""Subjects: the people whom a user has in mind, and the table that lists them."""

import html
import re
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from namesakes.birth_dates import BirthDate, is_day_first, parse_birth_date
from namesakes.errors import BadInputError
from namesakes.logins import without_login, without_passwords
from namesakes.naming import name_key
from namesakes.problems import Problem, nothing_usable, quoted, report
from namesakes.tables import Columns, Table, cell_value, find_table, heading
from namesakes.user_files import read_text

#: The columns that may hold a person's name, whole or in parts.
NAME_COLUMNS = {
    "name": ("name", "fullname", "subjectname", "customername", "clientname"),
    "first": ("firstname", "givenname", "givennames", "forename", "forenames"),
    "middle": ("middlename", "middlenames"),
    "last": ("lastname", "surname", "familyname"),
}
_COLUMNS: Columns = {
    **NAME_COLUMNS,
    "name": (
        *NAME_COLUMNS["name"],
        "person",
        "personname",
        "names",
        "subject",
        "customer",
        "client",
    ),
    "id": [
        whose + word
        for word in ("id", "ref", "reference", "number", "no")
        for whose in ("", "subject", "customer", "client", "person", "employee", "record")
    ],
    "about": ("about", "description"),
    "born": ("born", "dateofbirth", "birthdate", "dob", "birthyear", "yearofbirth", "yob"),
    "alias": ("alias", "aliases", "aka", "alsoknownas", "othernames"),
    "url": ("url", "urls", "link", "links"),
}
_NOTHING = frozenset(["", "-", "–", "—", "?", "n/a", "#n/a", "null", "none", "unknown"])
_MARKUP = re.compile(r"</?[a-zA-Z][^<>]{0,100}>|\*+|\x1b\[[\d;]*m")
_BETWEEN_ALIASES = re.compile(r"[;|\n]")
_BETWEEN_URLS = re.compile(r"[,;|]?\s+|[,;|](?=https?://|www\.)")


@dataclass(frozen=True, slots=True)
class Subject:
    """The one person whom the user has in mind, and what the user knows of them."""

    name: str
    #: Tells apart two subjects of one name. Each row of a table has its own.
    id: str = ""
    about: str = ""
    born: BirthDate | None = None
    aliases: tuple[str, ...] = ()
    #: Pages that are known to be theirs, as they were typed but for any password.
    urls: tuple[str, ...] = ()
    #: A table's other columns, each as its heading and its value: ("city", "Leeds").
    details: tuple[tuple[str, str], ...] = ()

    @property
    def description(self) -> str:
        """All that describes them, a line for each part."""
        return "\n".join(filter(None, [self.about, *(value for _, value in self.details)]))


def read_subjects(path: Path, encoding: str | None = None) -> list[Subject]:
    """The subjects in a table, in its order. Rows that cannot be used are printed.

    Rows with one id are one subject. Where there is no id, the name serves as one, and is
    numbered from its second use: "Ann Lee", "Ann Lee 2".
    """
    table = _find_subjects(read_text(path, encoding, is_wanted=_find_subjects))
    if not table:
        raise BadInputError(f"{path} has no column called name: add a header, such as name,about")
    problems: list[str] = []
    rows = dict(_named_rows(table, problems))
    at = table.positions.get("born")
    day_first = None if at is None else is_day_first(cells[at] for cells in rows.values())
    subjects: dict[object, Subject] = {}
    for line, cells in rows.items():
        try:
            subject = _subject(table, cells, day_first)
            key = subject.id.casefold() or replace(subject, urls=())
            subjects[key] = _merged(subjects[key], subject) if key in subjects else subject
        except BadInputError as error:
            raise BadInputError(f"{path}: line {line}: {error}") from None
    if not subjects:
        raise nothing_usable(path, "subjects", problems)
    report(path, problems)
    return _with_ids(list(subjects.values()))


def _find_subjects(text: str) -> Table | None:
    return find_table(text, _COLUMNS, ["name"]) or find_table(text, _COLUMNS, ["first", "last"])


def _named_rows(table: Table, problems: list[str]) -> Iterator[tuple[int, list[str]]]:
    for row in table.rows():
        if isinstance(row, Problem):
            problems.append(row)
            continue
        line, cells = row
        cells = [without_passwords(cell.strip()) for cell in cells]
        cells = ["" if cell.lower() in _NOTHING else cell for cell in cells]
        if len(cells) > len(table.header):
            problems.append(table.overfull(line))
        elif not any(map(str.isalpha, whole_name(table.fields(cells)))):
            problems.append(f"line {line}: the name is missing")
        else:
            yield line, cells


def whole_name(fields: Mapping[str, str]) -> str:
    """The name in a row's `NAME_COLUMNS`. Beside a surname, "name" may be the given name alone."""
    name, last = fields.get("name", ""), fields.get("last", "")
    if not name or not _words(last) <= _words(name):
        name = f"{name or fields.get('first', '')} {fields.get('middle', '')} {last}"
    elif name == last:
        name = f"{fields.get('first', '')} {name}"
    return plain_name(name)


def plain_name(cell: str) -> str:
    """A name without the HTML, Markdown or colour codes that were copied with it."""
    return " ".join(html.unescape(_MARKUP.sub("", cell)).split())


def _words(name: str) -> set[str]:
    return set(re.findall(r"\w+", name_key(name)))


def _subject(table: Table, cells: list[str], day_first: bool | None) -> Subject:
    fields = table.fields(cells)
    born = fields.get("born")
    aliases = map(plain_name, _BETWEEN_ALIASES.split(fields.get("alias", "")))
    return Subject(
        name=whole_name(fields),
        id=" ".join(fields.get("id", "").split()),
        about=fields.get("about", ""),
        born=parse_birth_date(born, day_first=day_first) if born else None,
        aliases=tuple(filter(None, aliases)),
        urls=tuple(without_login(url) for url in _BETWEEN_URLS.split(fields.get("url", "")) if url),
        details=tuple(
            (name.strip(), cell_value(cell))
            for position, (name, cell) in enumerate(zip(table.header, cells, strict=True))
            # A column with no heading is more often a spreadsheet's row numbers than a fact.
            if cell and position not in table.positions.values()
            if heading(name) or not cell.isdecimal()
        ),
    )


def _merged(first: Subject, second: Subject) -> Subject:
    """One subject from two rows, which must not contradict each other."""
    if name_key(first.name) != name_key(second.name) or len({first.born, second.born} - {None}) > 1:
        raise BadInputError(
            f"the id {quoted(second.id)} is on an earlier line with another name or date of birth:"
            " give each subject their own"
        )
    return replace(
        first,
        about="\n".join(filter(None, dict.fromkeys([*first.about.split("\n"), second.about]))),
        born=first.born or second.born,
        aliases=tuple(dict.fromkeys(first.aliases + second.aliases)),
        urls=tuple(dict.fromkeys(first.urls + second.urls)),
        details=tuple(dict.fromkeys(first.details + second.details)),
    )


def _with_ids(subjects: list[Subject]) -> list[Subject]:
    taken = {subject.id.casefold() for subject in subjects}
    uses: Counter[str] = Counter()
    identified = []
    for subject in subjects:
        while not subject.id:
            uses[name := name_key(subject.name)] += 1
            candidate = f"{subject.name} {uses[name]}" if uses[name] > 1 else subject.name
            if candidate.casefold() not in taken:
                subject = replace(subject, id=candidate)
        taken.add(subject.id.casefold())
        identified.append(subject)
    return identified
