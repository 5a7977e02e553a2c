"""Where the table is in a text: its separator, its rows and its header."""

import csv
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from .cells import MAYBE_MISSING, MISSING, Ambiguous, clip, looks_numeric

SEPARATORS = {"\t": "Tabs", ";": "Semicolons", "|": "Vertical bars", ",": "Commas", " ": "Spaces"}
_SAMPLE_ROWS = 100
_SAMPLE_CELLS = 30_000

Row = tuple[int, list[str]]


def split_rows(lines: Sequence[str], separator: str) -> Iterator[Row]:
    """The rows that hold something, numbered as in a spreadsheet: a cell's line breaks don't count."""
    if separator == " ":
        lines = [line.strip() for line in lines]
    reader = csv.reader((line + "\n" for line in lines), delimiter=separator, skipinitialspace=True)
    number = start = 0
    try:
        for cells in reader:
            if reader.line_num > start + 1:
                # A stray quotation mark would swallow the rows below it, so these must pair up exactly.
                span = lines[start : reader.line_num]
                next(csv.reader(span, delimiter=separator, skipinitialspace=True, strict=True))
            number, start = number + 1, reader.line_num
            if "".join(cells).strip():
                yield number, cells
    except csv.Error:
        raise ValueError(
            f'Row {number + 1} opens a quotation mark (") that is not closed. Remove or close it.'
        ) from None


def sample_rows(lines: Sequence[str], separator: str) -> list[Row]:
    """The first rows, trimmed. Faults are left for the full reading to report."""
    rows: list[Row] = []
    size = 0
    with suppress(ValueError):
        for number, cells in islice(split_rows(lines, separator), _SAMPLE_ROWS):
            rows.append((number, [cell.strip() for cell in cells[:_SAMPLE_CELLS]]))
            size += len(cells)
            if size > _SAMPLE_CELLS:
                break
    return rows


class _Split(NamedTuple):
    """How well a separator divides the first lines; the greater, the better."""

    clean: bool  # Most rows are left with no other separator, except as a decimal comma.
    rows: int
    numbers: int


def _try_separator(lines: Sequence[str], separator: str) -> _Split:
    rows = [cells for _, cells in sample_rows(lines, separator) if len(cells) > 1]
    if separator == " " and rows:
        # Any sentence has spaces, so only rows of one length count.
        ((width, _),) = Counter(map(len, rows)).most_common(1)
        rows = [cells for cells in rows if len(cells) == width]
    words = [[cell for cell in cells if not looks_numeric(cell)] for cells in rows]
    clean = sum(not any(mark in "".join(row) for mark in "\t;|,") for row in words)
    return _Split(2 * clean > len(rows), len(rows), sum(map(len, rows)) - sum(map(len, words)))


def find_separator(lines: Sequence[str]) -> str:
    # Line by line, because under a wrong separator quotation marks don't pair up.
    sample = list(islice(filter(str.strip, lines), _SAMPLE_ROWS))
    sample = [line + '"' * (line.count('"') % 2) for line in sample]
    splits = {separator: _try_separator(sample, separator) for separator in SEPARATORS}
    if not splits[" "].clean:
        del splits[" "]
    most = max(split.rows for split in splits.values())
    likely = [separator for separator, split in splits.items() if 2 * split.rows > most]
    if not likely:
        raise ValueError(
            "Only one column was found. The table needs an outcome and a feature, "
            "separated by commas, semicolons, tabs or spaces."
        )
    if "\t" in likely:
        return "\t"
    if likely == [",", " "] and splits[","].clean and splits[" "].numbers:
        raise Ambiguous(
            "The columns could be separated by commas or by spaces. Which is it?",
            "separator",
            {separator: SEPARATORS[separator] for separator in likely},
        )
    return max(likely, key=lambda separator: (separator != " ", splits[separator]))


class _Look(NamedTuple):
    """How a row compares with the rest of the table."""

    number: int
    filled: int
    words: int
    alike: int  # Numbers in columns of numbers, and words that recur in their column.
    unlike: int  # Words in columns of numbers.
    unique: int  # Words found nowhere else in their column.


def _compare(rows: Sequence[Row]) -> list[_Look]:
    blank = MISSING | MAYBE_MISSING
    values = [
        frozenset((j, cell.lower()) for j, cell in enumerate(cells) if cell.lower() not in blank) for _, cells in rows
    ]
    # A header that is repeated further down must not vouch for itself.
    seen = Counter(value for row in set(values) for value in row)
    numbers = {value for value in seen if looks_numeric(value[1])}
    votes: Counter[int] = Counter()
    for row in values[len(values) // 3 :]:
        for value in row:
            votes[value[0]] += 1 if value in numbers else -1
    looks = []
    for (number, cells), row in zip(rows, values, strict=True):
        among_numbers = {value for value in row if votes[value[0]] > 0}
        recurring = {value for value in row - among_numbers if seen[value] > 1}
        alike = len(among_numbers & numbers) + len(recurring)
        unique = len(row - among_numbers - recurring)
        unlike = len(among_numbers - numbers)
        looks.append(_Look(number, sum(map(bool, cells)), len(row - numbers), alike, unlike, unique))
    return looks


def holds_units(rows: Sequence[Row], number: int) -> bool:
    """Whether a row has words over columns of numbers, and no cell that could be a value of its column."""
    return any(look.number == number and look.unlike and not look.alike for look in _compare(rows))


def find_header(rows: Sequence[Row]) -> int:
    """The number of the row that names the columns, or 0 if none does."""
    cells = dict(rows)
    looks = [look for look in _compare(rows) if look.filled > 1]
    if not looks:
        return 0
    is_data = [look.alike and not look.unlike for look in looks]
    # Two in a row, since a title such as "Patients,120" can pass for one row of data.
    start = next((i for i in range(len(looks) - 1) if is_data[i] and is_data[i + 1]), 1)
    names = [look for look in looks[:start] if look.unlike > look.alike]
    names = names or [look for look in looks[:start] if not look.alike]
    if names:
        # The header is the fullest of them, but a sentence split into more cells than the data has is not.
        width = max(len(cells[look.number]) for look in looks[start:] or looks)
        fullness = {look.number: (look.filled <= width, look.filled, look.words) for look in names}
        choices = [number for number in fullness if fullness[number] == max(fullness.values())]
        # A blank row ends a title.
        choices = [n for n in choices if all(above in cells for above in range(n, choices[-1]))]
        if len(choices) == 1:
            return choices[0]
    else:
        first = looks[0]
        filled = [cell for cell in cells[first.number] if cell]
        numbered = filled == [str(j) for j in range(len(filled))]  # pandas' default names
        if not (first.unlike or first.unique or numbered):
            return 0
        choices = [look.number for look in looks[: max(start, 1)]]
    labels = {number: f"Row {number}: {clip(', '.join(cells[number]), 50)}" for number in choices[-4:]}
    raise Ambiguous(
        "It is not clear which row holds the names of the columns, if any. Which is it?",
        "header",
        labels | {0: "None: the columns have no names"},
    )
