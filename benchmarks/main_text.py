"""How well the main text of real pages is told from their frame, beside two other extractors.

Each page of `modern-pages` comes with snippets that are its main text and snippets that are not.
The rules were tuned on the even-numbered pages alone, so the odd-numbered ones are the test.
"""

import argparse
import json
import lzma
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from importlib.util import find_spec

from benchmarks.data import unpacked
from crawler.extraction.html import read_html
from crawler.extraction.text import one_line
from crawler.limits import MAX_LINKS


@dataclass(frozen=True, slots=True)
class LabelledPage:
    """A page, with snippets of its main text and of its frame."""

    url: str
    html: str
    content: list[str]
    frame: list[str]


Extractor = Callable[[LabelledPage], str]


def labelled_pages() -> list[LabelledPage]:
    """The pages of the corpus, in its order."""
    with lzma.open(unpacked("modern-pages.jsonl.xz")) as lines:
        return [LabelledPage(**json.loads(line)) for line in lines]


def namesakes(page: LabelledPage) -> str:
    """What `page_text.content` holds."""
    read = read_html(page.url, page.html, MAX_LINKS)
    return "\n".join(text for at, text in enumerate(read.blocks) if at not in read.frame_blocks)


def trafilatura(page: LabelledPage) -> str:
    """Its default mode, less readers' comments, which the corpus counts as frame."""
    from trafilatura import extract

    return extract(page.html, include_comments=False) or ""


def resiliparse(page: LabelledPage) -> str:
    """Its main-content mode, less readers' comments."""
    from resiliparse.extract.html2text import extract_plain_text

    return extract_plain_text(page.html, main_content=True, comments=False)


def precision_and_recall(pages: Sequence[LabelledPage], texts: Sequence[str]) -> tuple[float, ...]:
    """Over all snippets. Kinds of white space and soft hyphens do not count in finding one."""
    content = frame = 0
    for page, text in zip(pages, texts, strict=True):
        spaced = one_line(text)
        content += sum(one_line(snippet) in spaced for snippet in page.content)
        frame += sum(one_line(snippet) in spaced for snippet in page.frame)
    return content / (content + frame), content / sum(len(page.content) for page in pages)


def main() -> None:
    """Print a row for Namesakes, and for each of the other extractors that is installed."""
    argparse.ArgumentParser(description=__doc__).parse_args()
    pages = labelled_pages()
    peers = [peer for peer in (resiliparse, trafilatura) if find_spec(peer.__name__)]
    print("precision / recall   tuning half     test half           all   CPU ms a page")
    for extractor in (namesakes, *peers):
        extractor(pages[0])
        start = time.process_time()
        texts = [extractor(page) for page in pages]
        milliseconds = (time.process_time() - start) * 1000 / len(pages)
        parts = (slice(0, None, 2), slice(1, None, 2), slice(None))
        scores = (precision_and_recall(pages[part], texts[part]) for part in parts)
        cells = "".join(f"{precision:7.3f} /{recall:6.3f}" for precision, recall in scores)
        print(f"{extractor.__name__:16}{cells}{milliseconds:10.1f}")


if __name__ == "__main__":
    main()
