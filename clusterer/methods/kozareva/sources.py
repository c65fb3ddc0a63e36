"""Getting what the lexicon is made from: NLTK's data, and the labels of WordNet Domains."""

import hashlib
import io
import re
from collections import defaultdict
from contextlib import suppress
from http.client import HTTPException
from pathlib import Path
from urllib.request import urlopen

import nltk
from nltk.downloader import Downloader

from clusterer.methods.kozareva.wordnet import synset_key
from namesakes.decoding import decode
from namesakes.errors import BadInputError, NamesakesError
from namesakes.files import replacing

LABELS_FILE = "wordnet-domains-3.2-wordnet-3.0.txt"
LABELS_URL = (
    "https://raw.githubusercontent.com/morungos/lifted-wordnet-domains/"
    f"04c9f89788cbeb5880a42137d7ae61ec8c369793/{LABELS_FILE}"
)
LABELS_SHA256 = "8703fd27032975a09c1d0c446243459279788bc32106179bd340649f148ee300"

_LARGEST_FILE = 50_000_000
_NLTK_PACKAGES = {"wordnet": "corpora", "averaged_perceptron_tagger_eng": "taggers"}
_LINE = re.compile(r"(\d{0,8})-([nvasr])\s+\S+#\S+\s+(\S.*)")


def download_labels(folder: Path) -> Path:
    """The pinned file of labels, which is fetched unless the folder has it already."""
    path = folder / LABELS_FILE
    if path.is_file() and _is_pinned(path.read_bytes()):
        return path
    remedy = "get the file another way and give it with --domains FILE"
    try:
        with urlopen(LABELS_URL, timeout=60) as response:
            data = response.read(_LARGEST_FILE)
    except (OSError, HTTPException) as error:
        raise NamesakesError(f"cannot download {LABELS_URL} ({error}): {remedy}") from error
    if not _is_pinned(data):
        raise NamesakesError(f"what came from {LABELS_URL} has the wrong checksum: {remedy}")
    with replacing(path) as scratch:
        scratch.write_bytes(data)
    return path


def read_labels(path: Path) -> dict[str, set[str]]:
    """The domains of each synset, from lines of `offset-pos lemma#pos#sense domain...`."""
    try:
        if path.stat().st_size > _LARGEST_FILE:
            raise BadInputError(f"{path} is over {_LARGEST_FILE:,} bytes: give {LABELS_FILE}")
        lines = decode(path.read_bytes()).splitlines()
    except OSError as error:
        raise BadInputError(f"cannot read {path}: {error.strerror}") from error
    labels = defaultdict[str, set[str]](set)
    for number, line in enumerate(map(str.strip, lines), 1):
        if found := _LINE.fullmatch(line.lower()):
            # `factotum` means no domain, and a sense that WordNet 3.0 dropped has no offset.
            if found[1] and (domains := set(found[3].split()) - {"factotum"}):
                labels[synset_key(int(found[1]), found[2])] |= domains
        elif line and not line.startswith("#"):
            raise BadInputError(
                f"{path}, line {number}: expected `offset-pos lemma#pos#sense domain...`, "
                f"as in {LABELS_FILE}"
            )
    if not labels:
        raise BadInputError(f"{path} gives no synset a domain: give {LABELS_FILE}")
    return labels


def provide_nltk_data(folder: Path) -> None:
    """Download what NLTK cannot find. It checks each package against the checksum in its index."""
    target = str(folder / "nltk_data")
    if target not in nltk.data.path:
        nltk.data.path.append(target)
    for package, kind in _NLTK_PACKAGES.items():
        if _installed(package, kind):
            continue
        try:
            Downloader().download(
                package, target, quiet=True, raise_on_error=True, print_error_to=io.StringIO()
            )
        except (OSError, ValueError) as error:
            raise NamesakesError(
                f"cannot download NLTK's {package} ({error}): "
                f"set NLTK_DATA to a folder that has {kind}/{package}"
            ) from error


def _installed(package: str, kind: str) -> bool:
    for resource in (f"{kind}/{package}/", f"{kind}/{package}.zip"):
        with suppress(LookupError):
            return bool(nltk.data.find(resource))
    return False


def _is_pinned(data: bytes) -> bool:
    return hashlib.sha256(data).hexdigest() == LABELS_SHA256
