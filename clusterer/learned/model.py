"""What is learned, and its file: a zip of NumPy arrays of numbers, with nothing pickled."""

from dataclasses import dataclass, fields, is_dataclass
from functools import lru_cache
from importlib.resources import files
from io import BytesIO
from pathlib import Path
from typing import Any
from zipfile import BadZipFile

import numpy as np

from clusterer.learned.network import Network
from clusterer.learned.vocabulary import Vocabulary
from namesakes.errors import BadInputError
from namesakes.files import replacing

#: Raise it whenever the networks' inputs change in number or meaning.
FORMAT = 1


@dataclass(frozen=True, slots=True)
class Model:
    """The parts, in the order in which they are used."""

    vocabulary: Vocabulary
    #: From a term in a result to its weights.
    terms: Network
    #: From what a pair shares to log odds, and from the whole case's to better ones.
    pairs: Network
    context: Network
    #: Clusters are joined while the mean probability between them is at least this.
    threshold: float
    #: From a result's place among the clusters to the log odds that it is right.
    placing: Network


def save_model(model: Model, path: Path) -> None:
    """Write the file."""
    arrays: dict[str, Any] = {"format": FORMAT}
    for field in fields(model):
        part = getattr(model, field.name)
        if is_dataclass(part):
            arrays |= {f"{field.name}.{f.name}": getattr(part, f.name) for f in fields(part)}
        else:
            arrays[field.name] = part
    with replacing(path) as scratch, scratch.open("wb") as file:
        np.savez_compressed(file, allow_pickle=False, **arrays)


@lru_cache(maxsize=2)
def load_model(content: bytes | None = None) -> Model:
    """The model in a file's content, or else the one that is shipped."""
    if content is None:
        content = files(__package__).joinpath("model.npz").read_bytes()
    try:
        arrays = np.lib.npyio.NpzFile(BytesIO(content))
        if arrays["format"] != FORMAT:
            raise BadInputError("the model is from another version of Namesakes: train it again")

        def part(name: str, kind: Any) -> Any:
            if is_dataclass(kind) and isinstance(kind, type):
                return kind(*(arrays[f"{name}.{field.name}"] for field in fields(kind)))
            return kind(arrays[name])

        return Model(*(part(field.name, field.type) for field in fields(Model)))
    except (BadZipFile, KeyError, ValueError) as error:
        raise BadInputError(
            "the model file is damaged or is no model: `python -m clusterer train` makes one"
        ) from error
