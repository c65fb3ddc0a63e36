"""What is learned, and its file: a zip of NumPy arrays, with nothing pickled."""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from io import BytesIO
from pathlib import Path
from typing import Any
from zipfile import BadZipFile

import numpy as np

from clusterer.methods.learned.network import Network
from namesakes.errors import BadInputError
from namesakes.files import replacing

#: Raise it whenever a feature, the vocabulary or the word vectors change.
FORMAT = 2
PATH = Path(__file__).with_name("model.npz")
_RETRAIN = "`python -m clusterer train --gold DIR --out FILE`"


@dataclass(frozen=True, slots=True)
class PairModel:
    """The networks that give the probability that two results are about one person."""

    #: From a term in a result to its weights.
    terms: Network
    #: The first reads a pair alone. Each later one also reads the whole case, as the last left it.
    passes: tuple[Network, ...]


@dataclass(frozen=True, slots=True)
class Model:
    """All that `learned` learns."""

    pairs: PairModel
    #: From a result's place among the people to the log odds that the place is right.
    placing: Network


def save_model(model: Model, path: Path) -> None:
    """Write the file."""
    save_networks(path, (model.placing, model.pairs.terms, *model.pairs.passes))


@lru_cache(maxsize=2)
def load_model(content: bytes | None = None) -> Model:
    """The model in a file's content, or else the one that is shipped."""
    try:
        placing, terms, *passes = load_networks(PATH.read_bytes() if content is None else content)
    except (BadZipFile, KeyError, ValueError, EOFError, zlib.error) as error:
        raise BadInputError(
            f"the model file is damaged or is no model: {_RETRAIN} makes one"
        ) from error
    return Model(PairModel(terms, tuple(passes)), placing)


def save_networks(path: Path, networks: Sequence[Network]) -> None:
    """Write any networks to one file."""
    arrays: dict[str, Any] = {"format": FORMAT, "layers": [len(n.weights) for n in networks]}
    for at, network in enumerate(networks):
        arrays |= {f"{at}.features": network.features, f"{at}.bounds": network.bounds}
        arrays |= {f"{at}.weights.{n}": layer for n, layer in enumerate(network.weights)}
        arrays |= {f"{at}.biases.{n}": layer for n, layer in enumerate(network.biases)}
    with replacing(path) as scratch, scratch.open("wb") as file:
        np.savez_compressed(file, allow_pickle=False, **arrays)


def load_networks(content: bytes) -> list[Network]:
    """The networks in a file's content, in order."""
    arrays = np.lib.npyio.NpzFile(BytesIO(content))
    if arrays["format"] != FORMAT:
        raise BadInputError(
            f"the model is from another version of Namesakes: rebuild it with {_RETRAIN}"
        )
    return [
        Network(
            tuple(arrays[f"{at}.features"].tolist()),
            arrays[f"{at}.bounds"],
            tuple(arrays[f"{at}.weights.{n}"] for n in range(layers)),
            tuple(arrays[f"{at}.biases.{n}"] for n in range(layers)),
        )
        for at, layers in enumerate(arrays["layers"])
    ]
