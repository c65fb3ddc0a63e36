from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from namesakes.birth_dates import parse_birth_date
from namesakes.errors import BadInputError


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        *[(year, "1979") for year in ("1979", " 1979.0", "1,979")],
        *[(month, "1979-02") for month in ("1979-02", "2/1979", "Feb 1979", "Feb-79")],
        ("1st of February, 1979", "1979-02-01"),
        ("1979-02-01T00:00:00Z", "1979-02-01"),
        ("2/25/79 12:00 AM", "1979-02-25"),
        ("02/02/1979", "1979-02-02"),
    ],
)
def test_a_date_is_read_as_far_as_it_goes(written, meant):
    assert str(parse_birth_date(written)) == meant


@pytest.mark.parametrize(
    "written", ["01/02/1979", "1.2.79", "25/02/10", "47", "28887", "1979-02-30", "2999", "", "soon"]
)
def test_a_date_is_never_guessed(written):
    with pytest.raises(BadInputError):
        parse_birth_date(written)


@settings(derandomize=True, max_examples=100, deadline=None)
@given(
    st.dates(date(1800, 1, 1), date(2020, 1, 1)),
    st.sampled_from(["%Y-%m-%d", "%Y%m%d", "%d %B %Y", "%b %d, %Y", "%d/%m/%Y", "%m/%d/%Y"]),
)
def test_a_date_is_read_rightly_unless_it_is_ambiguous(day, form):
    if "/" in form and day.day <= 12 and day.day != day.month:
        with pytest.raises(BadInputError, match="day or the month first"):
            parse_birth_date(day.strftime(form))
    else:
        assert str(parse_birth_date(day.strftime(form))) == day.isoformat()
