"""What a numeric problem is."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

TOLERANCE = 0.02  # an answer is right if it is off by no more than this share of the true value
ADVICE = (
    "Use natural logarithms. Keep at least three significant digits as you work and in your answer. "
    f"An answer within {TOLERANCE:.0%} of the exact one is right."
)


@dataclass(frozen=True)
class Slip:
    """The number that a known mistake leads to."""

    value: float
    hint: str
    """It names the mistake, and leaves the answer to the student."""


@dataclass(frozen=True)
class Problem:
    """All its words are HTML, with $…$ for a formula; see `markup`."""

    title: str
    text: str
    asked: str
    """What to call the answer, beside the place for it."""
    answer: float
    solution: Sequence[str]
    slips: Sequence[Slip]
    figure: str
    state: Mapping[str, float | str]
    """The state in which that figure shows the answer."""
    least: float = 0
    """Numbers that make the answer or a slip smaller than this are not set, because rounding would spoil them."""
