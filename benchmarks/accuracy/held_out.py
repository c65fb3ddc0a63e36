"""The models that were trained beside the shipped one, each with a fold or a source left out."""

from collections.abc import Iterator, Sequence
from functools import cache
from hashlib import sha256
from pathlib import Path

from benchmarks.accuracy.corpora import WEPS, standard_cases
from benchmarks.accuracy.mentions import Labelled
from benchmarks.data import WORKING_FOLDER, MissingDataError
from clusterer.methods.comparison import Comparison
from clusterer.methods.learned import model
from clusterer.methods.table import Parameters, compare


def path_without(part: int | str) -> Path:
    """Where such a model is kept. The name of the folder ties it to the shipped model."""
    shipped = sha256(model.PATH.read_bytes()).hexdigest()[:12]
    return WORKING_FOLDER / "held-out" / shipped / f"without-{part}.npz"


@cache
def without(part: int | str) -> Parameters:
    """The parameters that run `learned` with a model that never saw this fold or source."""
    if not path_without(part).exists():
        raise MissingDataError("run `python -m benchmarks.accuracy.rebuild` for held-out models")
    return Parameters(model=path_without(part).read_bytes())


def held_out_comparisons(
    sources: Sequence[str] = WEPS,
) -> Iterator[tuple[str, Labelled, Comparison]]:
    """Each standard case with its source, compared by a model that has not seen its people."""
    for source in sources:
        for labelled, fold in standard_cases(source):
            yield source, labelled, compare(labelled.case, "learned", without(fold))
