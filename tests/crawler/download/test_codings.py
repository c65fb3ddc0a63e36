import gzip
import zlib

import brotli
from hypothesis import given
from hypothesis import strategies as st

from crawler.download.codings import decompress

CODERS = {"gzip": gzip.compress, "deflate": zlib.compress, "br": brotli.compress, "identity": bytes}


@given(
    st.binary(min_size=1), st.lists(st.sampled_from(list(CODERS)), max_size=4), st.integers(1, 99)
)
def test_any_chain_of_codings_comes_off_up_to_the_limit(body, names, size):
    coded = body
    for name in names:
        coded = CODERS[name](coded)
    assert decompress(coded, ", ".join(names), size) == body[:size]
