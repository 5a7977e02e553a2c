"""From a seed to its problems, the same on every machine and in every release."""

from collections.abc import Sequence
from functools import partial
from hashlib import sha256
from itertools import combinations

from .kinds import KINDS, Option
from .problem import Problem

APART = 0.1  # the answer and the slips differ from each other by at least this share


def _pick(draw: str, quantity: str, options: Sequence[Option]) -> Option:
    """By a hash, because neither NumPy nor `random` promises to choose the same way in its next version."""
    return options[int.from_bytes(sha256(f"{draw} {quantity}".encode()).digest()) % len(options)]


def _can_be_marked(problem: Problem) -> bool:
    # Rounded, because the last bits differ from one machine to another.
    values = [round(value, 9) for value in (problem.answer, *(slip.value for slip in problem.slips))]
    are_apart = all(abs(a - b) > APART * max(abs(a), abs(b)) for a, b in combinations(values, 2))
    return are_apart and min(map(abs, values)) >= problem.least


def draw(seed: int, kind: str) -> Problem:
    """Draws again until no slip could be taken for the answer, or for another slip."""
    turn = 0
    while not _can_be_marked(problem := KINDS[kind](partial(_pick, f"{seed} {kind} {turn}"))):
        turn += 1
    return problem


def problems(seed: int) -> dict[str, Problem]:
    return {kind: draw(seed, kind) for kind in KINDS}
