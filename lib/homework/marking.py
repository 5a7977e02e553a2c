"""Marking one answer."""

from ..figure.controls import as_link
from ..figure.formats import number
from ..figure.payloads import Marking
from .markup import solution, typeset
from .problem import TOLERANCE, Problem

CLOSE = 0.06  # rounding to two digits can cost this share


def _is_within(share: float, given: float, value: float) -> bool:
    return abs(given - value) <= share * abs(value)


def hint(problem: Problem, given: float) -> str:
    """For an answer that is wrong."""
    for slip in problem.slips:
        if _is_within(TOLERANCE, given, slip.value):
            return slip.hint
    if _is_within(CLOSE, given, problem.answer):
        return f"That is close, but more than {TOLERANCE:.0%} off. If you rounded, keep more digits."
    return "Check each step and try again, or open the worked solution."


def mark(problem: Problem, given: float) -> Marking:
    is_right = _is_within(TOLERANCE, given, problem.answer)
    if is_right:
        verdict = f"<strong>✓ Right.</strong> The answer is {number(problem.answer)}."
    else:
        verdict = f"<strong>✗ Not {number(given)}.</strong> {typeset(hint(problem, given))}"
    return Marking(
        right=is_right, verdict=verdict, solution=solution(problem), figure=problem.figure, link=as_link(problem.state)
    )
