"""The WePS format for gold and answers: a folder of XML files, each one name's clusters of ranks."""

import hashlib
import re
import unicodedata
from collections.abc import Iterable
from pathlib import Path
from urllib.parse import quote, unquote

from lxml import etree

from namesakes.errors import BadInputError
from namesakes.files import replacing

RankClusters = tuple[frozenset[int], ...]

_GOLD_FOLDERS = ("truth_files", "gold_standard")
_SUFFIX = re.compile(r"(?:\.clust)?\.xml$", re.IGNORECASE)
_DEVICE = re.compile(r"(?:con|prn|aux|nul|com\d|lpt\d)(?:\.|$)", re.IGNORECASE)
_NOT_XML = re.compile("[\x00-\x1f\ud800-\udfff\ufffe\uffff]")
# File systems allow 255 bytes, and Windows little more than that for a whole path.
_LONGEST_STEM = 160


def name_key(name: str) -> str:
    """What a name is matched by: letter case, underscores and spacing make no difference."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().replace("_", " ").split())


def file_stem(name: str) -> str:
    """A name as one safe part of a path: `Jane Hunter` is `Jane_Hunter`.

    Names with different keys have different stems, even where file names ignore letter case.
    """
    stem = "".join(map(_in_file_name, name))
    if stem.startswith(".") or _DEVICE.match(stem):
        stem = f"%{ord(stem[0]):02X}{stem[1:]}"
    if len(stem.encode()) > _LONGEST_STEM:
        digest = hashlib.sha256(stem.encode()).hexdigest()[:16]
        stem = f"{stem.encode()[: _LONGEST_STEM - 17].decode(errors='ignore')}~{digest}"
    return stem


def answer_path(folder: Path, name: str) -> Path:
    """Where a name's answer is kept."""
    return folder / f"{file_stem(name)}.clust.xml"


def write_answer(folder: Path, name: str, clusters: Iterable[Iterable[int]]) -> Path:
    """Write a name's clusters of ranks, which may overlap."""
    root = etree.Element("clustering", name=_NOT_XML.sub(" ", name))
    for number, cluster in enumerate(clusters):
        entity = etree.SubElement(root, "entity", id=str(number))
        for rank in sorted(cluster):
            etree.SubElement(entity, "doc", rank=str(rank))
    path = answer_path(folder, name)
    with replacing(path) as scratch:
        scratch.write_bytes(
            etree.tostring(root, encoding="UTF-8", xml_declaration=True, pretty_print=True)
        )
    return path


def read_gold(folder: str | Path) -> dict[str, RankClusters]:
    """The people of each name, by `name_key`. A name with no labelled result is left out."""
    files = find_clusterings(folder)
    return {name_key(name): gold for name, path in files.items() if (gold := read_clusters(path))}


def find_clusterings(folder: str | Path) -> dict[str, Path]:
    """The file of each name in a folder of gold or answers, or in the gold of a whole corpus."""
    folder = Path(folder)
    try:
        folder = next((folder / name for name in _GOLD_FOLDERS if (folder / name).is_dir()), folder)
        paths = sorted(folder.iterdir())
    except OSError as error:
        raise BadInputError(f"cannot read the folder {folder}: {error.strerror}") from error
    files: dict[str, Path] = {}
    seen: dict[str, Path] = {}
    for path in paths:
        if _SUFFIX.search(path.name) and not path.name.startswith("."):
            name = _name_of(path)
            if (other := seen.setdefault(name_key(name), path)) != path:
                raise BadInputError(f"{other} and {path.name} are both for {name}: remove one")
            files[name] = path
    if not files:
        raise BadInputError(f"{folder} holds no NAME.clust.xml or NAME.xml: check the folder")
    return files


def read_clusters(path: Path) -> RankClusters:
    """The ranks in each `<entity>` of a file. Those under `<discarded>` are in no cluster."""
    return tuple(
        cluster
        for entity in _parse(path).iter("{*}entity")
        if (cluster := frozenset(_rank(path, doc) for doc in entity.iter("{*}doc")))
    )


def _in_file_name(character: str) -> str:
    if character == " ":
        return "_"
    if unicodedata.category(character)[0] in "LMN" or character in "-.,'’":
        return character
    return {"_": "%5F", "~": "%7E"}.get(character) or quote(character, "", errors="surrogatepass")


def _name_of(path: Path) -> str:
    stem = _SUFFIX.sub("", path.name)
    # A shortened stem has lost part of its name.
    if "~" in stem and file_stem(name := _parse(path).get("name", "")) == stem:
        return name
    return unicodedata.normalize("NFC", unquote(stem.replace("_", " ")))


def _parse(path: Path) -> etree._Element:
    try:
        root = etree.fromstring(path.read_bytes(), etree.XMLParser(resolve_entities=False))
    except OSError as error:
        raise BadInputError(f"cannot read {path}: {error.strerror}") from error
    except etree.XMLSyntaxError as error:
        raise BadInputError(f"{path} is not well-formed XML: {error.msg}") from error
    if (tag := etree.QName(root).localname) != "clustering":
        raise BadInputError(
            f"{path} holds <{tag}>, not <clustering>: give a folder of WePS gold or answers"
        )
    return root


def _rank(path: Path, doc: etree._Element) -> int:
    rank = doc.get("rank", "")
    try:
        return int(rank)
    except ValueError:
        raise BadInputError(
            f"{path}, line {doc.sourceline}: a <doc> needs a whole number as its rank, not {rank!r}"
        ) from None
