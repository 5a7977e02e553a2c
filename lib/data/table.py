"""Read an uploaded file or pasted cells into a table, or say plainly why not."""

import re
from collections.abc import Iterable, Iterator
from itertools import dropwhile, islice
from typing import Any

import pandas as pd
from charset_normalizer import from_bytes

from .cells import Ambiguous, Numbers, blank_missing, looks_numeric, read_numbers, unique_labels
from .layout import SEPARATORS, Row, find_header, find_separator, holds_units, sample_rows, split_rows

__all__ = ["MAX_BYTES", "MAX_COLUMNS", "MAX_ROWS", "Ambiguous", "read_table"]

MAX_BYTES = 25 * 2**20
MAX_ROWS = 200_000
MAX_COLUMNS = 500
_MAX_LINES = 2**20 + 1  # A whole sheet, since spreadsheets also save their empty rows.
_MAX_LINE_LENGTH = 100_000
_BATCH_CELLS = 200_000

_WORKBOOK_ENDINGS = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods", ".numbers")
_WORKBOOK_STARTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_TOTALS = {"total", "totals", "grand total", "sum"}
_TOO_MANY_ROWS = f"The table has more than {MAX_ROWS:,} rows. Use a sample of them."
_NO_ROWS = "The table has no rows of data."


def read_table(
    content: bytes,
    name: str,
    *,
    decimal: str | None = None,
    separator: str | None = None,
    header: int | None = None,
) -> pd.DataFrame:
    """The table in a delimited text file, indexed by the row numbers that a spreadsheet would show.

    Columns of numbers are float64 and the others are text, with NaN for missing values. A column with
    a stray word, or with numbers that nothing settles (1,234), stays text: `select` raises if it is chosen.
    `.attrs["skipped"]` is a sentence that names the rows taken for titles, units, totals or notes, if any.

    The keywords answer an `Ambiguous`: `decimal` is "." or ",", `separator` is a key of `SEPARATORS`,
    and `header` is the number of the row of names, or 0 for none. Bad input raises `ValueError`.
    """
    if decimal not in (None, ".", ","):
        raise ValueError("The decimal mark must be a point or a comma.")
    if separator is not None and separator not in SEPARATORS:
        raise ValueError("The separator must be a comma, semicolon, tab, vertical bar or space.")
    lines = _read_lines(content, name)
    if declared := re.fullmatch(r'"?sep=([,;|\t])"?', lines[0]):
        # Excel obeys this line and does not show it as a row.
        separator, lines = declared[1], lines[1:]
    separator = separator or find_separator(lines)
    sample = sample_rows(lines, separator)
    if header is None:
        header = find_header(sample)
    names, start = _names_and_start(lines, sample, header, separator)
    skipped = [number for number, _ in sample if header != number < start]
    rows = dropwhile(lambda row: row[0] < start, split_rows(lines, separator))
    columns = _columns(_data_rows(rows, names, separator, skipped), len(names))
    labels = unique_labels(text or f"Column {j + 1}" for j, text in enumerate(names))
    kept = {
        label: column
        for label, text, column in zip(labels, names, columns, strict=True)
        if text or column.notna().any()
    }
    if len(kept) < 2:
        raise ValueError("Only one column holds anything. The table needs an outcome and a feature.")
    table = _with_numbers(kept, decimal, separator)
    table.attrs["skipped"] = _account_of(sorted(skipped))
    return table


def _account_of(skipped: list[int]) -> str:
    if len(skipped) < 2:
        return "".join(f"Row {number} was skipped as a title, units, a total or a note." for number in skipped)
    *first, last = skipped if len(skipped) <= 5 else [*skipped[:4], f"{len(skipped) - 4:,} more"]
    return f"Rows {', '.join(map(str, first))} and {last} were skipped as titles, units, totals or notes."


def _read_lines(content: bytes, name: str) -> list[str]:
    if len(content) > MAX_BYTES:
        raise ValueError(f"The file is larger than {MAX_BYTES // 2**20} MB. Use fewer rows or columns.")
    if name.lower().endswith(_WORKBOOK_ENDINGS) or content.startswith(_WORKBOOK_STARTS):
        raise ValueError("This looks like a workbook or a zip file. Paste its cells, or save it as CSV.")
    # Tables have too little prose to tell code pages apart by, so the first of these that fits is taken.
    match = from_bytes(
        content, cp_isolation=["utf_8", "utf_16", "cp1252"], steps=1, chunk_size=1, preemptive_behaviour=False
    ).best()
    if match is None or "\0" in (text := str(match)):
        raise ValueError("The file is not text in a known encoding. Save it as CSV UTF-8.")
    if not text.strip():
        raise ValueError("The file is empty.")
    if re.match(r'\s*(?:<[?!]|<html|<table|[\[{]\s*[\[{]|\{\s*"|%PDF)', text[:1000], re.IGNORECASE):
        raise ValueError("This looks like JSON, HTML, XML or PDF. Paste the cells, or save them as CSV.")
    if max(text.count("\n"), text.count("\r")) > _MAX_LINES:
        raise ValueError(_TOO_MANY_ROWS)
    # \x1a ends files from DOS programs, and \ufeff is left inside files that were joined.
    text = text.replace("\ufeff", "").removesuffix("\x1a")
    lines = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n").split("\n")
    if max(map(len, lines)) > _MAX_LINE_LENGTH:
        raise ValueError(
            f"A row is longer than {_MAX_LINE_LENGTH:,} characters. Keep only the columns you need, "
            f"{MAX_COLUMNS} at most."
        )
    return lines


def _width(cells: list[str]) -> int:
    return max((j + 1 for j, cell in enumerate(cells) if cell), default=0)


