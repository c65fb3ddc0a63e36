"""A case from pages that the caller holds as tuples, dictionaries or a data frame."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import islice
from typing import Any

from crawler.store.cases import MAX_RESULTS
from crawler.store.columns import storable
from crawler.store.records import Case, Page, Result, Status
from crawler.urls import page_url
from namesakes.errors import BadInputError
from namesakes.logins import without_passwords

#: A pandas or Polars data frame is taken too.
Pages = Iterable[Sequence[str] | Mapping[str, object]] | Mapping[str, str]

#: Each field of a page, with the keys or columns that may hold it.
_FIELDS = {
    "url": ("url", "link"),
    "text": ("text", "content", "body"),
    "title": ("title",),
    "snippet": ("snippet",),
    "published": ("published", "date"),
}


def case_of(name: str, pages: Pages) -> Case:
    """The pages are ranked from 1, in their order."""
    given = list(islice(_rows(pages), MAX_RESULTS + 1))
    if not 0 < len(given) <= MAX_RESULTS:
        raise BadInputError(
            f"a case has 1 to {MAX_RESULTS:,} results, and {'more' if given else 'none'} were given"
        )
    if not (name := " ".join(storable(name).split())):
        raise BadInputError("the name is empty: give the name that the pages were found by")
    return Case(name, tuple(_result(rank, _fields(rank, row)) for rank, row in enumerate(given, 1)))


def _rows(pages: Any) -> Iterable[object]:
    """Data frames are known by their methods, so that neither library need be installed."""
    if hasattr(pages, "iter_rows"):
        return (dict(row) for row in pages.iter_rows(named=True))
    if hasattr(pages, "itertuples"):
        filled = pages.astype(object).where(pages.notna(), None).itertuples(index=False, name=None)
        return (dict(zip(pages.columns, row, strict=True)) for row in filled)
    return iter(pages.items() if isinstance(pages, Mapping) else pages)


def _fields(rank: int, row: object) -> dict[str, str]:
    if isinstance(row, Mapping):
        return _named_fields(rank, {str(key).strip().lower(): row[key] for key in row})
    if (
        isinstance(row, tuple | list)
        and len(row) in (2, 3)
        and all(isinstance(p, str) for p in row)
    ):
        return dict(zip(_FIELDS, row, strict=False))
    raise BadInputError(
        f"page {rank} must be strings, as (url, text) or (url, text, title), or a dictionary"
    )


def _named_fields(rank: int, row: Mapping[str, object]) -> dict[str, str]:
    found = {field: [key for key in keys if key in row] for field, keys in _FIELDS.items()}
    if not (found["text"] or found["snippet"]):
        raise BadInputError(
            f'page {rank} has no "text" or "snippet" among its keys or columns: {", ".join(row)}'
        )
    fields = {}
    for field, keys in found.items():
        # A missing value is None, or else NaN, which alone is unequal to itself.
        value = next(
            (row[key] for key in keys if row[key] is not None and row[key] == row[key]), ""
        )
        if not isinstance(value, str | int | float) and field != "published":
            raise BadInputError(f"the {field} of page {rank} is not text")
        fields[field] = str(value)
    return fields


def _result(rank: int, fields: Mapping[str, str]) -> Result:
    url, text, title, snippet, published = (storable(fields.get(name, "")) for name in _FIELDS)
    url = without_passwords(url)
    blocks = tuple(filter(None, (" ".join(line.split()) for line in text.splitlines())))
    if snippet and not blocks:
        page = Page(page_url(url), Status.PENDING, "no text was given")
    else:
        page = Page(page_url(url), Status.OK, title=title, blocks=blocks, published=published[:10])
    return Result(rank, url, title, snippet, page)
