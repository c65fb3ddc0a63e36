import json
from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from clusterer.text.facts import FactKind, case_facts, conflicts, read_description
from clusterer.text.names import NameFinder
from crawler.store.records import Case, Page, Result, Status

ORCID = "0000-0002-1825-0097"


def facts_of(text, name="Jane Hunter", snippet="", url="https://site.test/a", **page):
    page = Page(url, Status.OK, blocks=tuple(text.splitlines()), **page)
    facts = case_facts(Case(name, (Result(1, url, "", snippet, page),)))[0]
    source = " ".join(
        [page.title, *page.blocks, snippet, page.structured, url, *page.links, *page.emails]
    )
    assert all(fact.quote and fact.quote in source for fact in facts.facts)
    return facts


def said(text, *args, **page):
    return "; ".join(map(str, facts_of(text, *args, **page).facts))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Jane Hunter (1656–1740) wrote.", "born 1656; died 1740"),
        ("Jane Hunter (c. 1650 – 2 July 1740) wrote.", "born about 1650; died 2 July 1740"),
        ("Jane Hunter (née Smith; born March 3, 1979) sings.", "born 3 March 1979"),
        ("Jane Hunter (b. 1820, d. 1890) farmed.", "born 1820; died 1890"),
        ("Hunter, Jane, 1950-", "born 1950"),
        (
            "Jane Hunter was born in Leeds, England, on 3rd March 1979.",
            "born 3 March 1979; born in Leeds",
        ),
        ("Jane Hunter was born in 1901 and died in 1980.", "born 1901; died 1980"),
        ("Born in 1979, Jane Hunter sails.", "born 1979"),
        ("Jane Hunter sails. She was born in 1979.", "born 1979"),
        ("Jane Hunter sails. Hunter was born on 03/04/1979.", "born 1979"),
        ("Jane Hunter, 84, died on 2 May 2015.", "born about 1931; died 2 May 2015"),
        (
            "Jane Hunter\nDate of birth\nMarch 1979\nOccupation: Architect",
            "born March 1979; architect",
        ),
        ("Name: Jane Hunter\nDOB: 25/03/1979", "born 25 March 1979"),
        ("Jane Hunter joined the choir in 2019.", "active in 2019"),
        ("Jane Hunter wurde am 3. März 1979 in Bonn geboren.", "born 3 March 1979"),
        (
            "Jane Hunter (* 3. März 1901 in Bonn; † 2. Mai 1980)",
            "born 3 March 1901; born in Bonn; died 2 May 1980",
        ),
        ("Jane Hunter, née le 1er mars 1979 à Lyon, chante.", "born 1 March 1979; born in Lyon"),
        ("Jane Hunter nació el 3 de marzo de 1979.", "born 3 March 1979"),
        ("Jane Hunter è morta il 2 maggio 1980.", "died 2 May 1980"),
        ("Jane Hunter faleceu em 2 de maio de 1980.", "died 2 May 1980"),
        ("Jane Hunter werd op 3 maart 1979 geboren.", "born 3 March 1979"),
        ("Jane Hunter (ur. 3 marca 1979 w Łodzi)", "born 3 March 1979; born in Łodzi"),
        ("Jane Hunter (nar. 3. 3. 1979)", "born 3 March 1979"),
        ("Jane Hunter (Madrid, 3 de marzo de 1979) es una actriz.", "born 3 March 1979"),
        ("Jane Hunter est une écrivaine française née en 1979.", "born 1979"),
        ("Jane Hunter (born Jane Smith; June 12, 1941) is a poet.", "born 12 June 1941; poet"),
        ("Jane Hunter (American, 1819-1878)", "born 1819; died 1878"),
        ("Jane Hunter (54) aus Bonn", "aged 54"),
        ("Jane Hunter, 54 ans, chante.", "aged 54"),
        ("Jane Hunter was jailed. Police said Hunter, 47, had denied it.", "aged 47"),
        ("We announce the death of Jane Hunter on 2 May 2019.", "died 2 May 2019"),
        ("Jane Hunter, date of birth 3 April 1979, was struck off.", "born 3 April 1979"),
        ("Jane Hunter\nBorn\nJane Ann Smith\n(1979-03-03) 3 March 1979", "born 3 March 1979"),
        ("Jane Hunter urodziła się w marcu 1979 roku.", "born 1979"),
        ("Jane Hunter ist am 2. Mai 2019 im Alter von 78 Jahren gestorben.", "died 2 May 2019"),
    ],
)
def test_the_dates_of_a_life_are_read(text, expected):
    assert said(text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Олег Варламов родился 3 марта 1979 года.", "born 3 March 1979"),
        ("Олег Варламов, 1962 года рождения, осуждён.", "born 1962"),
        ("Олег Варламов, 1962 г. р., осуждён.", "born 1962"),
        ("Олег Варламов\nДата рождения: 03.04.1979", "born 3 April 1979"),
        ("Задержан 54-летний Олег Варламов.", "aged 54"),
        ("Жена Олега Варламова родилась в 1980 году.", ""),
        ("Задержан 30-летний сосед Олега Варламова.", ""),
        ("Адвокат Олега Варламова умер в 2010 году.", ""),
    ],
)
def test_russian_is_read(text, expected):
    assert said(text, "Олег Варламов") == expected


