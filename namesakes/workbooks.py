"""The sheets of an Excel or OpenDocument workbook, as CSV."""

import csv
import io
import re
import zipfile
import zlib
from contextlib import suppress

import python_calamine as calamine

from namesakes.errors import BadInputError
from namesakes.tables import linked_cell

_ZIP, _COMPOUND_FILE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_MAX_CELLS = 20_000_000
_LAST_CELL = re.compile(rb'<dimension ref="[A-Z]+\d+:([A-Z]{1,3})(\d{1,8})"')


def is_workbook(data: bytes) -> bool:
    """Whether a file starts as a workbook does. So do other office files, and ZIP archives."""
    return data.startswith((_ZIP, _COMPOUND_FILE))


def read_sheets(data: bytes, max_bytes: int) -> dict[str, str]:
    """Each visible sheet by its name. An error's message goes after the file's name."""
    try:
        if data.startswith(_ZIP):
            _check_size(data, max_bytes)
        with calamine.load_workbook(io.BytesIO(data)) as workbook:
            return {
                sheet.name: _as_csv(workbook, sheet.name)
                for sheet in workbook.sheets_metadata
                if sheet.visible == calamine.SheetVisibleEnum.Visible
                and sheet.typ == calamine.SheetTypeEnum.WorkSheet
            }
    except (calamine.CalamineError, zipfile.BadZipFile, zlib.error, RuntimeError, ValueError):
        raise BadInputError(
            "is not a workbook, or is damaged or has a password: save it as CSV"
        ) from None


def _check_size(data: bytes, max_bytes: int) -> None:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(member.file_size for member in archive.infolist()) > max_bytes:
            raise BadInputError(f"unpacks to over the limit of {max_bytes // 10**6} MB: split it")
        # The reader takes memory for every cell up to the last, even if those between are empty.
        for name in archive.namelist():
            with archive.open(name) as member:
                last = _LAST_CELL.search(member.read(4096))
            if last and _column_number(last[1]) * int(last[2]) > _MAX_CELLS:
                raise BadInputError(
                    f"has a sheet that reaches cell {(last[1] + last[2]).decode()}:"
                    " delete its unused rows and columns, or save it as CSV"
                )


def _column_number(letters: bytes) -> int:
    return sum(26**place * (code - ord("A") + 1) for place, code in enumerate(reversed(letters)))


def _as_csv(workbook: calamine.CalamineWorkbook, name: str) -> str:
    try:
        sheet = workbook.get_sheet_by_name(name, load_merged_cells=True, load_hyperlinks=True)
        merged, hyperlinks = sheet.merged_cell_ranges, sheet.hyperlinks
    except (calamine.HyperlinksNotSupported, calamine.MergedCellsNotSupported):
        sheet, merged, hyperlinks = (
            workbook.get_sheet_by_name(name, load_merged_cells=False),
            [],
            [],
        )
    rows = [list(map(_shown, row)) for row in sheet.to_python(skip_empty_area=False)]
    for link in hyperlinks:
        row, column = link.range[0]
        with suppress(IndexError):
            rows[row][column] = linked_cell(rows[row][column], link.target or "")
    # A name in a cell that spans several rows is each row's.
    for (top, column), (bottom, _) in merged:
        for cells in rows[top + 1 : bottom + 1]:
            cells[column : column + 1] = rows[top][column : column + 1]
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(rows)
    return text.getvalue()


def _shown(value: object) -> str:
    """A cell as text. A workbook holds every number as a float, and dates come out as ISO 8601."""
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)
