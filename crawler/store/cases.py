"""Saving, finding and loading cases."""

from collections import Counter, defaultdict, deque
from collections.abc import Collection, Sequence
from dataclasses import replace
from difflib import get_close_matches

from sqlalchemy import Connection, delete, func, select

from crawler.store.changes import changed_pages, result_versions
from crawler.store.columns import storable
from crawler.store.database import FILL_IT, Store
from crawler.store.page_rows import select_final_pages
from crawler.store.pages import add_missing
from crawler.store.records import Case, Change, Kind, Page, Related, Result, Seed, Status, Version
from crawler.store.schema import cases, page_id, pages, related, related_kinds, results
from crawler.urls import canonical, page_url
from namesakes.errors import BadInputError
from namesakes.logins import without_login
from namesakes.naming import name_key

MAX_RESULTS = 5000
_MAX_NAME_LENGTH = 200
_MAX_RANK = 1_000_000_000


class NoSuchCaseError(BadInputError):
    """The store has no case of that name. It may have been forgotten a moment ago."""


def save_case(store: Store, name: str, seeds: Sequence[Seed], *, limit: int = MAX_RESULTS) -> str:
    """Add results to a case, making it if it is new, and return its name as stored.

    A known URL keeps its rank, so that what the user has said of it holds. None is dropped.
    """
    name = " ".join(storable(name).split())
    if not 0 < len(name) <= _MAX_NAME_LENGTH:
        raise BadInputError(f"a name has 1 to {_MAX_NAME_LENGTH} characters, not {len(name):,}")
    check_result_count(len(seeds), limit)
    seeds = [replace(seed, url=without_login(seed.url)) for seed in seeds]
    with store.write() as connection:
        connection.execute(
            store.insert(cases).on_conflict_do_nothing(), {"name": name, "name_key": name_key(name)}
        )
        mine = select(cases.c.id, cases.c.name).where(cases.c.name_key == name_key(name))
        case, name = connection.execute(mine.with_for_update(key_share=True)).one()
        known = _seeds(connection, case)
        merged = _merge(known, seeds)
        check_result_count(len(merged), limit)
        if changed := set(merged) - set(known):
            _save_results(store, connection, case, changed)
        if len(merged) > len(known):
            connection.execute(delete(related_kinds).where(related_kinds.c.case_id == case))
    return str(name)


def check_result_count(number: int, limit: int = MAX_RESULTS) -> None:
    """Refuse a case of this many results if that is too many."""
    if number > limit:
        raise BadInputError(
            f"there are more results than the limit of {limit:,} for a case:"
            " split them, or raise it with -s MAX_RESULTS=N"
        )


def case_names(store: Store) -> list[str]:
    """The names of all cases, in alphabetical order."""
    with store.read() as connection:
        return sorted(connection.scalars(select(cases.c.name)), key=name_key)


def choose_cases(store: Store, names: Collection[str] = ()) -> list[str]:
    """The named cases or else all, by their stored names. An empty store is refused."""
    chosen = list(dict.fromkeys(find_case(store, name) for name in names)) or case_names(store)
    if not chosen:
        raise BadInputError(f"the store {store} is empty: {FILL_IT}")
    return chosen


def find_case(store: Store, name: str) -> str:
    """A case's name as stored, whatever letter case, spacing or underscores it was typed with."""
    with store.read() as connection:
        return _find(connection, name)[1]


def case_id(connection: Connection, name: str) -> int:
    """The key of a case, for the store's own queries."""
    return _find(connection, name)[0]


def load_seeds(store: Store, name: str) -> list[Seed]:
    """A case's results as they were given, each with its rank."""
    with store.read() as connection:
        return _seeds(connection, case_id(connection, name))


def load_case(store: Store, name: str, kinds: Collection[Kind] = tuple(Kind)) -> Case:
    """A case with its pages, and its related pages of the given kinds."""
    with store.read() as connection:
        case, name = _find(connection, name)
        rows = connection.execute(
            select(results).where(results.c.case_id == case).order_by(results.c.rank)
        ).all()
        relations = connection.execute(
            select(related)
            .where(related.c.case_id == case, related.c.kind.in_([kind.value for kind in kinds]))
            .order_by(related.c.kind, related.c.rank, related.c.position)
        ).all()
        sought = connection.scalars(
            select(related_kinds.c.kind).where(related_kinds.c.case_id == case)
        ).all()
        found = select_final_pages(connection, (row.page_id for row in (*rows, *relations)))
        changed = changed_pages(connection, name, {row.page_id for row in rows})
    lists: dict[int, dict[Kind, tuple[Related, ...]]] = defaultdict(lambda: defaultdict(tuple))
    for row in relations:
        lists[row.rank][Kind(row.kind)] += (Related(row.url, row.score, found.get(row.page_id)),)
    loaded = (
        Result(row.rank, row.url, row.title, row.snippet, page, dict(lists[row.rank]), change)
        for row in rows
        for page, change in [changed.get(row.page_id) or (found[row.page_id], None)]
    )
    return Case(name, tuple(loaded), frozenset(map(Kind, sought)))


