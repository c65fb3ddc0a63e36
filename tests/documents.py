"""PDF and WARC files, written from their specifications."""

import gzip
import zlib


def pdf(*contents, link="http://linked.test/", title="A title"):
    """A document with a page for each content stream. `shown` makes one from lines of text."""
    kids = " ".join(f"{5 + 2 * n} 0 R" for n in range(len(contents)))
    objects = [
        b"<< /Type /Catalog /Pages 2 0 R >>",
        f"<< /Type /Pages /Kids [{kids}] /Count {len(contents)} >>".encode(),
        b"<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica >>",
        f"<< /Title ({title}) >>".encode(),
    ]
    for content in contents:
        stream = zlib.compress(content, 1)
        objects += [
            f"<< /Type /Page /Parent 2 0 R /MediaBox [0 0 600 800] /Contents {len(objects) + 2} 0 R"
            " /Resources << /Font << /F 3 0 R >> >> /Annots [<< /Subtype /Link /Rect [0 0 9 9]"
            f" /A << /S /URI /URI ({link}) >> >>] >>".encode(),
            b"<< /Length %d /Filter /FlateDecode >>\nstream\n%b\nendstream" % (len(stream), stream),
        ]
    document, table = b"%PDF-1.4\n", b"xref\n0 %d\n0000000000 65535 f \n" % (len(objects) + 1)
    for number, body in enumerate(objects, 1):
        table += b"%010d 00000 n \n" % len(document)
        document += b"%d 0 obj\n%b\nendobj\n" % (number, body)
    trailer = b"trailer\n<< /Size %d /Root 1 0 R /Info 4 0 R >>\nstartxref\n%d\n%%%%EOF\n"
    return document + table + trailer % (len(objects) + 1, len(document))


def shown(*lines):
    return (
        f"BT /F 12 Tf 14 TL 50 700 Td {' '.join(f'({line}) Tj T*' for line in lines)} ET".encode()
    )


def record(url, body=b"", *, status=200, headers=(), kind="response", about=()):
    """A WARC record of an HTTP response, which is HTML unless the headers say otherwise."""
    block = _head(f"HTTP/1.1 {status} X", {"Content-Type": "text/html", **dict(headers)}) + body
    fields = {
        "WARC-Type": kind,
        "WARC-Target-URI": url,
        "WARC-Date": "2024-05-06T07:08:09Z",
        "Content-Type": "application/http; msgtype=response",
        "Content-Length": len(block),
    }
    return _head("WARC/1.1", fields | dict(about)) + block + b"\r\n\r\n"


def warc_gz(records):
    return b"".join(map(gzip.compress, records))


def _head(first, fields):
    lines = [first, *(f"{name}: {value}" for name, value in fields.items()), "", ""]
    return "\r\n".join(lines).encode()
