"""The WePS format for gold and answers: one XML file a name, with its clusters of ranks."""

import hashlib
import html
import re
import unicodedata
from collections.abc import Iterable
from pathlib import Path
from urllib.parse import quote, unquote

from lxml import etree

from namesakes.decoding import decode
from namesakes.errors import BadInputError
from namesakes.files import replacing
from namesakes.naming import name_key
from namesakes.weps_markup import WepsTag, weps_tags

RankClusters = tuple[frozenset[int], ...]

# Where each edition keeps its gold. WePS-1's test set has one folder for each annotation.
_GOLD_FOLDERS = ("truth_files", "gold_standard", "official_annotation")
_SUFFIX = re.compile(r"(?:\.clust)?\.xml$", re.IGNORECASE)
_DEVICE = re.compile(r"(?:con|prn|aux|nul|(?:com|lpt)[\d¹²³])(?:\.|$)", re.IGNORECASE)
_NOT_XML = re.compile("[\x00-\x1f\ud800-\udfff\ufffe\uffff]")
# File systems allow 255 bytes, and Windows little more than that for a whole path.
_LONGEST_STEM = 160


def file_stem(name: str) -> str:
    """A name as a safe file name, less its suffix: `Jane Hunter` is `Jane_Hunter`.

    Two cases never share a stem, even where file names ignore letter case.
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


def write_answer(
    folder: Path, name: str, clusters: Iterable[Iterable[int]], *, comment: str = ""
) -> Path:
    """Write `answer_xml` to the name's file."""
    path = answer_path(folder, name)
    with replacing(path) as scratch:
        scratch.write_bytes(answer_xml(name, clusters, comment=comment))
    return path


def answer_xml(name: str, clusters: Iterable[Iterable[int]], *, comment: str = "") -> bytes:
    """A name's clusters of ranks, which may overlap, with any comment before them."""
    root = etree.Element("clustering", name=_NOT_XML.sub(" ", name))
    if comment:
        root.addprevious(etree.Comment(comment))
    for number, cluster in enumerate(clusters):
        entity = etree.SubElement(root, "entity", id=str(number))
        for rank in sorted(cluster):
            etree.SubElement(entity, "doc", rank=str(rank))
    tree = root.getroottree()
    return etree.tostring(tree, encoding="UTF-8", xml_declaration=True, pretty_print=True)


def read_gold(folder: str | Path) -> dict[str, RankClusters]:
    """The people of each name, by `name_key`. A name with no labelled result is left out."""
    files = find_clusterings(folder)
    return {name_key(name): gold for name, path in files.items() if (gold := read_clusters(path))}


def find_clusterings(folder: str | Path) -> dict[str, Path]:
    """The file of each name in a folder of gold or answers, or in the gold of a whole corpus."""
    folder = Path(folder)
    try:
        for inner in _GOLD_FOLDERS:
            folder = next((p for p in folder.iterdir() if p.name.lower() == inner), folder)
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
    return tuple(map(frozenset, filter(None, _read_clustering(path)[1])))


def _in_file_name(character: str) -> str:
    if character in " _":
        return "_"
    # Some file systems take ß for ss, which `name_key` does not.
    distinct = character.casefold() == name_key(character)
    if (distinct and unicodedata.category(character)[0] in "LMN") or character in "-.,'’":
        return character
    return "%7E" if character == "~" else quote(character, "", errors="surrogatepass")


def _name_of(path: Path) -> str:
    stem = unicodedata.normalize("NFC", _SUFFIX.sub("", path.name))
    # A shortened stem has lost part of its name.
    if "~" in stem and (name := _read_clustering(path)[0]):
        return name
    return unquote(stem.replace("_", " "))


def _read_clustering(path: Path) -> tuple[str, list[set[int]]]:
    """The name and the entities in a file. What could lose or misplace a result is refused."""
    try:
        tags = list(weps_tags(decode(path.read_bytes())))
    except OSError as error:
        raise BadInputError(f"cannot read {path}: {error.strerror}") from error

    def fault(tag: WepsTag, cause: str) -> BadInputError:
        return BadInputError(f"{path}, line {tag.line}: {cause}")

    if tags and (root := tags[0]).name != "clustering":
        raise fault(root, f"<{root.name}> is not <clustering>: give a folder of gold or answers")
    if not any(tag.name == "/clustering" for tag in tags):
        raise BadInputError(f"{path} has no </clustering>: it is cut short, or is not WePS XML")
    entities: list[set[int]] = []
    cluster: set[int] | None = None
    for tag in tags[1:]:
        match tag.name:
            case "clustering":
                raise fault(tag, "a second <clustering>: keep each in a file of its own")
            case "entity":
                entities.append(cluster := set())
            case "discarded":
                cluster = set()
            case "/entity" | "/discarded":
                cluster = None
            case "doc":
                rank = tag.attributes.get("rank", "").strip()
                if not re.fullmatch(r"\d{1,18}", rank):
                    raise fault(tag, f"a <doc> needs a whole number as its rank, not {rank[:40]!r}")
                if cluster is None:
                    raise fault(tag, "a <doc> belongs in an <entity> or in <discarded>")
                cluster.add(int(rank))
    return html.unescape(tags[0].attributes.get("name", "")), entities
