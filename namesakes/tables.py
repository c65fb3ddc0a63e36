"""Tables in text, as spreadsheets and people really save them."""

import csv
import io
import re
from collections.abc import Generator, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice

from namesakes.problems import Problem

_DELIMITERS = ",;\t|"
_MAX_LINES_ABOVE_HEADER = 50
_URL = re.compile(r" ?(?:https?://|www\.)\S+")
_ADDRESS = re.compile(r"://|\w\.\w\w")
# In a whole number, a mark before three digits groups them, and one before zeros is a point.
_WHOLE = re.compile(r"(\d{1,3}(?:[.,'’\s]\d{2,3}){0,3}[.,'’\s]\d{3}|\d{1,15})(?:[.,]0{0,2})?")
_SCIENTIFIC = re.compile(r"\d(?:[.,]\d{1,15})?[eE]\+?0?\d")
#: A Markdown link, which is also how a workbook's cell with a hyperlink is written.
LINK = re.compile(r"\[([^\[\]]*)\]\((\S+)\)")
_WHOLE_URL = re.compile(r"https?://(?!.*(?:…|\.\.\.))\S+")

#: For each field, the headings that its column may have, as `heading` gives them.
Columns = Mapping[str, Sequence[str]]


def heading(written: str) -> str:
    """A column's name without letter case, spacing, punctuation or a note in brackets."""
    return re.sub(r"\([^()]*\)|[\W_]", "", written[:100].lower())


def whole_number(written: str) -> int | None:
    """A count or a rank, in any way that a spreadsheet shows one."""
    if written.isdecimal() and len(written) < 16:
        return int(written)
    if _SCIENTIFIC.fullmatch(written):
        return round(float(written.replace(",", ".")))
    found = _WHOLE.fullmatch(written)
    return int(re.sub(r"\D", "", found[1])) if found else None


def linked_cell(shown: str, target: str) -> str:
    """A cell that has a hyperlink. If it shows a URL, that wins: editing it keeps the old link."""
    if not shown or not target.startswith("http") or _WHOLE_URL.fullmatch(shown):
        return shown
    label = " ".join(shown.replace("[", "(").replace("]", ")").split())
    return f"[{label}]({target.replace(' ', '%20')})"


def cell_value(cell: str, field: str = "") -> str:
    """What a cell says. Of a link, a field for URLs takes the target, and any other the words."""
    link = "](" in cell and LINK.fullmatch(cell.strip())
    return link[2 if field.endswith("url") else 1] if link else cell


@dataclass(frozen=True, slots=True)
class Table:
    """A text that has a header, and where its fields are."""

    text: str
    delimiter: str
    header_line: int
    header: list[str]
    positions: dict[str, int]

    def rows(self) -> Iterator[tuple[int, list[str]] | Problem]:
        """Each row that is not blank, with the number of its first line."""
        offset = passed = 0
        skip: int | None = self.header_line
        while skip is not None:
            offset += sum(map(len, islice(lines_of(self.text, offset), skip - passed)))
            passed = skip
            skip = yield from self._rows_from(offset, passed)
            if skip is None:
                return
            line = next(islice(lines_of(self.text, offset), skip - passed - 1, None))
            # Most programs that write tabs quote nothing, and a snippet may start with a quote.
            if self.delimiter == "\t" and line.count("\t") == len(self.header) - 1:
                yield skip, line.removesuffix("\n").split("\t")
            else:
                yield Problem(f"line {skip}: a quote is not closed, or a cell is too long")

    def _rows_from(
        self, offset: int, passed: int
    ) -> Generator[tuple[int, list[str]], None, int | None]:
        """Rows up to a line whose open quote would take in the next ones. Returns its number."""
        width = len(self.header)
        spaced = all(cell.startswith(" ") for cell in self.header[1:])
        lines = lines_of(self.text, offset)
        reader = csv.reader(lines, delimiter=self.delimiter, skipinitialspace=spaced)
        line = passed + 1
        try:
            for cells in reader:
                end = passed + reader.line_num
                if end > line and (len(cells) != width or any(map(self._holds_rows, cells))):
                    return line
                if "".join(cells).strip() and cells != self.header:
                    yield line, cells if len(cells) == width else self._fitted(cells)
                line = end + 1
        except csv.Error:
            return line
        return None

    def fields(self, cells: Sequence[str]) -> dict[str, str]:
        """A row's cell for each field that the header names."""
        return {field: cell_value(cells[at], field) for field, at in self.positions.items()}

    def overfull(self, line: int) -> Problem:
        """What to say of a row that has more cells than the header."""
        return Problem(f'line {line}: too many cells: quote those that hold "{self.delimiter}"')

    def _holds_rows(self, cell: str) -> bool:
        """Whether a cell of several lines has one that is a row: its own cells, and a URL."""
        rows = (line.split(self.delimiter) for line in cell.split("\n")[1:])
        at = self.positions.get("url", 0)
        return any(len(row) > max(at, 1) and _URL.fullmatch(row[at]) for row in rows)

    def _fitted(self, cells: list[str]) -> list[str]:
        """Pad a short row. In a long one, join what a delimiter in unquoted text has split."""
        width = len(self.header)
        while len(cells) > width and not cells[-1].strip():
            cells.pop()
        fitted = [[cells[0]]]
        for position, cell in enumerate(cells[1:], 1):
            excess = len(fitted) + len(cells) - position > width
            if excess and cell.startswith(" "):
                fitted[-1].append(cell)
            else:
                fitted.append([cell])
        return [*map(self.delimiter.join, fitted), *[""] * (width - len(fitted))]


def find_table(text: str, columns: Columns, required: Sequence[str]) -> Table | None:
    """The table whose header, in the first lines, names the required fields.

    A title such as "Links" names one too, so the fullest header above the first address wins.
    """
    tables: list[Table] = []
    for number, line in enumerate(islice(lines_of(text), _MAX_LINES_ABOVE_HEADER), 1):
        if tables and _ADDRESS.search(line):
            break
        for delimiter in _DELIMITERS:
            header = next(csv.reader([line[:10_000]], delimiter=delimiter), [])
            headings = list(map(heading, header))
            positions = {
                field: headings.index(name)
                for field, names in columns.items()
                for name in reversed(names)
                if name in headings
            }
            if positions.keys() >= set(required) and "://" not in line:
                tables.append(Table(text, delimiter, number, header, positions))
    return max(tables, key=lambda t: (len(t.positions), sum(map(bool, t.header))), default=None)


def lines_of(text: str, start: int = 0) -> Iterator[str]:
    """The lines of a text, with their ends, one at a time."""
    # A StringIO takes four bytes a character, so a large file goes through it in parts.
    while start < len(text):
        end = text.find("\n", start + 10_000) + 1 or len(text)
        yield from io.StringIO(text[start:end])
        start = end
