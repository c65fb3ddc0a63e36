import re
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st
from lxml import etree

from clusterer.evaluation.weps import (
    answer_path,
    file_stem,
    find_clusterings,
    read_clusters,
    read_gold,
    write_answer,
)
from namesakes.errors import BadInputError
from namesakes.naming import name_key

CLEAN = """<?xml version="1.0" encoding="UTF-8"?>
<clustering name="José Núñez">
<entity id="0"><doc rank="0"/><doc rank="2"/></entity>
<entity id="1"><doc rank="2"/><doc rank="7"/></entity>
<discarded><doc rank="3"/></discarded>
</clustering>
"""
PEOPLE = ({0, 2}, {2, 7})
AWKWARD = ["../../etc", "AC/DC", "a\\b:c*?", "NUL", "con.x", ".x", "100%25", "~", "王伟" * 100]


def read(tmp_path, data):
    path = tmp_path / "A.clust.xml"
    path.write_bytes(data if isinstance(data, bytes) else data.encode())
    return read_clusters(path)


@pytest.mark.parametrize(
    "data",
    [
        CLEAN,
        CLEAN.encode("latin-1"),
        CLEAN.encode("utf-16"),
        CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
        "\n\n" + CLEAN,
        CLEAN.upper(),
        CLEAN.replace('id="0"', 'id="0" notes="Smith & Sons <Ltd>"'),
        CLEAN.replace('"7"', '" 007 "').replace('"0"/', "0 /"),
        CLEAN.replace("</entity>", ""),
        CLEAN.replace("/>", ">"),
        CLEAN.replace("<discarded>", '<entity id="2"/><!-- <doc rank="9"/> --><discarded>'),
        re.sub(r"(<entity.*?>)(.*)(</entity>)", r"\1<documents>\2</documents>\3", CLEAN),
    ],
)
def test_a_file_as_people_save_it_reads_like_a_clean_one(tmp_path, data):
    assert read(tmp_path, data) == PEOPLE


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ("", "cut short"),
        (CLEAN[:130], "cut short"),
        (CLEAN + CLEAN, "line 8: a second <clustering>"),
        (CLEAN.replace('"7"', '"seven"'), "line 4: .* not 'seven'"),
        (CLEAN.replace('<entity id="1">', ""), "line 4: a <doc> belongs in an <entity>"),
        ('<corpus search_string="A"><doc rank="0"/></corpus>', "<corpus> is not <clustering>"),
    ],
)
def test_a_file_that_could_lose_results_is_refused_with_the_cause(tmp_path, data, cause):
    with pytest.raises(BadInputError, match=f"A.clust.xml.*{cause}"):
        read(tmp_path, data)


@pytest.mark.parametrize(
    "path",
    [
        "Jane_Hunter.clust.xml",
        "truth_files/Jane Hunter.CLUST.XML",
        "truth_files/official_annotation/Jane_Hunter.clust.xml",
        "gold_standard/JANE_HUNTER.xml",
    ],
)
def test_gold_is_found_in_every_layout(tmp_path, path):
    (tmp_path / path).parent.mkdir(parents=True, exist_ok=True)
    (tmp_path / path).write_text(CLEAN, "utf-8")
    (tmp_path / path).with_name("._Jane_Hunter.xml").write_bytes(b"\0\5\26\7")
    assert read_gold(tmp_path) == {"jane hunter": PEOPLE}


def test_two_files_for_one_name_are_refused(tmp_path):
    for name in ("Jane_Hunter.clust.xml", "JANE_HUNTER.xml"):
        (tmp_path / name).write_text(CLEAN, "utf-8")
    with pytest.raises(BadInputError, match="are both for Jane Hunter"):
        read_gold(tmp_path)


@pytest.mark.parametrize("name", ["Jane Hunter", "Seán O'Neil, Jr.", 'A <"&"> B', *AWKWARD])
def test_an_answer_is_well_formed_and_reads_back_under_its_name(tmp_path, name):
    path = write_answer(tmp_path, name, PEOPLE, comment="ours")
    assert find_clusterings(tmp_path) == {name: path}
    assert read_clusters(path) == PEOPLE
    assert etree.fromstring(path.read_bytes()).get("name") == name


def test_an_ordinary_name_has_the_usual_file_name(tmp_path):
    assert answer_path(tmp_path, "Jane Hunter") == tmp_path / "Jane_Hunter.clust.xml"


@given(st.text(min_size=1, max_size=200) | st.sampled_from(AWKWARD))
def test_any_name_makes_a_file_name_that_windows_allows(name):
    stem = file_stem(name)
    assert not re.search(r'[<>:"/\\|?*\x00-\x20]|^\.|^(con|nul)(\.|$)', stem, re.IGNORECASE)
    assert len(stem.encode()) <= 160


@given(st.lists(st.text("aAsß é/:%2F_~.", min_size=1, max_size=4), min_size=30), st.booleans())
def test_different_names_never_share_a_file_even_if_letter_case_is_ignored(endings, long):
    names = {name_key(name): name for name in ("x" * 170 * long + end for end in endings)}
    stems = {unicodedata.normalize("NFD", file_stem(name)).casefold() for name in names.values()}
    assert len(stems) == len(names)