@pytest.mark.parametrize(
    "text",
    [
        "Tom, son of Jane Hunter, born 2001, rows.",
        "The father of Jane Hunter was a colonel.",
        "Jane Hunter's father was born in 1920.",
        "Jane Hunter married Tom Smith, born 1950.",
        "Jane Hunter met Ann Smith. She was born in 1950.",
        "Jane Hunter sails. Born in 1950, Tom Smith rows.",
        "Jane Hunter sails with Tom Hunter. Hunter was born in 1950.",
        "Jane Hunter sails. Her daughter, Jane Hunter (born 2001), rows.",
        "Jane Hunter (1990–1995) led the club.",
        "Jane Hunter (daughter of Tom Hunter, born 1920) sails.",
        "The Jane Hunter School was founded in 1990.",
        "A play about Jane Hunter was born in 1990.",
        "Jane Hunter\nFather\nTom Hunter\nBorn: 1920",
        "Jane Hunter\nTom Smith\nBorn: 1920",
        "Spouse\nJane Hunter\nBorn: 1920",
        "Jane Hunter (54) and Smith (32) put on 86.",
        "Jane Hunter, Mayor Tom Smith and others came.",
        "Jane Hunter and the architect came.",
        "Jane Hunter, the poet's wife, came.",
        "Jane Hunter met Tom Smith of the Field Museum.",
        "Jane Hunter has a degree from Florida State University.",
        "Jane Hunter, Tom Baker, Ann Weaver.",
        "Jane Hunter (of the choir, 1701-1745)",
        "Jane Hunter was elected to the Hall of Fame in 1990.",
        "Jane Hunter sails. She is the daughter of Jane Hunter (1833–1906).",
        "Jane Hunter est une amie du poète né en 1920.",
        "Jane Hunter, 20 years in the trade, sails.",
        "Jane Hunter\nPhoto Gallery",
        "Tom and Jane Hunter sail. Mr Hunter was born in 1950.",
        "Mrs Hunter, or Jane Hunter, sails. Mr Hunter, 60, rows.",
        "The 54-year-old attacked Jane Hunter.",
        "Treasurer\nJane Hunter\nSecretary\nTom Smith",
        "Jane Hunter\n© Finder Ltd | Registration number 01234567",
        f"Jane Hunter, Tom Smith (ORCID {ORCID})",
        "Jane Hunter (ORCID 0000-0002-1825-0098)",
        "Jane Hunter: write to tom.hunter@firm.test or press@firm.test.",
    ],
)
def test_what_is_not_the_persons_is_left(text):
    assert said(text) == ""


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Jane Hunter is an English poet and critic.", "poet; critic"),
        ("Marine biologist Jane Hunter works at Equinor.", "marine biologist; with Equinor"),
        (
            "A book by Jane Hunter, a historian at Tufts University.",
            "historian; with Tufts University",
        ),
        ("Jane Hunter, 54, of Lanett, AL, came.", "aged 54; in Lanett"),
        (
            "Jane Hunter\nProfessor of Law\nTufts University",
            "professor of law; with Tufts University",
        ),
        ("Jane Hunter Jr. rows.", "Jr."),
        ("Jane Hunter - CFO - Nordkap | LinkedIn", "CFO; with Nordkap"),
        (f"Jane Hunter sails. Her ORCID is {ORCID}.", f"ORCID {ORCID}"),
        (f"Jane Hunter, Email: lab@uni.test, ORCID: {ORCID}", f"ORCID {ORCID}"),
        (f"Jane Hunter (ORCID {ORCID}), Tom Smith", f"ORCID {ORCID}"),
        ("Jane Hunter\nGMC number: 7012345", "GMC 7012345"),
        ("Jane Hunter\nRegistration number\n081234A", "number 081234A"),
        ("Jane Hunter sails. Write to J.Hunter@firm.test.", "e-mail j.hunter@firm.test"),
        ("Jane Hunter, jh12@uni.test", "e-mail jh12@uni.test"),
    ],
)
def test_work_and_identifiers_are_read(text, expected):
    assert said(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        "Jane Hunter (born 1950), poet\nJane Hunter (born 1979), rower",
        "Matches\nJane Hunter (I) (Writer, Kelp)\nJane Hunter (II) (Actress, Tides)",
        "Jane Hunter\nTufts University\nJane Hunter\nAcme Ltd\nJane Hunter\nNurse",
        "Jane A. Hunter, 54, of Lanett, AL\nJane B. Hunter, 31, of Salem, OR",
    ],
)
def test_a_directory_of_namesakes_has_no_facts(text):
    facts = facts_of(text)
    assert (facts.several, facts.facts, facts.born) == (True, (), None)


