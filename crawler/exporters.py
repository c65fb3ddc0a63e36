"""Scrapy's feed exports (`-o FILE`), made safe for personal data and for text from the web."""

from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import IO, Any

from scrapy import Field, Spider
from scrapy.exporters import CsvItemExporter
from scrapy.extensions.feedexport import FileFeedStorage

from namesakes.files import make_private_folder
from namesakes.spreadsheets import text_cell


class PrivateFileStorage(FileFeedStorage):
    """A new file is readable by its owner alone, as the store is."""

    def open(self, spider: Spider) -> IO[bytes]:
        path = Path(self.path)
        make_private_folder(path.parent)
        is_new = not path.exists()
        # Not made beforehand, which a feed in the mode "create" would refuse.
        file = super().open(spider)
        if is_new:
            # A file system with no modes, such as FAT, refuses any change.
            with suppress(PermissionError):
                path.chmod(0o600)
        return file


class InertCsvExporter(CsvItemExporter):
    """No cell is one that a spreadsheet would run as a formula."""

    def serialize_field(self, field: Mapping[str, Any] | Field, name: str, value: Any) -> Any:
        cell = super().serialize_field(field, name, value)
        return text_cell(cell) if isinstance(cell, str) else cell
