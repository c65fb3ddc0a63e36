"""Taking the content codings, such as gzip, off a body."""

import io

from crawler.extraction import readable

_KNOWN = ("gzip", "x-gzip", "deflate", "br", "zstd")
_CHUNK_BYTES = 64 * 1024


class ContentCodingError(Exception):
    """The body is not in the coding that its header names, or that coding is unknown."""


def decompress(body: bytes, content_encoding: str, size: int) -> bytes:
    """The first `size` bytes of the decoded body, or as many as precede a break in it."""
    # Here, since an import of saved pages has no other use for it.
    import urllib3

    named = {*(names := content_encoding.lower().replace(",", " ").split())} - {"identity"}
    codings = {"Content-Encoding": ", ".join(name for name in names if name in _KNOWN)}
    stream = urllib3.HTTPResponse(io.BytesIO(body), codings, preload_content=False)
    decoded = bytearray()
    try:
        while len(decoded) < size and (
            chunk := stream.read1(min(_CHUNK_BYTES, size - len(decoded)))
        ):
            decoded += chunk
    except urllib3.exceptions.DecodeError:
        if not decoded:
            raise ContentCodingError("the body is not compressed as its header says") from None
    # Servers put such things as "UTF-8" and "none" in this header, and browsers pass over them.
    if (unknown := named.difference(_KNOWN)) and not readable("", bytes(decoded[:1024])):
        raise ContentCodingError(f"the body is in an unknown coding, {min(unknown)[:30]}")
    return bytes(decoded)
