"""Numbers as text."""

import math
from collections.abc import Callable, Iterable

import numpy as np
from numpy.typing import ArrayLike

_RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
_LOWERED = {raised: plain for plain, raised in _RAISED.items()}


def power(exponent: int) -> str:
    return "10" + str(exponent).translate(_RAISED)


def _unpadded(text: str) -> str:
    return text.rstrip("0").rstrip(".") if "." in text else text


def number(value: ArrayLike, digits: int = 4) -> str:
    """About `digits` significant digits, with no padding zeros.

    Only 0 prints as 0, and a value just under 1 gets the digits to show it.
    """
    # The last few bits differ from one machine to another, and must not decide which way a half is rounded.
    x = float(f"{float(value):.12g}")  # type: ignore[arg-type]
    size, sign = abs(x), "−" * (x < 0)
    if not math.isfinite(x):
        return "none" if math.isnan(x) else f"{sign}∞"
    if size == 0:
        return "0"
    if not 1e-4 <= size < 1e7:
        mantissa, exponent = f"{size:.{digits - 2 if digits <= 4 else digits - 1}e}".split("e")
        return f"{sign}{_unpadded(mantissa)}×{power(int(exponent))}"
    magnitude = math.floor(math.log10(size))
    places = digits - 1 - (0 if magnitude == 1 and digits == 4 else magnitude)  # 13.816 beside 6.908
    if 1e-8 < 1 - size < 10.0**-places:
        places = 1 - math.floor(math.log10(1 - size))
    return sign + _unpadded(f"{size:.{max(places, 0)}f}")


def short(value: ArrayLike) -> str:
    return number(value, 3)


def tex(value: ArrayLike, digits: int = 4) -> str:
    """`number`, for use between dollar signs."""
    mantissa, _, exponent = number(value, digits).replace("−", "-").partition("×10")
    return rf"{mantissa} \times 10^{{{exponent.translate(_LOWERED)}}}" if exponent else mantissa


def exact(value: float) -> str:
    """A value that someone chose, with all its digits and no more."""
    if value and not 1e-9 <= abs(value) < 1e15:
        return repr(float(value)).replace("-", "−")
    return np.format_float_positional(value + 0.0, trim="-").replace("-", "−")


def chosen(value: float, digits: int = 4) -> str:
    """`exact` for a value that looks typed or comes from a slider, and `number` for one computed."""
    tidy = float(f"{value:.12g}")
    typed = abs(tidy - value) <= 4e-16 * abs(value) and not 0 < abs(value) < 1e-9
    return exact(tidy) if typed else number(value, digits)


def chance(p: float, complement: float) -> str:
    """A probability. Its complement is given too, because it keeps the digits that p loses near 1."""
    return f"1 − {number(complement)}" if 0 < complement < 1e-7 else chosen(p)


def percent(share: float) -> str:
    share = round(share, 12) or share  # as in `number`
    if 0 < share < 0.0005 or 0.9995 < share < 1:
        return "under 0.1%" if share < 0.5 else "over 99.9%"
    places = 1 if 0 < abs(share) < 0.0995 or 0.995 <= share < 1 else 0
    return _unpadded(f"{100 * share + 0.0:.{places}f}").replace("-", "−") + "%"


def written(metric: str) -> Callable[..., str]:
    return percent if metric == "accuracy" else number


def bracketed(text: str) -> str:
    """A number that can follow an operator or a function's name."""
    return f"({text})" if "−" in text or "×" in text else text


def terms(texts: Iterable[str]) -> list[str]:
    """Each text `bracketed`, for a read-out that does arithmetic with it."""
    return [bracketed(text) for text in texts]


def ratio(value: float) -> str:
    """How many times larger one thing is than another."""
    return number(value, 3 if value < 100 else 4)


def each(write: Callable[..., str], *columns: ArrayLike) -> list[str]:
    """One text for each row of the table."""
    return [write(*row) for row in zip(*(c.ravel().tolist() for c in np.broadcast_arrays(*columns)), strict=True)]


def numbers(values: ArrayLike, digits: int = 4) -> list[str]:
    return [number(value, digits) for value in np.ravel(values).tolist()]
