"""Reading the number that a student typed."""

import math
import re

LONGEST = 40
HOW_TO_WRITE = "Type one number, such as 0.25, −1.5, 2.5e-3, 1/4 or 25%. Work out any formula first."

_MINUS = str.maketrans("−–—‐‑", "-----")
_RAISED = str.maketrans("⁺⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "+-0123456789")
_DECIMAL = r"[+-]? ?(?:\d+[.,]?\d*|[.,]\d+)"
_POWER = r"e(?P<e>[+-]?\d+)| ?[×x*·] ?10(?:\^(?P<caret>[+-]?\d+)|(?P<raised>[⁺⁻]?[⁰¹²³⁴⁵⁶⁷⁸⁹]+))"
_NUMBER = re.compile(rf"(?P<top>{_DECIMAL})(?:{_POWER}| ?/ ?(?P<bottom>{_DECIMAL})| ?(?P<percent>%))?")


def _decimal(text: str, exponent: str = "0") -> float:
    """No answer reaches a thousand, so a comma is always a decimal mark."""
    return float(f"{text.replace(' ', '').replace(',', '.')}e{exponent}")


def read_number(text: str) -> float:
    """A decimal, with a power of ten or a per cent sign if wanted, or a fraction. Otherwise a ValueError says why."""
    if len(text) > LONGEST:
        raise ValueError(f"That is longer than {LONGEST} characters. {HOW_TO_WRITE}")
    found = _NUMBER.fullmatch(" ".join(text.lower().translate(_MINUS).split()))
    if not found:
        raise ValueError(HOW_TO_WRITE)
    exponent = "-2" if found["percent"] else found["e"] or found["caret"] or found["raised"] or "0"
    bottom = _decimal(found["bottom"] or "1")
    if bottom == 0:
        raise ValueError("That fraction divides by zero.")
    value = _decimal(found["top"], exponent.translate(_RAISED)) / bottom
    if not math.isfinite(value):
        raise ValueError("That number is too large.")
    return value