def _names_and_start(lines: list[str], sample: list[Row], header: int, separator: str) -> tuple[list[str], int]:
    """The names of the columns, empty where there is none, and the row at which the data start."""
    if header:
        names = dict(sample).get(header, [])
        if not names:
            raise ValueError(f"Row {header} does not hold the names of the columns.")
        start = header + 1 + holds_units(sample, header + 1)
    else:
        # Titles are the rows above the first that holds a number or several cells.
        start = next((n for n, cells in sample if sum(map(bool, cells)) > 1 or any(map(looks_numeric, cells))), 1)
    body = [cells for number, cells in sample if number >= start and not _is_remark(cells, separator)]
    if not header:
        names = [""] * (sorted(map(len, body))[len(body) // 2] if body else 0)
    elif names[0] == "#" and separator == " " and body and len(names) > len(body[0]):
        names = names[1:]  # NumPy's savetxt
    elif body and lines[header].startswith('"') and _has_row_names(body, len(names)):
        names = ["", *names]
    if not names:
        # Reading on reports the fault that cut the sample short, if there was one.
        next(split_rows(lines, separator), None)
        raise ValueError(_NO_ROWS)
    if max(map(_width, [names, *body])) > MAX_COLUMNS:
        raise ValueError(f"The table has more than {MAX_COLUMNS} columns. Keep only those you need.")
    return names[:MAX_COLUMNS], start


def _has_row_names(body: list[list[str]], named: int) -> bool:
    """Whether rows start with a label that has no name above it, like the quoted ones of R's write.table."""
    if any(len(cells) != named + 1 for cells in body) or not any(cells[-1] for cells in body):
        return False
    labels = {cells[0] for cells in body}
    return len(labels) == len(body) and all(label.isdigit() or not looks_numeric(label) for label in labels)


def _is_remark(cells: list[str], separator: str) -> bool:
    return cells[0] == "#" if separator == " " else cells[0].startswith("# ") and not any(cells[1:])


def _data_rows(rows: Iterable[Row], names: list[str], separator: str, skipped: list[int]) -> Iterator[Row]:
    """The rows at the table's width. Remarks, repeats of the header, and a total and notes below go to `skipped`."""
    width = len(names)
    held: list[Row] = []  # Rows that are not data if they turn out to end the file.
    previous = totals = 0
    for number, cells in rows:
        first = cells[0]
        if cells == names or (first.startswith("#") and _is_remark(cells, separator)):
            skipped.append(number)
            continue
        set_apart = held or len(cells) < width or number > previous + 1
        previous = number
        is_total = first.lower() in _TOTALS
        totals += is_total  # More than one, and "Total" is just a value of the first column.
        if (is_total and totals == 1) or (set_apart and not any(cells[1:]) and not looks_numeric(first)):
            held.append((number, cells))
            if len(held) > MAX_ROWS:
                raise ValueError(_TOO_MANY_ROWS)
            continue
        if held:
            yield from (_fit(row, width, separator) for row in held)
            held.clear()
        yield (number, cells) if len(cells) == width else _fit((number, cells), width, separator)
    skipped += (number for number, _ in held)


def _fit(row: Row, width: int, separator: str) -> Row:
    number, cells = row
    # Between spaces an empty cell leaves no trace, so there is no telling which one a short row lacks.
    if "".join(cells[width:]).strip() or (separator == " " and len(cells) < width):
        advice = "Write NA in empty cells, and put" if separator == " " else "Name every column, and put"
        raise ValueError(
            f"Row {number} has {len(cells)} cells, but the table has {width} columns. "
            f"{advice} quotation marks around cells that contain {SEPARATORS[separator].lower()}."
        )
    return number, cells[:width] + [""] * (width - len(cells))


def _columns(rows: Iterator[Row], width: int) -> list["pd.Series[str]"]:
    """The rows as columns of text, converted in batches to keep memory low and let other threads run."""
    numbers: list[int] = []
    batches: list[list[pd.Series[str]]] = []
    while True:
        cells: list[str] = []
        for number, row in islice(rows, _BATCH_CELLS // width):
            numbers.append(number)
            cells += row
        if not cells:
            break
        if len(numbers) > MAX_ROWS:
            raise ValueError(_TOO_MANY_ROWS)
        # Only short rows under a wide header can make more cells than the file has bytes.
        if len(numbers) * width > MAX_BYTES:
            raise ValueError("The table has too many cells. Keep only the columns you need.")
        batches.append([pd.Series(cells[j::width], dtype="str") for j in range(width)])
    if not numbers:
        raise ValueError(_NO_ROWS)
    index = pd.Index(numbers, name="row")
    parts = zip(*batches, strict=True)
    return [blank_missing(pd.concat(part, ignore_index=True)).set_axis(index) for part in parts]


def _with_numbers(columns: dict[str, "pd.Series[str]"], decimal: str | None, separator: str) -> pd.DataFrame:
    """The table, with each column as numbers if all its cells are numbers and their decimal mark is known."""
    table: dict[str, pd.Series[Any]] = dict(columns)
    marks: set[str] = set()
    unsettled: dict[str, Numbers] = {}
    for label, cells in columns.items():
        numbers = read_numbers(cells)
        if numbers.found.sum() == cells.count():
            marks |= numbers.marks
            if (values := numbers.values(decimal)) is None:
                unsettled[label] = numbers
            else:
                table[label] = pd.Series(values, cells.index)
    for label, numbers in unsettled.items():
        # Between commas, a bare 1.234 is itself a sign of decimal points.
        bare = separator == "," and not columns[label].str.contains(",").any()
        signs = marks | {"."} if bare else marks
        if len(signs) == 1:
            table[label] = pd.Series(numbers.values(*signs), columns[label].index)
    return pd.DataFrame(table)