def test_an_age_gives_years_of_birth_only_on_a_page_with_a_date():
    text = "Jane Hunter, 54, was jailed."
    born = facts_of(text, published="2016-05-02").born
    assert (born.first.year, born.last.year) == (1960, 1963)
    assert facts_of(text).born is None
    assert facts_of("", snippet=f"May 2, 2016 — {text}").born == born
    assert facts_of("In 1990 Jane Hunter, 54, was jailed.", published="2016").born is None


def test_being_quoted_in_the_news_is_an_act_but_being_remembered_is_not():
    assert facts_of("Jane Hunter said on Monday that it rained.", published="2023").acted == 2023
    assert facts_of("As Jane Hunter said, it rains.", published="2023").acted is None
    assert facts_of("The late Jane Hunter said on Sunday: go.", published="2023").acted is None


def test_a_profile_is_the_persons_if_it_spells_the_name_and_has_no_rival():
    own, site = "https://uk.linkedin.com/in/jane-hunter-1a2b", "https://twitter.com/dailynews"
    assert said("Jane Hunter sails.", links=(own, site)) == "profile jane-hunter-1a2b on LinkedIn"
    assert said("Jane Hunter sails.", links=(own, "https://linkedin.com/in/janehunter")) == ""


def test_an_orcid_link_counts_on_the_persons_own_page_alone():
    links = (f"https://orcid.org/{ORCID}",)
    assert said("Jane Hunter sails.", title="Jane Hunter", links=links) == f"ORCID {ORCID}"
    assert said("Jane Hunter, Tom Smith", title="On kelp", links=links) == ""


def test_structured_data_is_read_for_the_name_alone():
    people = [
        {"name": "Tom Smith", "birthDate": "1950-02-03"},
        {"name": "Jane Hunter", "birthDate": "1979-03-03", "jobTitle": "CFO", "worksFor": "Acme"},
    ]
    assert said("Our board.", structured=json.dumps(people)) == "born 3 March 1979; CFO; with Acme"


