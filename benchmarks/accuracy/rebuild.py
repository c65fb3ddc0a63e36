"""`python -m benchmarks.accuracy.rebuild`: all that `learned` ships, from the corpora."""

from dataclasses import asdict
from functools import partial

import click
import numpy as np

from benchmarks.accuracy.corpora import MODERN, PAGES, SNIPPETS, SOURCES, read_source
from benchmarks.accuracy.forking import forked_map
from benchmarks.accuracy.held_out import path_without
from benchmarks.accuracy.word_vectors import learn_word_vectors
from benchmarks.data import imported
from clusterer.methods.learned import model
from clusterer.methods.learned.reading import topics, vocabulary
from clusterer.methods.learned.training.unlabelled import learn_vocabulary
from clusterer.methods.learned.training.validation import train, with_shapes
from crawler.store.cases import case_names, load_case
from crawler.store.database import open_store
from namesakes.cli import main
from namesakes.terminal import say

#: WePS is the only source of real namesakes, and the modern pages are all strangers.
WEIGHTS = {PAGES: 2.5, SNIPPETS: 1.5, MODERN: 0.3}


@click.command()
@click.option("--unlabelled", is_flag=True, help="Rebuild the vocabulary and word vectors instead.")
@click.option("--jobs", default=2, help="Processes, each of which needs about 5 GB.")
def command(unlabelled: bool, jobs: int) -> None:
    """Train the shipped model, and one without each fold and each source."""
    if unlabelled:
        with open_store(imported("weps3-results")) as store:
            habits = learn_vocabulary(load_case(store, name) for name in case_names(store))
        np.savez_compressed(vocabulary.PATH, **asdict(habits))
        np.savez_compressed(topics.PATH, **asdict(learn_word_vectors()))
        return
    read = forked_map(read_source, SOURCES, jobs=jobs)
    examples = with_shapes([example for source in read for example in source], WEIGHTS)
    models = train(examples, partial(forked_map, jobs=jobs))
    model.save_model(models[None], model.PATH)
    for part, each in models.items():
        if part is not None:
            path_without(part).parent.mkdir(parents=True, exist_ok=True)
            model.save_model(each, path_without(part))
    say(f"{model.PATH}: {len(examples):,} cases, {model.PATH.stat().st_size:,} bytes")


if __name__ == "__main__":
    main(command)