def load_changes(store: Store, name: str) -> dict[int, Change]:
    """By rank, the case's results whose pages have changed or gone."""
    with store.read() as connection:
        case, name = _find(connection, name)
        ids = _page_ids(connection, case)
        changed = changed_pages(connection, name, set(ids.values()))
    return {rank: changed[key][1] for rank, key in ids.items() if key in changed}


def load_versions(store: Store, name: str) -> dict[int, list[Version]]:
    """By rank, every version of each result's page, oldest first. `load_capture` has the bytes."""
    with store.read() as connection:
        ids = _page_ids(connection, case_id(connection, name))
        found = result_versions(connection, set(ids.values()))
    return {rank: found[key] for rank, key in ids.items()}


def status_counts(store: Store, names: Collection[str] = ()) -> dict[str, Counter[Status]]:
    """How many results have each status, in the named cases or else in all."""
    final = pages.alias()
    status = func.coalesce(final.c.status, pages.c.status)
    query = (
        select(cases.c.name, status, func.count())
        .select_from(cases.join(results).join(pages, pages.c.id == results.c.page_id))
        .outerjoin(final, final.c.id == pages.c.redirect_id)
        .group_by(cases.c.name, status)
    )
    counts: dict[str, Counter[Status]] = defaultdict(Counter)
    with store.read() as connection:
        chosen = [query.where(cases.c.id == case_id(connection, name)) for name in names]
        for part in chosen or [query]:
            for name, value, number in connection.execute(part):
                counts[name][Status(value)] = number
    return {name: counts[name] for name in sorted(counts, key=name_key)}


def _find(connection: Connection, name: str) -> tuple[int, str]:
    named = select(cases.c.id, cases.c.name).where(cases.c.name_key == name_key(name))
    if row := connection.execute(named).first():
        return row.id, row.name
    names = {name_key(known): known for known in connection.scalars(select(cases.c.name))}
    if not names:
        raise NoSuchCaseError(f'there is no case "{name}", as the store is empty: {FILL_IT}')
    close = get_close_matches(name_key(name), names, n=1)
    hint = (
        f'did you mean "{names[close[0]]}"?' if close else "`python -m crawler status` lists them"
    )
    raise NoSuchCaseError(f'there is no case "{name}" in the store: {hint}')


def _page_ids(connection: Connection, case: int) -> dict[int, int]:
    query = select(results.c.rank, results.c.page_id).filter_by(case_id=case).order_by("rank")
    return dict(connection.execute(query).all())


def _seeds(connection: Connection, case: int) -> list[Seed]:
    query = select(results.c.url, results.c.title, results.c.snippet, results.c.rank)
    rows = connection.execute(query.where(results.c.case_id == case).order_by(results.c.rank))
    return [Seed(*row) for row in rows]


def _merge(known: Sequence[Seed], seeds: Sequence[Seed]) -> list[Seed]:
    # A corpus may list one URL at two ranks, so the nth mention meets the nth known result.
    unmatched: dict[str, deque[Seed]] = defaultdict(deque)
    for seed in known:
        unmatched[page_url(seed.url)].append(seed)
    ranked = {seed.rank or 0: seed for seed in known}
    rest = []
    for seed in sorted(seeds, key=lambda seed: (seed.rank is None, seed.rank)):
        if same := unmatched.get(page_url(storable(seed.url))):
            old = same.popleft()
            title, snippet = seed.title or old.title, seed.snippet or old.snippet
            ranked[old.rank or 0] = replace(old, title=title, snippet=snippet)
        elif seed.rank is None or seed.rank in ranked:
            rest.append(seed)
        elif 0 <= seed.rank <= _MAX_RANK:
            ranked[seed.rank] = seed
        else:
            raise BadInputError(f"a rank is from 0 to {_MAX_RANK:,}, not {seed.rank}")
    added = enumerate(rest, max(ranked, default=0) + 1)
    return [*ranked.values(), *(replace(seed, rank=rank) for rank, seed in added)]


def _save_results(store: Store, connection: Connection, case: int, seeds: Collection[Seed]) -> None:
    placeholders = {seed: _placeholder(storable(seed.url)) for seed in seeds}
    add_missing(store, connection, placeholders.values())
    insert = store.insert(results)
    words = {"title": insert.excluded.title, "snippet": insert.excluded.snippet}
    connection.execute(
        insert.on_conflict_do_update(index_elements=["case_id", "rank"], set_=words),
        [
            {
                "case_id": case,
                "rank": seed.rank,
                "page_id": page_id(placeholders[seed].url),
                "url": seed.url,
                "title": seed.title,
                "snippet": seed.snippet,
            }
            for seed in sorted(seeds, key=lambda seed: seed.rank or 0)
        ],
    )


def _placeholder(url: str) -> Page:
    if fetchable := canonical(url):
        return Page(fetchable, Status.PENDING, "not fetched yet")
    return Page(url, Status.UNSUPPORTED, "not an http or https URL")
