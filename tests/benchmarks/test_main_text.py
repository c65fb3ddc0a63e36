import pytest

from benchmarks.data import MissingDataError
from benchmarks.main_text import labelled_pages, namesakes, precision_and_recall


def test_the_main_text_of_real_pages_is_kept_and_most_of_their_frame_is_not():
    try:
        pages = labelled_pages()[1::2]
    except MissingDataError as error:
        pytest.skip(str(error))
    precision, recall = precision_and_recall(pages, [namesakes(page) for page in pages])
    assert precision >= 0.82
    assert recall >= 0.975