@pytest.mark.parametrize(
    ("text", "only"),
    [
        ("Floods return\nBy Jane Hunter\nThe river rose.", True),
        ("Floods return\nBy Jane Hunter\nThe river rose.\nJane Hunter is a reporter.", True),
        ("The race was won by Jane Hunter.", False),
        ("By Jane Hunter\nThe court jailed Jane Hunter.", False),
    ],
)
def test_a_byline_is_told_from_a_subject(text, only):
    assert facts_of(text).byline_only is only


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("CFO at Acme, born 1979, lives in Leeds", "CFO; with Acme; born 1979; in Leeds"),
        ("employer: Acme\ncity: Leeds\nage: 54", "with Acme; in Leeds; born about 1970"),
        ("EMPLOYER:\tAcme\r\n\r\nBorn\r\n3\xa0MARCH 1979\r\n", "with Acme; born 3 March 1979"),
        ("She is a nurse. Her husband, born 1950, rows.", "nurse"),
        (f"ORCID {ORCID}; jay@firm.test", f"ORCID {ORCID}; e-mail jay@firm.test"),
    ],
)
def test_typed_lines_need_not_have_the_name(text, expected):
    facts = read_description(text, NameFinder("Jane Hunter"), written=date(2024, 6, 1))
    assert "; ".join(map(str, facts.facts)) == expected


def test_a_death_without_a_year_is_dated_by_the_page():
    text = "Jane Hunter, 84, died on Monday."
    assert said(text, published="2015-05-02") == "born about 1930; died about 2015"
    assert said(text) == ""


def test_a_number_of_an_unnamed_register_parts_people_on_their_own_pages_alone():
    text = "Jane Hunter\nQuick Facts\nRegistration number\n081234A"
    assert [fact.single for fact in facts_of(text, title="Jane Hunter | Register").facts] == [True]
    assert [fact.single for fact in facts_of(text, title="Acme | Register").facts] == [False]


def test_the_frame_gives_a_byline_and_an_address_but_no_other_facts():
    facts = facts_of(
        "By Jane Hunter, 54, jhunter@news.test\nIt rained.", frame_blocks=frozenset({0})
    )
    assert facts.byline_only
    assert [fact.kind for fact in facts.facts] == [FactKind.IDENTIFIER]


def test_a_staff_page_gives_its_institution_as_the_employer():
    text, title = "Jane Hunter\nProfessor\njhunter@site.test", "Law: Tufts University"
    assert said(text, title=title).endswith("with Tufts University")
    assert "Tufts" not in said(text, title=title, url="https://other.test/")


def test_a_polish_ending_makes_the_name_a_possessor():
    assert said("Polityk Jan Warlicki zmarł 2 maja 2010 r.", "Jan Warlicki") == "died 2 May 2010"
    assert said("Kierowca Jana Warlickiego zmarł 2 maja 2010 r.", "Jan Warlicki") == ""


def test_an_endless_list_of_departments_is_not_followed():
    assert said("Jane Hunter, " + "Department of Art, " * 2000) == "with Department of Art"


PIECES = [
    *("Jane Hunter", "Hunter, Jane", "Hunter", "born", "died", "1979", "c. 1000", "54", "aged 99"),
    *("31 February 2099", "13/13/1990", "0.0.1990", "1979-00-00", "is a", "poet", "Professor of"),
    *("at", "Tufts University", "and", "She", "son of", "Age", "Born", "Employer", "jh@a.test"),
    *("GMC 12345", "twitter.com/janehunter", "54-year-old", "said", "By", *"(),.–:\n@İß"),
]


@settings(max_examples=200, derandomize=True, deadline=None)
@given(st.lists(st.tuples(st.sampled_from(PIECES), st.sampled_from(["", " "])), max_size=14))
def test_any_text_is_read_and_every_quote_is_on_the_page(pieces):
    text = "Jane Hunter" + "".join(gap + piece for piece, gap in pieces)
    lines = filter(None, (" ".join(line.split()) for line in text.splitlines()))
    facts = facts_of("\n".join(lines), title="Jane Hunter", published="2020")
    assert not conflicts(facts, facts)


def test_an_employer_is_not_taken_for_whom_a_pronoun_means():
    text = "Jane Hunter works for Brennock Freight. She was born on 2 May 1962."
    assert "born 2 May 1962" in said(text)


def test_the_fields_of_a_record_count_after_a_paragraph_if_the_title_has_the_name():
    text = (
        f"Jane Hunter\n{'the register does not check what is filed. ' * 8}\nDate of birth: May 1962"
    )
    assert said(text, title="Jane Hunter personal appointments") == "born May 1962"
    assert said(text, title="Latest filings") == ""
