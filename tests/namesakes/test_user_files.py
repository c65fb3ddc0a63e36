import zipfile
from contextlib import suppress

import pytest

from namesakes.errors import BadInputError
from namesakes.user_files import read_text

NAMES = [
    *[("cp1250", name) for name in ("Łukasz Wiśniewski", "Jiří Dvořák", "Grzegorz Dąbrowski")],
    *[("cp1251", name) for name in ("Олег Варламов", "Ян Ли")],
    *[("cp1252", name) for name in ("José Núñez", "Anaïs", "£5", "Œuvre")],
]


@pytest.fixture
def saved(tmp_path):
    def saved(text, encoding):
        (tmp_path / "names.csv").write_bytes(text.encode(encoding))
        return tmp_path / "names.csv"

    return saved


@pytest.mark.parametrize(("encoding", "name"), NAMES)
def test_a_named_encoding_is_used_without_a_word(saved, capsys, encoding, name):
    assert read_text(saved(f"name\r\n{name}", encoding), encoding) == f"name\n{name}"
    assert not capsys.readouterr().err


@pytest.mark.parametrize(
    ("encoding", "name"),
    [
        *[("cp1250", name) for name in ("Łukasz Wiśniewski", "Jiří Dvořák")],
        ("cp1251", "Олег Варламов"),
        *[("cp1252", name) for name in ("José Núñez", "Søren Kjær", "Jürgen Müller, £5")],
    ],
)
def test_a_file_whose_words_show_its_encoding_needs_no_option(saved, capsys, encoding, name):
    assert read_text(saved(f"name\n{name}", encoding)) == f"name\n{name}"
    assert f"read as windows-{encoding[2:]}: if that is wrong" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("encoding", "name", "message"),
    [
        ("cp1250", "Anna Kamińska", 'windows-1250 if "Kamińska"'),
        ("cp1250", "Ľubomír Kováč", 'windows-1250 if "Ľubomír"'),
        ("cp1250", "Jeremi Pęksa", 'windows-1250 if "Pęksa"'),
        ("cp1252", "Grete Bøe", 'windows-1252 if "Bøe"'),
        ("cp1252", "Anaïs", 'windows-1252 if "Anaïs"'),
        ("cp1252", "£5", 'windows-1252 if "£5"'),
    ],
)
def test_a_doubtful_encoding_is_refused_with_both_readings(saved, encoding, name, message):
    with pytest.raises(BadInputError, match=f"--encoding {message}"):
        read_text(saved(f"url,title\nhttp://a.test/,{name}", encoding))


@pytest.mark.parametrize(("encoding", "name"), NAMES)
@pytest.mark.parametrize("text", ["{}", "name\n{}", "http://a.test/,{0},{0} - a profile"])
def test_no_name_is_misread(saved, encoding, name, text):
    with suppress(BadInputError):
        assert read_text(saved(text.format(name), encoding)) == text.format(name)


def test_an_encoding_that_the_file_declares_is_no_guess(saved, capsys):
    assert read_text(saved('<meta charset="windows-1250">Ł', "cp1250")).endswith("Ł")
    assert not capsys.readouterr().err


def test_an_unknown_encoding_is_refused(saved):
    with pytest.raises(BadInputError, match='"polish" is not known'):
        read_text(saved("name", "ascii"), "polish")


@pytest.mark.parametrize(
    ("member", "content", "message"),
    [
        ("word/document.xml", "<document/>", "is not a workbook"),
        ("xl/worksheets/sheet1.xml", '<dimension ref="A1:XFD1048576"/>', "reaches cell XFD1048576"),
    ],
)
def test_an_archive_that_cannot_be_read_is_refused(tmp_path, member, content, message):
    with zipfile.ZipFile(tmp_path / "a.xlsx", "w") as archive:
        archive.writestr(member, content)
    with pytest.raises(BadInputError, match=message):
        read_text(tmp_path / "a.xlsx")
