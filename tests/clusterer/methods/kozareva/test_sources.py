import hashlib
import threading
import zipfile
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

import nltk
import pytest
from nltk.downloader import Downloader

from clusterer.methods.kozareva import sources
from clusterer.methods.kozareva.sources import download_labels, provide_nltk_data, read_labels
from namesakes.errors import BadInputError, NamesakesError

LABELS = """00000010-n bank#n#1 geography geology
00000020-s steep#s#1 geography
00000030-n thing#n#1 factotum
-n dropped#n#2 sport
"""


@pytest.fixture
def served(tmp_path, monkeypatch):
    """The file that a local server has at the pinned address."""
    (tmp_path / "labels.txt").write_bytes(LABELS.encode())
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path)
    with HTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        url = f"http://127.0.0.1:{server.server_port}/labels.txt"
        monkeypatch.setattr(sources, "LABELS_URL", url)
        monkeypatch.setattr(sources, "LABELS_SHA256", hashlib.sha256(LABELS.encode()).hexdigest())
        yield tmp_path / "labels.txt"
        server.shutdown()


@pytest.fixture
def nltk_mirror(tmp_path, monkeypatch):
    """A folder in place of NLTK's server, as its downloader refuses loopback."""
    mirror, packages = tmp_path / "mirror", []
    mirror.mkdir()
    for name, kind in {"wordnet": "corpora", "averaged_perceptron_tagger_eng": "taggers"}.items():
        path = mirror / f"{name}.zip"
        with zipfile.ZipFile(path, "w") as archive:
            archive.writestr(f"{name}/README", "data")
        packages.append(
            f'<package id="{name}" url="{path.as_uri()}" subdir="{kind}" '
            f'size="{path.stat().st_size}" unzipped_size="4" unzip="{int(kind == "taggers")}" '
            f'sha256_checksum="{hashlib.sha256(path.read_bytes()).hexdigest()}"/>'
        )
    index = mirror / "index.xml"
    index.write_text(f"<nltk_data><packages>{''.join(packages)}</packages></nltk_data>")
    monkeypatch.setattr(Downloader, "DEFAULT_URL", index.as_uri())
    monkeypatch.setattr(nltk.data, "path", [str(mirror)])
    return mirror


def test_the_labels_are_downloaded_once_and_again_if_the_copy_is_damaged(served, tmp_path):
    download_labels(tmp_path / "cache").write_text("damaged")
    assert download_labels(tmp_path / "cache").read_text() == LABELS
    served.unlink()
    assert download_labels(tmp_path / "cache").read_text() == LABELS


@pytest.mark.parametrize(("content", "cause"), [("changed", "wrong checksum"), (None, "404")])
def test_a_bad_download_leaves_nothing_and_says_what_to_do(served, tmp_path, content, cause):
    served.unlink()
    if content:
        served.write_text(content)
    with pytest.raises(NamesakesError, match=f"{cause}.*--domains FILE"):
        download_labels(tmp_path / "cache")
    assert not (tmp_path / "cache").exists()


def test_the_pinned_checksum_is_that_of_the_published_file(corpus):
    published = corpus(sources.LABELS_FILE).read_bytes()
    assert hashlib.sha256(published).hexdigest() == sources.LABELS_SHA256


def test_nltk_data_is_downloaded_once(nltk_mirror, tmp_path):
    provide_nltk_data(tmp_path / "cache")
    (nltk_mirror / "index.xml").unlink()
    provide_nltk_data(tmp_path / "cache")
    assert (tmp_path / "cache/nltk_data/corpora/wordnet.zip").is_file()


def test_nltk_data_that_was_changed_is_refused(nltk_mirror, tmp_path):
    archive = nltk_mirror / "wordnet.zip"
    archive.write_bytes(archive.read_bytes().replace(b"data", b"DATA"))
    with pytest.raises(NamesakesError, match=r"cannot download NLTK's wordnet.*NLTK_DATA"):
        provide_nltk_data(tmp_path / "cache")


@pytest.mark.parametrize(
    "data",
    [
        LABELS.encode(),
        LABELS.replace(" ", "\t").replace("\n", " \r\n\r\n").encode("utf-16"),
        f"# WordNet Domains\n{LABELS.upper()}".encode("utf-8-sig"),
    ],
)
def test_labels_read_the_same_however_they_were_saved(tmp_path, data):
    (tmp_path / "labels").write_bytes(data)
    expected = {"00000010-n": {"geography", "geology"}, "00000020-a": {"geography"}}
    assert read_labels(tmp_path / "labels") == expected


@pytest.mark.parametrize(
    ("text", "cause"), [("", "no synset"), (f"{LABELS}00000040-n\tmusic art", "line 5: expected")]
)
def test_another_kind_of_file_is_refused(tmp_path, text, cause):
    (tmp_path / "labels").write_text(text)
    with pytest.raises(BadInputError, match=cause):
        read_labels(tmp_path / "labels")
