"""When each site may next be asked for a page. All crawls on a store take turns through this."""

import time
from collections.abc import Iterable, Mapping

from sqlalchemy import Column, Connection, Double, Table, Text, func, or_, select

from crawler.store.database import Store, batches
from crawler.store.schema import metadata

site_turns = Table(
    "site_turns",
    metadata,
    Column("site", Text, primary_key=True),
    Column("next_at", Double, nullable=False),
)

# A turn further off than this was written before the clock was set back.
_HORIZON = 3600


def take_turns(store: Store, gaps: Mapping[str, float]) -> dict[str, float]:
    """Take each free site's turn, for its gap in seconds. Returns the others, with their waits."""
    insert = store.insert(site_turns)
    next_at = site_turns.c.next_at
    with store.write() as connection:
        now = _now(store, connection)
        claim = insert.on_conflict_do_update(
            index_elements=["site"],
            set_={"next_at": insert.excluded.next_at},
            where=or_(next_at <= now, next_at > insert.excluded.next_at + _HORIZON),
        )
        taken = connection.scalars(claim.returning(site_turns.c.site), _rows(gaps.items(), now))
        return {
            site: max(free_at - now, 0)
            for refused in batches(gaps.keys() - set(taken))
            for site, free_at in connection.execute(
                select(site_turns).where(site_turns.c.site.in_(refused))
            )
        }


def put_off_turns(store: Store, waits: Mapping[str, float]) -> None:
    """Give nobody a turn at each site for at least its number of seconds."""
    insert = store.insert(site_turns)
    later = insert.on_conflict_do_update(
        index_elements=["site"],
        set_={"next_at": insert.excluded.next_at},
        where=site_turns.c.next_at < insert.excluded.next_at,
    )
    with store.write() as connection:
        connection.execute(later, _rows(waits.items(), _now(store, connection)))


def forget_sites(connection: Connection) -> None:
    """Drop the record of which sites were asked. A running crawl keeps its own pace meanwhile."""
    connection.execute(site_turns.delete())


def _rows(waits: Iterable[tuple[str, float]], now: float) -> list[dict[str, str | float]]:
    # Writers that take their locks in one order cannot deadlock.
    return [{"site": site, "next_at": now + seconds} for site, seconds in sorted(waits)]


def _now(store: Store, connection: Connection) -> float:
    """The database's clock, since those of several machines differ."""
    if store.is_sqlite:
        return time.time()
    return float(connection.scalars(select(func.date_part("epoch", func.clock_timestamp()))).one())
