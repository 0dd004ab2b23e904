"""CSV files as people and their spreadsheets save them."""

import csv
import io
import re
import unicodedata
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import islice

from charset_normalizer import from_bytes

from regretlab.classroom.names import visible
from regretlab.errors import InputError

BYTE_ORDER_MARK = "\ufeff"  # without it, Excel misreads accents
# Kept as text by a spreadsheet or by `_inert`, saved as a float, or marked as text by Brightspace.
_DRESSED_ID = re.compile(r"""="(.+)"|'(\d+|[-=+@].*)|(\d+)\.0|#(.*)""")
_FENCE = re.compile(r"(?<![^\r\n]) *(```|~~~).*?(?![^\r\n])")  # as Markdown has around a table
_NUMBER_OR_DASH = re.compile(r"[-+]?[\d.,]*%?")
_ENCODINGS = ["utf_8", "utf_16", "cp1252"]
_ROWS_ABOVE_HEADER = 30

Row = list[str]


@dataclass(frozen=True)
class Table:
    header: Row
    lines: list[tuple[int, Row]]
    """Each row below the header that is not blank, with its line in the file."""
    separator: str
    margin: int
    """How many empty columns come first."""

    def filled(self, row: Row) -> Row:
        """Return the row, as wide as the header."""
        if any(row[len(self.header) :]):
            raise InputError("it has more cells than the header; put text with a comma in quotes")
        return (row + [""] * len(self.header))[: len(self.header)]


def decoded(data: bytes) -> str:
    # Names are no prose to judge an encoding by, so none is sampled or refused for its looks.
    text = from_bytes(data, steps=1, chunk_size=1, threshold=1, cp_isolation=_ENCODINGS).best()
    if text is None:
        raise InputError("it is not a text file; save it as CSV")
    return str(text)


def tables_in(text: str, is_header: Callable[[Row], object]) -> Iterator[Table]:
    """Yield the table that each separator gives, if it gives a header."""
    text = _FENCE.sub("", unicodedata.normalize("NFC", text))
    for separator in ",;\t":
        file = io.StringIO(text, newline="")
        reader = csv.reader(file, delimiter=separator, skipinitialspace=True)
        rows = ([" ".join(visible(cell).split()) for cell in row] for row in reader)
        try:
            header = next(filter(is_header, islice(rows, _ROWS_ABOVE_HEADER)), [])
            lines = [(reader.line_num, row) for row in rows if any(row) and row != header]
        except csv.Error as error:
            raise InputError(f"it cannot be read as CSV ({error})") from None
        if used := [place for place, name in enumerate(header) if name]:
            below = [(line, row[used[0] :]) for line, row in lines]
            yield Table(header[used[0] : used[-1] + 1], below, separator, used[0])


def heading(cell: str) -> str:
    return "".join(filter(str.isalpha, cell.casefold()))


def id_in(cell: str) -> str:
    if re.fullmatch(r"\d[.,]\d+E\+\d+", cell):
        raise InputError(f"a spreadsheet has rounded the ID {cell}; format its column as text")
    dressed = _DRESSED_ID.fullmatch(cell)
    return "".join(filter(None, dressed.groups())) if dressed else cell


def csv_text(rows: list[Row], separator: str = ",", *, quote_all: bool = False) -> str:
    text = io.StringIO()
    writer = csv.writer(
        text, delimiter=separator, quoting=csv.QUOTE_ALL if quote_all else csv.QUOTE_MINIMAL
    )
    writer.writerows(map(_inert, row) for row in rows)
    return text.getvalue()


def _inert(cell: str) -> str:
    """Mark a cell as text if a spreadsheet would otherwise run it."""
    runs = cell.startswith(("=", "+", "-", "@", "\t", "\r")) and not _NUMBER_OR_DASH.fullmatch(cell)
    return f"'{cell}" if runs else cell
