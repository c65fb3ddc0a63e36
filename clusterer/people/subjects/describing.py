"""Checking what a user gives of a subject, and setting it against what was stored before."""

import re
from collections.abc import Iterable
from dataclasses import replace
from datetime import date

from clusterer.people.subjects.clues import telling_words
from clusterer.text.names import NameFinder
from crawler.store.columns import storable
from crawler.store.subjects import StoredSubject, address_key
from namesakes.birth_dates import parse_birth_date
from namesakes.errors import BadInputError
from namesakes.logins import without_passwords
from namesakes.naming import name_key
from namesakes.subjects import Subject

_LONGEST_DESCRIPTION, _LONGEST_NAME, _MOST_ALIASES = 100_000, 200, 50


def describe_subject(
    name: str,
    about: str,
    born: str | int | date | None,
    aliases: str | Iterable[str],
    subject_id: str,
) -> Subject:
    """A subject from a command's options or a function's arguments."""
    names = map(_line, [aliases] if isinstance(aliases, str) else aliases)
    return Subject(
        name=name,
        id=_line(str(subject_id)),
        about=without_passwords(storable(about).strip()),
        born=parse_birth_date(str(born)) if born else None,
        aliases=tuple(dict.fromkeys(filter(None, names))),
    )


def is_blank(subject: Subject) -> bool:
    """Nothing is given but the name and the id."""
    return subject == Subject(subject.name, subject.id)


def redescribe(old: StoredSubject | None, subject: Subject) -> StoredSubject:
    """What is to be stored under the subject's id, which by default is the name.

    A new description takes the place of the old. If it is of someone else, it must not inherit the
    pages that the user settled, and only an id of the user's own shows that it is not.
    """
    _check_size(subject)
    numbered = re.fullmatch(rf"{re.escape(name_key(subject.name))} \d+", name_key(subject.id))
    own_id = bool(subject.id) and not numbered and name_key(subject.id) != name_key(subject.name)
    subject = replace(subject, id=old.subject.id if old else _line(subject.id) or subject.name)
    if not old:
        return StoredSubject(subject)
    if is_blank(subject) or subject == old.subject:
        return old
    written = old.written if subject.description == old.subject.description else date.today()
    if own_id or _continues(old.subject, subject):
        return replace(old, subject=subject, written=written)
    if old.marks:
        raise BadInputError(
            f'"{subject.id}" has pages that you settled or noted, and the new description has'
            " little in common with the stored one: give another person an id of their own"
            " (--id), or add to the earlier description"
        )
    return StoredSubject(subject)


def _continues(old: Subject, new: Subject) -> bool:
    """The new description keeps a known page of the old, or at least half its telling words."""
    if set(map(address_key, old.urls)) & set(map(address_key, new.urls)):
        return True
    finder = NameFinder(old.name)
    before, after = (telling_words(one.description, finder).keys() for one in (old, new))
    if not before:
        return not old.urls and old.born in (None, new.born)
    return 2 * len(before & after) >= len(before)


def _check_size(subject: Subject) -> None:
    if len(subject.description) > _LONGEST_DESCRIPTION:
        raise BadInputError(f"a description has at most {_LONGEST_DESCRIPTION:,} characters")
    if len(subject.aliases) > _MOST_ALIASES:
        raise BadInputError(f"a subject has at most {_MOST_ALIASES} aliases")
    if max(map(len, (subject.id, *subject.aliases))) > _LONGEST_NAME:
        raise BadInputError(f"an id or an alias has at most {_LONGEST_NAME} characters")


def _line(text: str) -> str:
    return " ".join(storable(text).split())
