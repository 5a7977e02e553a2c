"""Choose an outcome and features from a table, and turn them into arrays to fit."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from .cells import NO, YES, Ambiguous, Numbers, clip, number_text, read_numbers, unique_labels

MAX_CLASSES = 50

_OUTCOME_NAME = re.compile(r"y|outcome|target|label|class|response|result|diagnosis|survived", re.IGNORECASE)
_ID_NAME = re.compile(
    r"(?i:(.*[ _.-])?id|id[ _.-].*|identifier|#|index|idx|obs|n[or]\.?|unnamed: \d+|row[ _.]?(names?)?"
    r"|(row|case|sample|serial|subject|patient)[ _.]?(number|no\.?))|.*[a-z]I[dD]"
)
_NEGATION = re.compile(r"(not?|non)\b|un|non|-$")


@dataclass(frozen=True)
class Selection:
    """The chosen columns, for the rows that have a value in all of them."""

    X: NDArray[np.float64]
    y: NDArray[np.float64]
    rows: NDArray[np.int64]
    feature_names: tuple[str, ...]
    outcome_name: str
    left_out: int
    missing: dict[str, int]


class _Column:
    """One column, seen as numbers or as classes."""

    def __init__(self, table: pd.DataFrame, name: str) -> None:
        if name not in table.columns:
            raise ValueError(f"The table has no column “{clip(name)}”.")
        self.name = name
        self.cells = table[name]
        self.filled = self.cells.notna().to_numpy()
        self.is_text = self.cells.dtype.kind not in "fiu"
        if self.is_text:
            self.cells = self.cells.astype("str").str.strip()
        # `codes` says which of the distinct values, `keys`, each row holds: -1 for none.
        self.codes, self.keys = (self.cells.str.lower() if self.is_text else self.cells).factorize()
        self.counts = np.bincount(self.codes[self.filled], minlength=len(self.keys))

    @cached_property
    def numbers(self) -> Numbers:
        if self.is_text:
            return read_numbers(self.cells)
        values = self.cells.to_numpy(float, na_value=np.nan)
        return Numbers(values, values)

    @cached_property
    def words(self) -> NDArray[np.bool_]:
        return self.filled & ~self.numbers.found

    @cached_property
    def is_numeric(self) -> bool:
        """Whether it holds numbers, perhaps with stray words. "0" and "1+" are two classes instead."""
        if self.words.any() and len(self.keys) == 2 and self.counts.min() > 1:
            return False
        return bool(2 * self.words.sum() < self.filled.sum())

    @cached_property
    def classes(self) -> dict[str, int]:
        """The commonest values' codes by their labels, with the likeliest to count as 1 first."""
        codes = np.argsort(-self.counts, kind="stable")[:MAX_CLASSES].tolist()
        codes.sort(key=self._rank, reverse=True)
        return dict(zip(unique_labels(map(self._spelling, codes)), codes, strict=True))

    def _key(self, code: int) -> str:
        key: Any = self.keys[code]
        return key if self.is_text else number_text(key)

    def _spelling(self, code: int) -> str:
        return str(self.cells[self.codes == code].value_counts().idxmax()) if self.is_text else self._key(code)

    def _rank(self, code: int) -> tuple[bool, float, bool, bool, str]:
        key, row = self._key(code), np.argmax(self.codes == code)
        number = np.nan_to_num(self.numbers.point[row], nan=-np.inf) if self.is_numeric else 0.0
        negative = key in NO or bool(_NEGATION.match(key))
        # Late in the alphabet is a fair last resort: pass, present, positive, malignant, spam, survived.
        return not self.strays[row], number, key in YES, not negative, key

    @cached_property
    def strays(self) -> NDArray[np.bool_]:
        """The rows that hold a note or a slip, and not a class."""
        if self.is_numeric and self.words.any():
            return self.words
        if 2 < len(self.keys) <= MAX_CLASSES:
            answers = np.array([self._key(code) in YES | NO for code in range(len(self.keys))])
            order = np.lexsort((-self.counts, ~answers if answers.sum() > 1 else np.zeros_like(answers)))
            main, rest = self.counts[order[:2]], self.counts[order[2:]]
            rare = rest.max() <= np.clip(self.filled.sum() // 100, 1, 10) and 2 * rest.sum() < main.sum()
            # "Y" beside "yes" and "no" is no third class, however often it occurs.
            if rare or answers.all():
                return np.isin(self.codes, order[2:])
        return np.zeros_like(self.filled)

    def refuse(self, faulty: NDArray[np.bool_], problem: str) -> None:
        """Raise for the first of the faulty rows, if there is one."""
        if faulty.any():
            others = int(faulty.sum()) - 1
            more = f" It is one of {others + 1:,} such cells." if others else ""
            raise ValueError(f"{self._point_at(faulty)}, {problem}.{more} Correct it or leave it empty.")

    def _point_at(self, rows: NDArray[np.bool_]) -> str:
        i = int(rows.argmax())
        cell = self.cells.iloc[i]
        text = clip(cell) if self.is_text else number_text(cell)
        return f"Column “{self.name}” has “{text}” in row {self.cells.index[i]}"

    def values(self) -> NDArray[np.float64]:
        self.refuse(self.words, "which is not a number")
        values = self.numbers.values()
        if values is None:
            i = self.numbers.doubtful.argmax()
            cell, point, comma = self.cells.iloc[i], self.numbers.point[i], self.numbers.comma[i]
            raise Ambiguous(
                f"{self._point_at(self.numbers.doubtful)}, which depends on the decimal mark. Which is it?",
                "decimal",
                {
                    ".": f"Decimal point: {cell} is {number_text(point)}",
                    ",": f"Decimal comma: {cell} is {number_text(comma)}",
                },
            )
        self.refuse(np.isinf(values), "which is not a finite number")
        return values

    @property
    def is_feature(self) -> bool:
        return self.is_numeric or len(self.keys) == 2 or bool(self.strays.any())

    @property
    def counts_rows(self) -> bool:
        """Whether it goes up like row numbers, as a dose of 1, 2, 3 may too."""
        steps = np.diff(self.numbers.point[self.filled])
        gaps_allowed = len(steps) >= 30 or self.name == "Column 1"
        return bool(((steps >= 1) & (steps == steps.round()) if gaps_allowed else steps == 1).all())


def outcome_values(table: pd.DataFrame, column: str) -> list[str]:
    """The column's values, at most `MAX_CLASSES`, with the likeliest to count as 1 first."""
    return list(_Column(table, column).classes)


def guess_outcome(table: pd.DataFrame) -> str:
    """The column that looks most like an outcome; the last of equals."""

    def promise(name: str) -> tuple[bool, ...]:
        column = _Column(table, name)
        if not 2 <= len(column.keys) <= MAX_CLASSES:
            return False, bool(column.filled.any())
        two = len(np.unique(column.codes[column.filled & ~column.strays])) == 2
        answers = two and any(label.lower() in YES for label in column.classes)
        mostly_filled = bool(column.filled.mean() > 0.5)
        return True, mostly_filled, bool(_OUTCOME_NAME.fullmatch(name)), two, answers, not column.is_numeric

    return max(reversed(list(table.columns)), key=promise)


def feature_columns(table: pd.DataFrame, outcome: str) -> list[str]:
    """The columns of numbers or of two values, even with a few strays, which `select` then names."""
    return [name for name in table.columns if name != outcome and _Column(table, name).is_feature]


def guess_features(table: pd.DataFrame, outcome: str) -> list[str]:
    """Up to two features to start with; none if the table has only IDs and free text."""
    sound: list[_Column] = []
    last_resorts: list[tuple[bool, bool, str]] = []
    for name in table.columns:
        if name == outcome or _ID_NAME.fullmatch(name) or not (column := _Column(table, name)).is_feature:
            continue
        constant = len(column.keys) == 1
        faulty = (column.words | np.isinf(column.numbers.point) if column.is_numeric else column.strays).any()
        counter = not faulty and column.is_numeric and column.counts_rows
        if constant or faulty or counter or column.filled.mean() <= 0.5:
            last_resorts.append((constant, counter and name == "Column 1", name))
        else:
            sound.append(column)
    if sound:
        # Measurements draw better than two-valued columns.
        return [column.name for column in sorted(sound, key=lambda column: len(column.keys) == 2)[:2]]
    return [min(last_resorts, key=lambda entry: entry[:2])[2]] if last_resorts else []


def _outcome(column: _Column, positive: str) -> tuple[NDArray[np.bool_], str]:
    if len(column.keys) > MAX_CLASSES:
        raise ValueError(
            f"Column “{column.name}” has {len(column.keys):,} different values. "
            "Choose an outcome with a few classes, such as yes and no."
        )
    column.refuse(column.strays, "which does not match its other values")
    if not column.is_text:
        column.values()  # Refuses infinities.
    label = next((text for text in column.classes if text.lower() == positive.strip().lower()), None)
    if label is None:
        raise ValueError(f"Column “{column.name}” has no value “{clip(positive)}”.")
    name = f"{column.name} = {label}"
    if len(column.classes) > 2:
        rest = ", ".join(text for text in column.classes if text != label)
        name += f" (against the rest: {clip(rest, 40)})"
    return column.codes == column.classes[label], name


def _feature(column: _Column) -> tuple[NDArray[np.float64], str]:
    if column.is_numeric:
        return column.values(), column.name
    if len(column.keys) > 2:
        if column.numbers.found.any():
            column.refuse(column.words, "which is not a number")
        column.refuse(column.strays, "which does not match its other values")
        raise ValueError(
            f"Column “{column.name}” has {len(column.keys):,} different words. "
            "A feature must hold numbers, or just two values."
        )
    label, code = next(iter(column.classes.items()))
    return (column.codes == code).astype(float), f"{column.name} = {label}"


def select(table: pd.DataFrame, outcome: str, positive: str, features: Sequence[str]) -> Selection:
    """The arrays to fit, with y = 1 where the outcome is `positive`.

    Rows are left out only for missing values. Any other cell that can't be used raises `ValueError`,
    or `Ambiguous` if a keyword of `read_table` would settle it.
    """
    columns = {name: _Column(table, name) for name in (outcome, *features)}
    for name, column in columns.items():
        if not column.filled.any():
            raise ValueError(f"No rows are left: column “{name}” is empty.")
    y, outcome_name = _outcome(columns[outcome], positive)
    coded = [_feature(columns[name]) for name in features]
    keep = np.logical_and.reduce([column.filled for column in columns.values()])
    if not keep.any():
        raise ValueError("No rows are left: every row lacks a value in one of the chosen columns.")
    X = np.empty((keep.sum(), len(coded)))
    for j, (values, _) in enumerate(coded):
        X[:, j] = values[keep]
    return Selection(
        X=X,
        y=y[keep].astype(float),
        rows=table.index.to_numpy(np.int64)[keep],
        feature_names=tuple(name for _, name in coded),
        outcome_name=outcome_name,
        left_out=int((~keep).sum()),
        missing={name: int((~column.filled).sum()) for name, column in columns.items()},
    )
