"""The lexicon: all that is needed to turn words into domains, in one file."""

import json
import zlib
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path
from typing import Any
from zipfile import BadZipFile

import numpy as np
from nltk.tag import PerceptronTagger
from scipy import sparse

from clusterer.methods.kozareva.location import BUILD_IT, lexicon_path, lexicon_stamp
from clusterer.methods.kozareva.pagerank import top_domains
from namesakes.errors import BadInputError
from namesakes.files import replacing

_MATRICES = ("senses", "labels", "graph", "ranked")
_PARTS = ("data", "indices", "indptr", "shape")


@dataclass(frozen=True, slots=True)
class Lexicon:
    """WordNet, its domains, and the paper's ranking of them."""

    domains: list[str]
    #: The lemma of each inflected or plain word, such as `banks#n`.
    forms: dict[str, int]
    #: Lemmas by synsets.
    senses: sparse.csr_array
    #: Synsets by domains, as WordNet Domains has them.
    labels: sparse.csr_array
    #: The gloss graph, kept so that domains can be ranked with another damping.
    graph: sparse.csr_array
    #: Synsets by domains: the PageRank of each synset in its top domain.
    ranked: sparse.csr_array
    damping: float
    tagger: PerceptronTagger
    #: The notices of the works that it is derived from.
    credit: str


def save_lexicon(lexicon: Lexicon, path: Path) -> None:
    """Write the file, all or nothing."""
    plain = {key: getattr(lexicon, key) for key in ("domains", "forms", "damping", "credit")}
    plain["tagger"] = lexicon.tagger.encode_json_obj()
    arrays: dict[str, Any] = {
        f"{matrix}.{part}": getattr(getattr(lexicon, matrix), part)
        for matrix in _MATRICES
        for part in _PARTS
    }
    text = np.frombuffer(json.dumps(plain).encode(), np.uint8)
    with replacing(path) as scratch:
        np.savez_compressed(scratch, json=text, **arrays)


def load_lexicon(damping: float) -> Lexicon:
    """The user's lexicon, read once in a process. Another damping costs a few seconds, once."""
    return _load(lexicon_path(), lexicon_stamp(), damping)


@lru_cache(maxsize=1)
def _load(path: Path, _stamp: str, damping: float) -> Lexicon:
    try:
        with path.open("rb") as stream, np.load(stream) as file:
            fields = json.loads(file["json"].tobytes())
            fields["tagger"] = PerceptronTagger.decode_json_obj(fields["tagger"])
            for matrix in _MATRICES:
                data, indices, starts, shape = (file[f"{matrix}.{part}"] for part in _PARTS)
                fields[matrix] = sparse.csr_array((data, indices, starts), shape=shape)
    except (ValueError, KeyError, EOFError, BadZipFile, zlib.error) as error:
        raise BadInputError(f"the lexicon {path} is damaged: {BUILD_IT}") from error
    lexicon = Lexicon(**fields)
    if damping == lexicon.damping:
        return lexicon
    ranked = top_domains(lexicon.graph, lexicon.labels, damping)
    return replace(lexicon, ranked=ranked, damping=damping)
