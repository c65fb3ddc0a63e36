"""Small cases and a small lexicon, for the tests of the papers' methods."""

from nltk.tag import PerceptronTagger

from clusterer.methods.comparison import Constraints
from clusterer.methods.kozareva.building import make_lexicon
from clusterer.methods.kozareva.lexicon import save_lexicon
from clusterer.methods.kozareva.location import lexicon_path
from clusterer.methods.kozareva.wordnet import WordNet
from clusterer.methods.table import Parameters, compare
from crawler.store.records import Case, Kind, Page, Related, Result, Status

#: Word, domains and gloss of each synset. All are nouns.
SYNSETS = [
    ("bank", "geography", "land beside a river"),
    ("bank", "economy", "it keeps money"),
    ("river", "geography", "water"),
    ("money", "economy", "coins"),
    ("loan", "economy law", "money from a bank"),
    ("vault", "", "a room in a bank"),
    ("teller", "economy", "one who guards a vault"),
    ("violin", "music", "strings"),
    ("hunter", "sport", "one who hunts"),
]


def page(url, *blocks, **fields):
    return Page(url, Status.OK, blocks=blocks, **fields)


def result(rank, snippet="", blocks=(), **related):
    """Each keyword is a kind, with a list of URLs or pages."""
    lists = {
        Kind(kind): tuple(
            Related(each.url, 1, each) if isinstance(each, Page) else Related(each, 1)
            for each in pages
        )
        for kind, pages in related.items()
    }
    url = f"https://r{rank}.test/"
    return Result(rank, url, "", snippet, page(url, *blocks), lists)


def case(*results, kinds=Kind):
    return Case("Jane Hunter", results, frozenset(kinds))


def snippets(*texts):
    return case(*(result(rank, text) for rank, text in enumerate(texts)))


def clusters(of, method, **parameters):
    return compare(of, method, Parameters(**parameters)).cluster(Constraints()).clusters


def cache_in(folder):
    """The environment that moves the user's cache folder, on every system."""
    return {"XDG_CACHE_HOME": str(folder), "WIN_PD_OVERRIDE_LOCAL_APPDATA": str(folder)}


def save_small_lexicon():
    words = list(dict.fromkeys(word for word, _, _ in SYNSETS))
    wordnet = WordNet(
        synsets={str(number): number for number in range(len(SYNSETS))},
        glosses=[gloss for _, _, gloss in SYNSETS],
        senses=[[n for n, synset in enumerate(SYNSETS) if synset[0] == word] for word in words],
        forms={f"{word}#n": number for number, word in enumerate(words)},
        licence="",
    )
    labels = {str(number): set(synset[1].split()) for number, synset in enumerate(SYNSETS)}
    all_nouns = PerceptronTagger.decode_json_obj(({}, {}, ["NN"]))
    lexicon = make_lexicon(wordnet, labels, all_nouns)
    save_lexicon(lexicon, lexicon_path())
    return lexicon
