"""`python -m benchmarks.accuracy.rebuild`: the shipped vocabulary and model, from the corpora."""

import numpy as np

from benchmarks.accuracy.corpora import shared_examples
from benchmarks.data import imported
from clusterer.methods.learned import model, vocabulary
from clusterer.methods.learned.training.fitting import fit
from clusterer.methods.learned.training.unlabelled import learn_vocabulary
from crawler.store.cases import case_names, load_case
from crawler.store.database import open_store
from namesakes.files import replacing


def main() -> None:
    with open_store(imported("weps3-results")) as store:
        learned = learn_vocabulary(load_case(store, name) for name in case_names(store))
    with replacing(vocabulary.PATH) as scratch:
        np.savez_compressed(scratch, keys=learned.keys, habits=learned.habits)
    model.save_model(fit(shared_examples()), model.PATH)
    for path in (vocabulary.PATH, model.PATH):
        print(f"{path}: {path.stat().st_size:,} bytes")


if __name__ == "__main__":
    main()
