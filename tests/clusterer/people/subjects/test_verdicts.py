import random

import pytest

from clusterer import match_texts
from namesakes.errors import BadInputError
from tests.clusterer.hunters import FARMER, NAME, OBOIST, SURGEON, TEXTS, url

PAGES = [(url(rank), text) for rank, text in TEXTS.items()]
THE_OBOIST = "Principal oboist of the Tromsø Chamber Orchestra"
THE_SURGEON = "Cardiac surgeon at Leeds Royal Hospital, who studies mitral valve repair"


def ranks(match, verdict="subject"):
    return tuple(rank for rank, result in match.results.items() if result.verdict == verdict)


def with_births(**births):
    """The pages, some of which give a birth: `r2="4 May 1960"` is for result 2."""
    said = {int(key[1:]): f" Jane Hunter was born on {day}." for key, day in births.items()}
    return [(url(rank), text + said.get(rank, "")) for rank, text in TEXTS.items()]


@pytest.mark.parametrize(("about", "theirs"), [(THE_OBOIST, OBOIST), (THE_SURGEON, SURGEON)])
def test_a_description_finds_its_person_and_nobody_else(about, theirs):
    match = match_texts(NAME, PAGES, about)
    assert ranks(match) == theirs
    assert len(ranks(match, "check")) <= 1
    assert all(result.reason.endswith(".") for result in match.results.values())


def test_someone_who_is_not_there_is_not_found():
    match = match_texts(
        NAME, PAGES, "Barrister at Gray's Inn, specialising in shipping arbitration"
    )
    assert not match.found
    assert match.outcome.startswith("not found")


def test_a_known_page_serves_in_place_of_a_description():
    match = match_texts(NAME, PAGES, results=[4])
    assert ranks(match) == SURGEON
    assert match.results[4].probability == 1 > match.results[2].probability
    assert "result 4" in match.results[2].reason


@pytest.mark.parametrize("about", ["", "a woman", NAME])
def test_too_little_description_rules_nothing_in_or_out_and_says_what_would_help(about):
    match = match_texts(NAME, PAGES, about)
    assert ranks(match, "check") == tuple(TEXTS)
    assert "employer" in match.advice[0]


def test_a_full_date_of_birth_alone_finds_the_person_and_rules_out_the_namesake():
    match = match_texts(NAME, with_births(r1="9 June 1984", r2="4 May 1960"), born="1960-05-04")
    assert ranks(match) == SURGEON
    assert set(OBOIST) <= set(ranks(match, "other"))
    assert "9 June 1984" in match.results[1].reason


def test_a_year_of_birth_alone_is_no_proof():
    match = match_texts(NAME, with_births(r2="4 May 1960"), born=1960)
    assert not match.found
    assert match.to_check[0].rank == 2


def test_a_contradiction_outweighs_any_likeness_once_another_page_bears_the_fact_out():
    pages = with_births(r2="4 May 1960", r6="1 March 1931")
    match = match_texts(NAME, pages, THE_SURGEON, born="1960-05-04")
    assert (match.results[2].verdict, match.results[6].verdict) == ("subject", "other")


def test_a_page_that_contradicts_a_known_page_is_ruled_out():
    pages = with_births(r2="4 May 1960", r6="1 March 1931")
    assert match_texts(NAME, pages, THE_SURGEON, results=[2]).results[6].verdict == "other"


def test_a_wrong_town_does_not_lose_the_subject():
    assert ranks(match_texts(NAME, PAGES, f"{THE_OBOIST}. She lives in Valparaíso.")) == OBOIST


def test_a_wrong_date_of_birth_does_not_lose_the_subject_and_is_pointed_out():
    match = match_texts(NAME, with_births(r1="9 June 1984"), THE_OBOIST, born=1974)
    assert match.found
    assert {page.rank for page in match.listed} == set(OBOIST)
    assert match.results[1].verdict == "check"
    assert "result 1" in match.advice[0]


def test_an_alias_finds_a_page_that_never_gives_the_name():
    pages = [*PAGES, (url(10), TEXTS[3].replace(NAME, "Jane Solberg").replace("Poulenc", "Bax"))]
    match = match_texts(NAME, pages, THE_OBOIST, aliases="Jane Solberg")
    assert match.results[10].verdict == "subject"
    assert match.results[10].sentence.name == "Jane Solberg"


def test_corrections_hold():
    match = match_texts(
        NAME, PAGES, THE_OBOIST, results=[1], same=[(FARMER, 1)], different=[(1, 9)]
    )
    assert (match.results[FARMER].verdict, match.results[9].verdict) == ("subject", "other")
    assert "corrections" in match.results[FARMER].reason


@pytest.mark.parametrize("seed", range(8))
def test_any_corrections_give_one_person_one_verdict_and_never_make_two_people_the_subject(seed):
    a, b, c, d = random.Random(seed).sample(sorted(TEXTS), 4)
    match = match_texts(NAME, PAGES, THE_OBOIST, same=[(a, b)], different=[(c, d), (a, c)])
    verdict = {rank: result.verdict for rank, result in match.results.items()}
    assert verdict[a] == verdict[b]
    assert {verdict[c], verdict[d]} != {"subject"} != {verdict[a], verdict[c]}


def test_the_order_of_the_pages_makes_no_difference():
    def probabilities(pages):
        return {r.url: r.probability for r in match_texts(NAME, pages, THE_OBOIST).results.values()}

    assert probabilities(PAGES) == pytest.approx(probabilities(PAGES[::-1]), abs=0.002)


def test_a_directory_is_never_the_subjects_and_its_other_people_are_not_quoted():
    listing = (
        "We found 23 people named Jane Hunter.\nJane Hunter, plumber in Zagreb"
        "\nJane Hunter, principal oboist, Tromsø Chamber Orchestra"
        "\nJane Hunter, dentist in Lima"
    )
    result = match_texts(NAME, [*PAGES, (url(10), listing)], THE_OBOIST).results[10]
    assert result.verdict != "subject"
    assert not str(result.sentence)


def test_pages_are_listed_oldest_first_and_then_the_undated():
    dates = {3: "2021-05-01", 7: "2019"}
    pages = [{"url": url(r), "text": text, "date": dates.get(r)} for r, text in TEXTS.items()]
    assert [page.rank for page in match_texts(NAME, pages, THE_OBOIST).pages] == [7, 3, 1, 5, 9]


@pytest.mark.parametrize(
    "given", [{"born": "01/02/1979"}, {"results": [99]}, {"about": "x" * 100_001}, {"flags": " "}]
)
def test_what_cannot_describe_a_subject_is_refused(given):
    with pytest.raises(BadInputError):
        match_texts(NAME, PAGES, **given)
