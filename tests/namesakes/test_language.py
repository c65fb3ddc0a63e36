import pytest

from namesakes.language import language_of


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("She studies otters in the estuary\nand teaches river ecology.", "en"),
        ("SHE STUDIES OTTERS IN THE ESTUARY", "en"),
        ("Sie erforscht Fischotter und lehrt an der Universität.", "de"),
        ("Jan Warlicki jest profesorem ekologii.", "pl"),
        ("Она изучает выдр и преподаёт в университете.", "ru"),
        ("李伟是北京大学的教授", "zh"),
        ("\ud800\0 The cat is here again.", "en"),
        ("12 34", ""),
        ("", ""),
    ],
)
def test_a_text_has_a_language_or_none(text, code):
    assert language_of(text) == code
