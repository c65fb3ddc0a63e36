"""A small case: an oboist, a surgeon, a farmer with one page, and a page that could not be read."""

from datetime import UTC, datetime

from crawler.store.cases import save_case
from crawler.store.pages import save_pages
from crawler.store.records import Kind, Page, Related, Seed, Status
from crawler.store.related import save_related

NAME = "Jane Hunter"
OBOIST, SURGEON, FARMER, UNREAD = (1, 3, 5, 7, 9), (2, 4, 6), 8, 10

_OBOIST = (
    "Jane Hunter is the principal oboist of the Tromsø Chamber Orchestra and lives in Tromsø, "
    "where she plays the oboe concertos of Strauss and Albinoni on reeds of her own. {}"
)
_SURGEON = (
    "Jane M. Hunter, a cardiac surgeon at Leeds Royal Hospital, is based in Leeds and studies "
    "mitral valve repair, aortic stenosis and bypass grafts in elderly patients. {}"
)
TEXTS = {
    1: _OBOIST.format("Her winter recital with the woodwind quintet sold out."),
    2: _SURGEON.format("Her trial of keyhole cardiac surgery ran for a decade."),
    3: _OBOIST.format("She recorded the Poulenc oboe sonata last spring."),
    4: _SURGEON.format("She lectures on cardiac anaesthesia."),
    5: _OBOIST.format("She teaches woodwind at the summer festival."),
    6: _SURGEON.format("Her clinic sees cardiac patients on Mondays."),
    7: _OBOIST.format("The orchestra tours Svalbard with her in May."),
    8: "Sheep farmer Jane Hunter won a rosette for her Merino fleeces at the Otago shearing fair.",
    9: _OBOIST.format("Critics praised her oboe tone in the Mozart quartet."),
}
ORCHESTRA = "https://tromso-chamber.test/players"
LATER_OBOIST = _OBOIST.format("She has commissioned an oboe concerto.")


def url(rank):
    return f"https://site{rank}.test/hunter"


def page(rank, text):
    fetched = datetime(2024, 3, 9, tzinfo=UTC)
    title = " ".join(text.split()[-4:])
    links = (ORCHESTRA,) if rank in (1, 3) else ()
    return Page(url(rank), Status.OK, fetched_at=fetched, title=title, blocks=(text,), links=links)


def fill(store, name=NAME):
    save_case(store, name, [Seed(url(rank)) for rank in (*TEXTS, UNREAD)])
    pages = [page(rank, text) for rank, text in TEXTS.items()]
    save_pages(store, [*pages, Page(url(UNREAD), Status.GONE, "HTTP 404")])
    orchestra = [Related(ORCHESTRA, 1)]
    save_related(store, name, Kind.PPR8, {1: orchestra, 3: orchestra})


def groups(findings):
    return {person.ranks for person in findings.people}


def together(findings, rank, other):
    return other in findings.person_of(rank).ranks


def add_go_between(store):
    """Make the farmer's page one that resembles both the oboist's and the surgeon's."""
    both = "Jane Hunter, principal oboist of the Tromsø Orchestra and cardiac surgeon in Leeds."
    save_pages(store, [page(FARMER, f"{both} She studies mitral valve repair.")])
