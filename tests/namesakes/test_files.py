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


def test_a_new_file_is_private_and_a_replaced_one_keeps_its_mode(tmp_path):
    path = tmp_path / "new" / "folder" / "file"
    with replacing(path):
        pass
    assert [one.stat().st_mode & 0o777 for one in (path, *path.parents[:2])] == [
        0o600,
        0o700,
        0o700,
    ]
    path.chmod(0o640)
    with replacing(path):
        pass
    assert path.stat().st_mode & 0o777 == 0o640
