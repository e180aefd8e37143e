"""CSV files as an LMS or a spreadsheet saves them, written back in the same form."""

import csv
import io
from dataclasses import dataclass
from pathlib import Path

from bs4.dammit import UnicodeDammit

from autograde.errors import CourseError

MOST_BYTES = 20 * 10**6


@dataclass
class Table:
    rows: list[list[str]]
    delimiter: str
    encoding: str
    newline: str
    mark: str
    """The byte-order mark, if the file had one."""

    def to_bytes(self) -> bytes:
        text = io.StringIO()
        csv.writer(text, delimiter=self.delimiter, lineterminator=self.newline).writerows(self.rows)
        return (self.mark + text.getvalue()).encode(self.encoding)


def read(path: Path) -> Table:
    if not path.is_file():
        raise CourseError(f"There is no file called {path}.")
    if path.stat().st_size > MOST_BYTES:
        raise CourseError(f"{path} is over {MOST_BYTES // 10**6} MB, too large for a class list.")
    if not (data := path.read_bytes()):
        raise CourseError(f"{path} is empty.")
    # Excel saves UTF-8, UTF-16 with a byte-order mark, or in the West Windows-1252.
    decoded = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"])
    text, encoding = decoded.unicode_markup or "", decoded.original_encoding or "utf-8"
    if "\0" in text or decoded.contains_replacement_characters:
        raise CourseError(f'{path} is not a CSV file. Save it as "CSV UTF-8".')
    try:
        splits = {d: list(csv.reader(io.StringIO(text, newline=""), delimiter=d)) for d in ",;\t"}
    except csv.Error as error:
        raise CourseError(f"{path} is not a CSV file: {error}.") from None
    # Names such as "Quill, Ada" put commas in any file, but not into all its lines alike.
    delimiter = max(splits, key=lambda d: _evenness(splits[d]))
    mark = "\ufeff" if len(data) > len(decoded.markup) else ""
    return Table(splits[delimiter], delimiter, encoding, "\r\n" if "\r" in text else "\n", mark)


def _evenness(rows: list[list[str]]) -> tuple[int, int]:
    widths = [len(row) for row in rows if len(row) > 1]
    return max(((widths.count(width), width) for width in set(widths)), default=(0, 0))
