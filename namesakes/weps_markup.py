"""The tags of a WePS file, be it a description, gold or an answer.

As published or typed, these files hold bare ampersands, quotes and control characters, on which
an XML parser stops or, told to recover, silently drops part of a URL. So they are read by pattern.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass

# The group is literal text, in which no comment starts.
_COMMENT = re.compile(r"(<!\[CDATA\[(?:.*?\]\]>|.*))|<!--(?:.*?-->|.*)", re.DOTALL)
_CDATA = re.compile(r"<!\[CDATA\[|\]\]>")
_TAG = re.compile(
    r"<(/?(?:corpus|doc|snippet|clustering|entity|discarded))(?=[\s/>])", re.IGNORECASE
)
# A value ends at a quote that is followed by another attribute or by the end of the tag.
_ATTRIBUTE = re.compile(
    r"""\s*+([\w:-]++)\s*+=\s*+"""
    r"""(?:(["'])(.*?)\2(?=\s*+(?:[\w:-]++\s*+=\s*+["'\d]|/?>))|([^\s"'<>/]+))""",
    re.DOTALL,
)


@dataclass(frozen=True, slots=True)
class WepsTag:
    """A start tag, or an end tag such as "/entity". Character references are left as written."""

    name: str
    line: int
    attributes: dict[str, str]
    #: All that follows it up to the next tag of the WePS formats. Other markup counts as text.
    text: str


def weps_tags(text: str) -> Iterator[WepsTag]:
    """The tags in order, with their names and those of their attributes in lower case."""
    text = _COMMENT.sub(lambda found: found[1] or "\n" * found[0].count("\n"), text)
    head, *parts = _TAG.split(text)
    line = head.count("\n") + 1
    for name, rest in zip(parts[::2], parts[1::2], strict=True):
        attributes = {}
        position = 0
        while found := _ATTRIBUTE.match(rest, position):
            attributes[found[1].lower()] = found[3] or found[4] or ""
            position = found.end()
        end, _, content = rest[position:].partition(">")
        is_empty = end.endswith("/")
        yield WepsTag(name.lower(), line, attributes, "" if is_empty else _CDATA.sub("", content))
        if is_empty:
            yield WepsTag(f"/{name.lower()}", line, {}, "")
        line += rest.count("\n")
