from pathlib import Path

import pytest

from namesakes.birth_dates import BirthDate
from namesakes.errors import BadInputError
from namesakes.subjects import Subject, read_subjects


@pytest.fixture
def read(tmp_path):
    def read(text):
        (tmp_path / "subjects.csv").write_text(text, encoding="utf-8")
        return read_subjects(tmp_path / "subjects.csv")

    return read


def test_other_columns_describe_the_subject(read):
    first, second = read(
        "customer_id,name,employer,city,birth_year\n"
        "C1,Ilka Vorsanova,Norvane Logistics,Leeds,1979\n"
        "C2,Ilka Vorsanova,Brennock Freight,,n/a\n"
    )
    details = (("employer", "Norvane Logistics"), ("city", "Leeds"))
    assert first == Subject("Ilka Vorsanova", "C1", born=BirthDate(1979), details=details)
    assert first.description == "Norvane Logistics\nLeeds"
    assert (second.id, second.born, second.description) == ("C2", None, "Brennock Freight")


def test_rows_with_one_id_are_one_subject(read):
    (subject,) = read(
        "id,name,alias,url\n1,Ann Lee,Ann Li; A. Li,http://u:pw@a.test/\n1,ann lee,,b.test c.test"
    )
    assert subject.aliases == ("Ann Li", "A. Li")
    assert subject.urls == ("http://a.test/", "b.test", "c.test")


def test_one_id_for_two_people_is_refused(read):
    with pytest.raises(BadInputError, match='line 3: the id "1"'):
        read("id,name\n1,Ann Lee\n1,Bob Ray\n")


def test_namesakes_without_ids_get_their_own(read):
    subjects = read("Customers\n\nName;City\nAnn Lee;York\nAnn Lee;Hull\nAnn Lee;York\n")
    assert [subject.id for subject in subjects] == ["Ann Lee", "Ann Lee 2"]


@pytest.mark.parametrize("header", ["First name,Last name", "Name,Surname"])
def test_a_name_may_be_in_two_columns(read, header):
    assert read(f"{header}\nAnn,Lee\n") == [Subject("Ann Lee", "Ann Lee")]


def test_a_title_is_not_taken_for_the_header(read):
    subjects = read("Names\nClient no.,Name,D.O.B.\n7,Ann Lee,1979\n")
    assert subjects == [Subject("Ann Lee", "7", born=BirthDate(1979))]


def test_a_column_of_dates_shows_its_order_or_is_refused(read):
    table = "name,born\nAnn Lee,01/02/1979\n"
    assert read(f"{table}Bob Ray,25/03/1962")[0].born == BirthDate(1979, 2, 1)
    assert read(f"{table}Bob Ray,03/25/1962")[0].born == BirthDate(1979, 1, 2)
    for rest in ("", "Bob Ray,25/03/1962\nCy Fox,03/25/1962"):
        with pytest.raises(BadInputError, match=r"line 2: .* 1979-02-01 or 1979-01-02"):
            read(table + rest)


def test_a_row_with_no_name_is_reported(read, capsys):
    assert len(read("name,city\n,York\nAnn Lee,Hull\n")) == 1
    assert "line 2: the name is missing" in capsys.readouterr().err


def test_a_workbooks_dates_and_numbers_are_read_as_they_are():
    assert read_subjects(Path(__file__).with_name("subjects.xlsx")) == [
        Subject("Ann Lee", "1", born=BirthDate(1979, 2, 1)),
        Subject("Bob Ray", "2", born=BirthDate(1962)),
    ]


def test_an_e_mail_address_is_not_taken_for_a_password(read):
    (subject,) = read("name,about,url\nAnn Lee,Email:ann@a.test,ann:pw@a.test/\n")
    assert (subject.about, subject.urls) == ("Email:ann@a.test", ("a.test/",))
