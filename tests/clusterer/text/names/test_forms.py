"""The name as users give it, and as pages write it."""

import pytest

from clusterer.text.names import Form, NameFinder


def rows(table):
    return [tuple(line.strip().split(" | ")) for line in table.strip().splitlines()]


def find(name, text):
    return NameFinder(name).find(text)


@pytest.mark.parametrize(
    ("name", "written"),
    rows("""
    Owen Varley, MD | Owen Varley
    Owen Varley QC MP | Owen Varley
    Varley Jr., Owen | Owen Varley
    Owen Varley (architect) | Owen Varley
    Owen Varley - architect | Owen Varley
    The Rt Hon. Sir Owen Varley KC | Owen Varley
    VARLEY Owen | Owen Varley
    Jane Doe (née Smith) | Jane Smith
    Anselm "Buzz" Varley | Buzz Varley
    A. Coleman | Anita Coleman
    A.Coleman | A. Coleman
    Coleman AS | Coleman, Anita
    J. Edgar Hoover | Edgar Hoover
    Ramiro Quiles Noguera | Ramiro Quiles
    Ramiro Quiles Noguera | Ramiro Quiles Noguera
    Ramiro Quiles Noguera | Quiles Noguera, Ramiro
    Quiles Noguera, Ramiro | Ramiro Quiles
    José Ortega y Gasset | José Ortega y Gasset
    Sami al-Nasri | Sami Nasri
    Sami al-Nasri | Sami El Nasri
    Sami Nasri | Sami al-Nasri
    Sami al-Nasri | سامي الناصري
    Sean O'Brien | Sean O Brien
    Олег Варламов | Олегом Варламовым
    Олег Варламов | Oleg Varlamov
    Варламов Олег Петрович | Олега Петровича Варламова
    Jan Warlicki | Janem Warlickim
    Jan Warlicki | Janowi Warlickiemu
    Anna Kowalska | Annie Kowalskiej
    Jonas Kazlauskas | Jonui Kazlauskui
    Ilka Vorsanova | Илка Ворсанова
    Ilka Vorsanova | Илке Ворсановой
    Ilka Vorsanova | И. Ворсанова
    Ilka Vorsanova | Ilka Worsanowa
    Yevgeny Khokhlov | Evgenii Khokhlov
    Юрий Щукин | Yuri Shchukin
    Giorgos Papadopoulos | Γιώργου Παπαδόπουλου
    Giorgi Beridze | გიორგი ბერიძე
    Rajesh Kumar | राजेश कुमार
    李伟 | 李偉
    李偉 | 李伟
    李伟 | Li Wei
    Xiaoming Wang | Xiao-Ming Wang
    김민준 | Kim Min-jun
    محمد علي | محمد على
    محمد علي | مُحَمَّد عَلِي
    محمد علي | ومحمد علي
    أحمد عبد الله | احمد عبدالله
    Mohamed Ali | محمد علي
    Mohamed Ali | Muhammad Ali
    Volodymyr Koval | Владимиром Ковалем
    Will Power | Will Power
    """),
)
def test_the_whole_name_is_found_and_adds_no_middle_name(name, written):
    (mention,) = find(name, f"The prize went to {written} in the end.")
    assert (mention.text, mention.full, mention.middle) == (written, True, ())
    assert all(
        NameFinder(name).is_name_word(word) for word in written.split()[-1:] if not mention.given
    )


@pytest.mark.parametrize(
    ("name", "text"),
    rows("""
    Will Power | Solar will power the city
    Will Power | solar will power the city
    Will Power | Will power is what it takes
    William Power | Solar will power the city
    A. Coleman | Ask Tom Coleman
    Ramiro Quiles Noguera | Ramiro Quiles Ortega
    Mary Jane Smith | Mary Jane won
    Sean Brien | Sean O'Brien
    John Smith | John Smyth
    Paul Martin | Paula Martin
    Paul Martin | Paula Martins
    Daniel Robert | Daniel Roberts
    Mario Rossi | Maria Rosso
    Daniel Nowak | Wygrała ją Daniela Nowak
    Jan Novák | Řekl, že Jana Nováková přijde
    Jan Kowalski | Wygrała ją Jana Kowalska
    Валентина Иванова | Валентин Иванов
    Олег Варламов | Ольга Варламова
    李伟 | 李威
    """),
)
def test_near_namesakes_and_everyday_words_are_not_the_name(name, text):
    assert [mention.text for mention in find(name, text) if mention.full] == []


@pytest.mark.parametrize(
    ("name", "text", "written"),
    rows("""
    Owen Varley | Nie było tam Varleya od lat. | Varleya
    Owen Varley | Das ist Owen Varleys Haus und Hof. | Owen Varleys
    Matti Virtanen | Matti Virtasen mukaan se ei ole totta. | Matti Virtasen
    Pavel Šarec | Řekl, že Pavla Šarce nezná. | Pavla Šarce
    Ahmet Yılmaz | Ahmet Yılmaz'ın evi | Ahmet Yılmaz
    Mel Brooks | In Mel Brooks's film | Mel Brooks
    Will Power | Write to will.power@example.org | will.power
    Jane Hunter | Write to janehunter@example.org | janehunter
    """),
)
def test_the_words_around_a_name_show_how_to_read_it(name, text, written):
    assert [mention.text for mention in find(name, text)] == [written]


def test_the_given_name_behind_an_initial_is_read():
    mentions = find("A. Coleman", "Anita S. Coleman met Coleman, Andrew and A. Coleman.")
    assert [(m.form, m.given, m.middle) for m in mentions] == [
        (Form.FULL, "anita", ("s",)),
        (Form.FULL, "andrew", ()),
        (Form.INITIALS, "", ()),
    ]


@pytest.mark.parametrize(
    "text", ["Oleg Petrovich Varlamov", "Олегом Петровичем Варламовым", "Варламову Олегу Петровичу"]
)
def test_a_patronymic_is_the_same_in_any_script_and_case(text):
    assert [mention.middle for mention in find("Олег Варламов", text)] == [("petrovich",)]
