"""What the text in a cell means: a number, a missing value or a word."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import NDArray

MISSING = frozenset({"", "na", "n/a", "n.a.", "#n/a", "#na", "#nv", "<na>", "nan", "-nan", "null", "\\n", "?", "."})
# These can also be real values: "None" among treatments, "-" beside "+".
DASHES = frozenset({"-", "--", "---", "–", "—", "−"})
MAYBE_MISSING = DASHES | {"none", "missing"}
YES = frozenset({"1", "yes", "y", "true", "t", "ja", "wahr", "oui", "vrai", "sí", "si", "sim", "verdadero"})
NO = frozenset({"0", "no", "n", "false", "f", "nein", "falsch", "non", "faux", "não", "falso"})

_SPACER = "[ \u00a0\u2009\u202f'’]"
_SYMBOLS = "$€£¥₹%"


def _number_pattern(mark: str, group: str) -> str:
    grouped = (
        f"[1-9][0-9]{{0,2}}(?:[{group}][0-9]{{3}})+"
        f"|[1-9][0-9]{{0,2}}(?:{_SPACER}[0-9]{{3}})+"
        f"|[1-9][0-9]?(?:[{group}][0-9]{{2}})+[{group}][0-9]{{3}}"  # lakhs: 12,34,567
    )
    fraction = "[.][0-9]*" if mark == "." else ",[0-9]+"  # "1." is a number, but "1," starts a list.
    digits = f"(?:[0-9]+|{grouped})(?:{fraction})?|[{mark}][0-9]+"
    return f"[-+]?(?:(?:{digits})(?:[eE][-+]?[0-9]+)?|[iI]nf(?:inity)?|INF)"


_PATTERNS = {".": _number_pattern(".", ","), ",": _number_pattern(",", ".")}
_NUMBER = re.compile("|".join(_PATTERNS.values()))


class Ambiguous(ValueError):
    """The file can be read in more than one way.

    Call `read_table` again with the keyword `option` set to one of the keys of `choices`.
    """

    def __init__(self, message: str, option: str, choices: Mapping[str, str] | Mapping[int, str]) -> None:
        super().__init__(message)
        self.option = option
        self.choices: dict[str | int, str] = dict(choices.items())


def clip(text: str, length: int = 80) -> str:
    """The text on one line, short enough for a label or a message."""
    text = " ".join(text.split())
    return text if len(text) <= length else text[: length - 1] + "…"


def unique_labels(texts: Iterable[str]) -> list[str]:
    """The texts, clipped, with repeats numbered."""
    labels: dict[str, None] = {}
    for text in map(clip, texts):
        label, copy = text, 1
        while label in labels:
            copy += 1
            label = f"{text} ({copy})"
        labels[label] = None
    return list(labels)


def number_text(value: float) -> str:
    return repr(float(value) + 0.0).removesuffix(".0")


def looks_numeric(cell: str) -> bool:
    """A quick test of one cell, for finding the layout. `read_numbers` has the last word."""
    return len(cell) < 50 and bool(_NUMBER.fullmatch(cell.strip(f"{_SYMBOLS}()-−– \u00a0\u202f")))


@dataclass(frozen=True)
class Numbers:
    """A column read with a decimal point and with a decimal comma; NaN where a cell is no such number."""

    point: NDArray[np.float64]
    comma: NDArray[np.float64]

    @property
    def found(self) -> NDArray[np.bool_]:
        return ~(np.isnan(self.point) & np.isnan(self.comma))

    @property
    def doubtful(self) -> NDArray[np.bool_]:
        """The cells, like 1,234, that are a different number each way."""
        return (self.point < self.comma) | (self.point > self.comma)

    @property
    def marks(self) -> set[str]:
        """The decimal marks that some cell can only be read with."""
        readings = {".": self.comma, ",": self.point}
        return {mark for mark, other in readings.items() if (self.found & np.isnan(other)).any()}

    def values(self, decimal: str | None = None) -> NDArray[np.float64] | None:
        """The numbers, or None if neither the column itself nor `decimal` settles the doubtful ones."""
        if len(marks := self.marks) == 1:
            (decimal,) = marks
        if decimal is None and self.doubtful.any():
            return None
        first, second = (self.comma, self.point) if decimal == "," else (self.point, self.comma)
        return np.where(np.isnan(first), second, first)


def read_numbers(cells: "pd.Series[str]") -> Numbers:
    """Every cell as a number, with either decimal mark."""
    if cells.str.contains(f"[{_SYMBOLS}(−–]").any():
        cells = _undress(cells)
    return Numbers(_parse(cells, ".", ","), _parse(cells, ",", "."))


def _parse(text: "pd.Series[str]", mark: str, group: str) -> NDArray[np.float64]:
    valid = text.str.fullmatch(_PATTERNS[mark]).to_numpy(bool)
    plain = text[valid].str.replace(group, "")
    if plain.str.contains(_SPACER).any():
        plain = plain.str.replace(_SPACER, "", regex=True)
    if mark == ",":
        plain = plain.str.replace(",", ".")
    values = np.full(len(text), np.nan)
    # Arrow's conversion rounds correctly and releases the GIL.
    values[valid] = plain.astype("float64[pyarrow]").to_numpy(float)
    return values


def _undress(text: "pd.Series[str]") -> "pd.Series[str]":
    """Remove a spreadsheet's formatting: typographic minus, one currency or percent sign, (5) for -5."""
    text = text.str.replace("[−–]", "-", regex=True)
    figures = text[text.str.fullmatch(f"(?:[-+0-9.,(){_SYMBOLS}]|{_SPACER})+")]
    symbols = [symbol for symbol in _SYMBOLS if figures.str.contains(symbol, regex=False).any()]
    # Dollars among euros, or 5% beside 0.05, are not on one scale, so they stay words.
    if len(symbols) == 1 and (symbols != ["%"] or figures.str.contains("%").all()):
        symbol = f"{_SPACER}*[{symbols[0]}]{_SPACER}*"
        text = text.str.replace(f"^([-+(]?){symbol}", r"\1", regex=True)
        text = text.str.replace(f"{symbol}([)]?)$", r"\1", regex=True)
    return text.str.replace(r"^\(([0-9.,]+)\)$", r"-\1", regex=True)


def blank_missing(cells: "pd.Series[str]") -> "pd.Series[str]":
    """The cells, trimmed, with NaN for every way of writing "no value"."""
    cells = cells.str.strip()
    folded = cells.str.lower()
    missing = folded.isin(MISSING)
    unsure = folded.isin(MAYBE_MISSING)
    if unsure.any():
        rest = folded[~missing & ~unsure]
        if rest.nunique() > 1 and not rest.eq("+").any():
            coded = rest.isin(YES | NO).to_numpy() | read_numbers(rest).found
            missing |= unsure if coded.mean() > 0.5 else folded.isin(DASHES)
    return cells.mask(missing) if missing.any() else cells
