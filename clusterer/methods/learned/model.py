"""What is learned, and its file: a zip of NumPy arrays of numbers, with nothing pickled."""

import zlib
from dataclasses import dataclass, fields
from functools import lru_cache
from io import BytesIO
from pathlib import Path
from typing import Any
from zipfile import BadZipFile

import numpy as np

from clusterer.methods.learned.network import Network
from namesakes.errors import BadInputError
from namesakes.files import replacing

#: Raise it whenever the networks' inputs, or the vocabulary, change.
FORMAT = 1
PATH = Path(__file__).with_name("model.npz")


@dataclass(frozen=True, slots=True)
class Model:
    """The parts, in the order in which they are used."""

    #: From a term in a result to its weights.
    terms: Network
    #: From what a pair shares to log odds, and from the whole case's to better ones.
    pairs: Network
    context: Network
    #: From a result's place among the clusters to the log odds that it is right.
    placing: Network


def save_model(model: Model, path: Path) -> None:
    """Write the file."""
    arrays: dict[str, Any] = {"format": FORMAT}
    for field in fields(model):
        part = getattr(model, field.name)
        arrays |= {f"{field.name}.{f.name}": getattr(part, f.name) for f in fields(part)}
    with replacing(path) as scratch, scratch.open("wb") as file:
        np.savez_compressed(file, allow_pickle=False, **arrays)


@lru_cache(maxsize=2)
def load_model(content: bytes | None = None) -> Model:
    """The model in a file's content, or else the one that is shipped."""
    if content is None:
        content = PATH.read_bytes()
    try:
        arrays = np.lib.npyio.NpzFile(BytesIO(content))
        if arrays["format"] != FORMAT:
            raise BadInputError("the model is from another version of Namesakes: train it again")
        parts = (
            Network(*(arrays[f"{part.name}.{field.name}"] for field in fields(Network)))
            for part in fields(Model)
        )
        return Model(*parts)
    except (BadZipFile, KeyError, ValueError, EOFError, zlib.error) as error:
        raise BadInputError(
            "the model file is damaged or is no model: `python -m clusterer train` makes one"
        ) from error
