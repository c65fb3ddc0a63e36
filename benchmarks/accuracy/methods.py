"""One table of every method, for each WePS corpus."""

import time
from dataclasses import astuple, dataclass
from functools import partial
from pathlib import Path
from statistics import median

import click

from benchmarks.data import imported, unpacked
from clusterer.evaluation.measures import Measures, mean, measure
from clusterer.evaluation.weps import RankClusters, read_gold
from clusterer.methods.comparison import Constraints
from clusterer.methods.table import METHODS, caveats, compare
from crawler.store.cases import case_names, load_case
from crawler.store.database import open_store
from namesakes.errors import BadInputError
from namesakes.naming import name_key
from namesakes.terminal import count, progress_bar, say, warn
from namesakes.workers import spread

_SHARED = ("weps1-pages", "weps1-snippets")
_COLUMNS = "purity | inverse purity | purity F | B³ P | B³ R | B³ F | seconds a name | note"


@dataclass(frozen=True, slots=True)
class Trial:
    """One method on one name."""

    measures: Measures
    seconds: float
    #: The name has none of the related pages that the method reads.
    unlinked: bool


@click.command(context_settings={"help_option_names": ["-h", "--help"]})
@click.argument("corpora", metavar="[CORPUS]...", nargs=-1, type=click.Path(path_type=Path))
@click.option(
    "--method", "methods", type=click.Choice(list(METHODS)), multiple=True, help="Only this method."
)
@click.option("--db", help="A store that has the corpus's cases, say crawled, to use instead.")
def command(corpora: tuple[Path, ...], methods: tuple[str, ...], db: str | None) -> None:
    """Import each WePS corpus, cluster it by every method, and score the answers.

    The default corpora are weps1-pages and weps1-snippets in $NAMESAKES_DATA.
    """
    wanted = list(dict.fromkeys(methods or METHODS))
    for corpus in [corpus.resolve() for corpus in corpora] or map(unpacked, _SHARED):
        trials = try_methods(corpus, db, wanted)
        say(f"{corpus.name}, {count(len(trials), 'name')}")
        say()
        say(f"| method | {_COLUMNS} |")
        say("|---" * 9 + "|")
        for method in wanted:
            outcomes = [each[method] for each in trials]
            say(f"| `{method}` | {' | '.join(_cells(method, outcomes))} |")
        say()


def try_methods(corpus: Path, db: str | None, methods: list[str]) -> list[dict[str, Trial | str]]:
    """For each labelled name, each method's trial or its reason for refusing."""
    gold = read_gold(corpus)
    db = db or str(imported(str(corpus)))
    with open_store(db) as store:
        names = {name_key(name): name for name in case_names(store)}
    jobs = [(names[key], people) for key, people in gold.items() if key in names]
    if not jobs:
        raise BadInputError(f"no name in the gold of {corpus} has results: check the corpus")
    if absent := sorted(gold.keys() - names.keys()):
        warn(f"warning: left out, as they have gold and no results: {', '.join(absent)}")
    trials = []
    with progress_bar(corpus.name, unit="names", total=len(jobs)) as bar:
        for _, answer in spread(partial(_try_name, db, methods), jobs):
            if isinstance(answer, Exception):
                raise answer
            trials.append(answer)
            bar.update()
    return trials


def _try_name(db: str, methods: list[str], job: tuple[str, RankClusters]) -> dict[str, Trial | str]:
    name, people = job
    with open_store(db) as store:
        case = load_case(store, name)
    trials: dict[str, Trial | str] = {}
    for method in methods:
        start = time.process_time()
        try:
            clusters = compare(case, method).cluster(Constraints()).clusters
        except BadInputError as error:
            trials[method] = str(error)
            continue
        seconds = time.process_time() - start
        answer = [[case.results[at].rank for at in cluster] for cluster in clusters]
        trials[method] = Trial(measure(people, answer), seconds, bool(caveats(case, method)))
    return trials


def _cells(method: str, outcomes: list[Trial | str]) -> list[str]:
    trials = [outcome for outcome in outcomes if isinstance(outcome, Trial)]
    if len(trials) < len(outcomes):
        return [*"-" * 7, next(outcome for outcome in outcomes if isinstance(outcome, str))]
    note = ""
    if method == "learned":
        note = "not cross-validated: it was trained on these corpora"
    elif unlinked := sum(trial.unlinked for trial in trials):
        note = f"related pages lacking for {count(unlinked, 'name')}"
    scores = astuple(mean(trial.measures for trial in trials))
    seconds = median(trial.seconds for trial in trials)
    return [*(f"{score:.3f}" for score in scores), f"{seconds:.2f}", note]
