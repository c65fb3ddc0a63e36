"""Every source, as `learned` is trained and judged on it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from random import Random

from benchmarks.accuracy.fields import colleagues, in_one_field
from benchmarks.accuracy.frames import framed, modern_pages, strangers
from benchmarks.accuracy.mentions import STANDARD, Labelled, MentionCorpus
from benchmarks.data import imported, unpacked
from clusterer.evaluation.weps import read_gold
from clusterer.methods.learned.training.degrading import as_bare_text, as_snippets, retold
from clusterer.methods.learned.training.examples import Example, read_example
from clusterer.methods.learned.training.labelled import labelled_cases, read_labelled
from clusterer.methods.learned.training.shapes import without_walk
from clusterer.text.names import NameFinder
from crawler.store.database import open_store
from crawler.store.records import Case

PAGES, SNIPPETS = WEPS = ("weps1-pages", "weps1-snippets")
MENTIONS = ("wikipedia-2019", "wikispeedia", "chess-wiki", "slavic-news")
LINKED = ("wikispeedia", "chess-wiki")
MODERN = "modern-pages"
SOURCES = (*WEPS, *MENTIONS, MODERN)
FOLDS = 4

#: For each standard case of a fold, its language. With none, it has any that the corpus has.
_LANGUAGES = {"slavic-news": ("pl", "ru", "cs", "bg", "pl", "ru", "", "")}
_MANY_FIELDS = ("wikipedia-2019", "wikispeedia")
_CASES = 8
_STRANGERS = 35
#: The kinds of text, besides that of the standard cases.
_KINDS = (
    *("snippets", "snippets", "partly unread", "partly unread"),
    *("framed", "on a few sites", "bare text", "lower case"),
    *("retold", "retold", "retold"),
)


def standard_cases(source: str) -> Iterator[tuple[Labelled, int]]:
    """The cases that a source is judged by, each with its fold."""
    return ((case, fold) for case, fold, kind in cases_of(source, kinds=False) if not kind)


def cases_of(source: str, *, kinds: bool = True) -> Iterator[tuple[Labelled, int, str]]:
    """Each case with its fold and its kind of text, which is empty for a standard one."""
    if source in WEPS:
        with open_store(imported(source)) as store:
            cases = labelled_cases(store, read_gold(unpacked(source)))
        return ((Labelled(*case), at % FOLDS, "") for at, case in enumerate(cases))
    return _modern_cases() if source == MODERN else _mention_cases(source, kinds)


def read_source(source: str) -> list[Example]:
    """All that is learned from a source."""
    cases, examples = list(cases_of(source)), []
    for each, fold, kind in cases:
        if source in WEPS:
            examples += read_labelled(each.case, each.gold, fold=fold)
            if source == PAGES and examples[-1].share:
                others = [other for other, at, _ in cases if at == fold and other is not each]
                derived = _from_pages(each, others, fold)
                examples += [_read(case, fold, kind) for kind, case in derived if case.gold]
        else:
            examples.append(_read(each, fold, kind))
            examples += [without_walk(examples[-1])] if source in LINKED and not kind else []
    return [replace(example, source=source) for example in examples]


def _read(labelled: Labelled, fold: int, kind: str) -> Example:
    example = read_example(labelled.case, labelled.gold, labelled.people)
    return replace(example, fold=fold, shape=kind, artificial=kind in ("retold", "one field"))


def _from_pages(
    whole: Labelled, others: Sequence[Labelled], fold: int
) -> Iterator[tuple[str, Labelled]]:
    """`others` are the other names of its fold, the largest first."""
    random, placed = Random(whole.case.name), frozenset[int]().union(*whole.gold)
    results = tuple(result for result in whole.case.results if result.rank in placed)
    labelled = replace(whole, case=replace(whole.case, results=results))
    kind = random.choice(["framed", "framed", "bare text"])
    yield kind, replace(labelled, case=changed(labelled, kind, fold, random))
    if len(whole.case.results) >= 40:
        yield "colleagues", colleagues(whole.case, random)
        yield "one field", _in_field_of(random.choice(others[:4]), labelled, random)


def _in_field_of(model: Labelled, labelled: Labelled, random: Random) -> Labelled:
    """The pages of the model's main person stand for a field."""
    field = [result for result in model.case.results if result.rank in max(model.gold, key=len)]
    case = in_one_field(labelled.case, field, NameFinder(model.case.name), random)
    return replace(labelled, case=case)


def _mention_cases(source: str, kinds: bool) -> Iterator[tuple[Labelled, int, str]]:
    corpus, languages = MentionCorpus(source), _LANGUAGES.get(source, ("",) * _CASES)
    for fold in range(FOLDS):
        random, people = Random(f"{source} {fold}"), corpus.people(fold, FOLDS)
        standard = [corpus.case(people, STANDARD, random, language) for language in languages]
        yield from ((case, fold, "") for case in standard)
        if not kinds:
            continue
        for kind in _KINDS:
            sizes = (random.choice([10, 20, 40]), *STANDARD[1:])
            drawn = corpus.case(people, sizes, random, random.choice(languages))
            yield replace(drawn, case=changed(drawn, kind, fold, random)), fold, kind
        if source in _MANY_FIELDS:
            trades = corpus.trades(people)
            for trade in random.sample(trades, min(len(trades), 4)):
                yield corpus.case(trade, STANDARD, random), fold, "one trade"
            for model in standard[:4]:
                yield corpus.case(corpus.circle(people, random), STANDARD, random), fold, "circle"
                others = [person for person in people if person not in model.people]
                drawn = corpus.case(others, STANDARD, random)
                yield _in_field_of(model, drawn, random), fold, "one field"


def _modern_cases() -> Iterator[tuple[Labelled, int, str]]:
    for fold in range(FOLDS):
        pages, random = modern_pages()[fold::FOLDS], Random(fold)
        for start in range(0, len(pages) - _STRANGERS // 2, _STRANGERS):
            yield strangers(pages[start : start + _STRANGERS], random), fold, ""


def changed(labelled: Labelled, kind: str, fold: int, random: Random) -> Case:
    """The case as another kind of text. Frames come from the modern pages of its own fold."""
    case = labelled.case
    if kind == "retold":
        return retold(case, labelled.gold, random)
    if kind in ("snippets", "partly unread"):
        return as_snippets(case, random, 1 if kind == "snippets" else 0.3)
    if kind in ("bare text", "lower case"):
        return as_bare_text(case, lower_case=kind == "lower case")
    models = [page for page in modern_pages()[fold::FOLDS] if len(page.frame_blocks) > 20]
    if kind == "framed":
        return framed(case, random.sample(models, 12), random, hosted=False)
    return framed(case, random.sample(models, random.randint(1, 6)), random, hosted=True)
