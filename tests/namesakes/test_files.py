import pytest

from namesakes.files import replacing


def write(path, text, then=lambda: None):
    with replacing(path) as scratch:
        scratch.write_text(text)
        then()


def test_a_failed_write_leaves_the_old_file_and_nothing_else(tmp_path):
    path = tmp_path / "report" / "people.csv"
    write(path, "old")
    with pytest.raises(ZeroDivisionError):
        write(path, "new", then=lambda: 1 / 0)
    assert [(file.name, file.read_text()) for file in path.parent.iterdir()] == [
        ("people.csv", "old")
    ]
