"""Made-up results for one name: people with trades of their own, and no two pages the same."""

from random import Random

from clusterer.methods.comparison import Constraints
from clusterer.methods.table import compare
from crawler.store.records import Case, Page, Result, Status

NAME = "Maria Keller"
TRADES = {
    "oboist": "oboe concerto orchestra woodwind recital sonata conductor symphony reed quintet "
    "baroque philharmonic soloist rehearsal overture conservatoire",
    "surgeon": "cardiac surgeon valve aortic bypass patient clinic graft stenosis hospital "
    "anaesthesia transplant artery cardiology ward incision",
    "climber": "climber summit alpine glacier ascent belay rope granite expedition ridge bivouac "
    "crampon avalanche couloir rappel mountaineering",
    "baker": "baker sourdough pastry oven croissant flour bakery brioche yeast patisserie "
    "ganache dough baguette rye loaf confectionery",
}
_PLAIN = "the and with from after their about over during year new city people work time".split()  # noqa: SIM905


def prose(trade, seed):
    random = Random(f"{trade} {seed}")
    words = random.sample(TRADES[trade].split(), 9) + random.choices(_PLAIN, k=18)
    random.shuffle(words)
    return f"{NAME} is {' '.join(words)}."


def result(rank, *blocks, title="", snippet="", url=None, related=None, **page):
    url = url or f"https://site{rank}.test/"
    status = Status.OK if blocks else Status.GONE
    page = Page(url, status, title=title if blocks else "", blocks=blocks, **page)
    return Result(rank, url, title, snippet, page, related or {})


def people(each=4, trades=TRADES):
    """The results, and the positions of each person's."""
    texts = [prose(trade, seed) for trade in trades for seed in range(each)]
    results = [result(rank, text) for rank, text in enumerate(texts)]
    return results, {tuple(range(at, at + each)) for at in range(0, len(texts), each)}


def learned(results):
    return compare(Case(NAME, tuple(results)), "learned")


def clusters(results):
    return set(learned(results).cluster(Constraints()).clusters)
