import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from crawler.extraction import read_page


def read(markup, url="http://a.test/"):
    return read_page(url, markup.encode(), "text/html")


def script(data):
    return f"<script type='application/ld+json'>{json.dumps(data)}</script>"


def test_a_person_in_json_ld_is_flattened():
    person = {
        "@type": ["Person"],
        "name": "Ada Quill",
        "alternateName": ["Ada Penn", "A. Q."],
        "birthDate": "1962-03-04",
        "email": "mailto:ada@quill.test",
        "worksFor": {"@id": "#kelp"},
        "address": {"streetAddress": "1 Quay", "addressLocality": "Dunmere"},
        "identifier": {"@type": "PropertyValue", "propertyID": "GMC", "value": 1234567},
    }
    graph = [{"@type": "ProfilePage", "mainEntity": person}, {"@id": "#kelp", "name": "Kelp Ltd"}]
    assert json.loads(read(script({"@graph": graph})).structured) == [
        {
            "name": "Ada Quill",
            "alternateName": ["Ada Penn", "A. Q."],
            "birthDate": "1962-03-04",
            "worksFor": "Kelp Ltd",
            "address": "Dunmere",
            "email": "ada@quill.test",
            "identifier": "GMC:1234567",
        }
    ]


ADA = {"@type": "Person", "@id": "#ada", "name": "Ada Quill"}


@pytest.mark.parametrize(
    ("markup", "byline"),
    [
        (script({"@type": "Article", "author": [ADA]}), True),
        (script({"@graph": [ADA, {"@type": "Article", "author": {"@id": "#ada"}}]}), True),
        (script({"author": {"@id": "#ada"}, "mainEntity": ADA}), False),
        (script(ADA), False),
        ("<meta name=citation_author content='Ada Quill'>", True),
        (
            "<p itemprop=author itemscope itemtype=https://schema.org/Person>"
            "By <a href=/ada itemprop=name>Ada <b>Quill</b></a>",
            True,
        ),
    ],
)
def test_a_person_who_is_only_the_author_is_marked(markup, byline):
    assert json.loads(read(markup).structured) == [
        {"name": "Ada Quill"} | ({"author": True} if byline else {})
    ]


def test_microdata_keeps_an_employers_name_apart_from_the_persons():
    page = read(
        "<div itemscope itemtype=http://schema.org/Person><b itemprop=name>Ada Quill</b>"
        "<p itemprop=worksFor itemscope><span itemprop=name>Kelp Ltd</span></p>"
        "<time itemprop=birthDate datetime=1962-03-04>4 March</time></div>"
    )
    assert json.loads(page.structured) == [
        {"name": "Ada Quill", "birthDate": "1962-03-04", "worksFor": "Kelp Ltd"}
    ]
    assert page.published == ""


@pytest.mark.parametrize(
    ("markup", "path", "published"),
    [
        (script({"datePublished": "2020-05-12T23:00:00-05:00"}), "2019/01/02/x", "2020-05-12"),
        ("<meta property=article:published_time content='2020-05-12 10:00'>", "", "2020-05-12"),
        ("<meta name=citation_date content=2020/5>", "", "2020-05"),
        ("<meta name=DC.date content=2020>", "", "2020"),
        ("<meta name=date content=20200512>", "", "2020-05-12"),
        ("<time class=published datetime=2020-05-12>May</time>", "", "2020-05-12"),
        ("<meta name=date content=2020-13-45>", "2019/01/02/x", "2019-01-02"),
        ("<meta name=date content=05/12/2020>", "1234/56/", ""),
        (script({"review": {"datePublished": "2020-05-12"}}), "", ""),
    ],
)
def test_the_date_of_publication_is_as_precise_as_the_page_gives_it(markup, path, published):
    assert read(markup, f"http://a.test/{path}").published == published


KEYS = "@type @id @graph name author worksFor identifier value articleBody datePublished"


@settings(derandomize=True, max_examples=150, deadline=None)
@given(
    st.recursive(
        st.sampled_from(["Person", "#a", "Ada", "\ud800", "", 1, None, True]),
        lambda inner: st.lists(inner) | st.dictionaries(st.sampled_from(KEYS.split()), inner),
        max_leaves=20,
    )
)
def test_any_json_ld_gives_people_with_names(data):
    page = read(script({"@type": "Person", "name": "Ida Penn", "author": data}))
    assert all(person["name"] for person in json.loads(page.structured.encode()))
