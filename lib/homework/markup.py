"""A problem's words as HTML. Neither the site's worker nor a worksheet has KaTeX, so formulas are plain HTML too."""

import re
from collections.abc import Mapping, Sequence

from .problem import Problem

LONGEST_UNBROKEN = 26  # characters of a formula, which fit a phone


def _formula(found: re.Match[str]) -> str:
    """A long one can break before a sign. The punctuation after it stays on its line."""
    text, punctuation = found.groups()
    pieces = re.split(r" (?=[=≈×])", text) if len(text) > LONGEST_UNBROKEN else [text]
    pieces = [re.sub(r"\b(?!ln\b)[a-zLασ]+", r"<var>\g<0></var>", piece) for piece in pieces]
    html = '</span> <span class="formula">'.join(pieces) + punctuation
    return '<span class="formula">' + re.sub(r"\^\{(.*?)\}", r"<sup>\1</sup>", html) + "</span>"


def typeset(text: str) -> str:
    """Between dollar signs, letters are variables and ^{…} is a power."""
    return re.sub(r"\$(.*?)\$([.,?:]?)", _formula, text)


def table(rows: Mapping[str, Sequence[str]]) -> str:
    cells = {name: "".join(f"<td>{cell}</td>" for cell in row) for name, row in rows.items()}
    return "<table>" + "".join(f'<tr><th scope="row">{name}</th>{row}</tr>' for name, row in cells.items()) + "</table>"


def solution(problem: Problem) -> str:
    return "".join(f"<p>{typeset(line)}</p>" for line in problem.solution)
