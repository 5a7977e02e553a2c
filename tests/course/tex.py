"""Reads the lessons' displayed equations into SymPy."""

import re

import sympy
from sympy.parsing.sympy_parser import implicit_multiplication, parse_expr, split_symbols, standard_transformations

GROUP = r"\{([^{}]*)\}"


def equations(text):
    return re.findall(r"\$\$(.*?)\$\$", text, re.DOTALL)


def formulas(text):
    """The maths within the lines."""
    return re.findall(r"\$([^$]+)\$", re.sub(r"\$\$.*?\$\$", "", text, flags=re.DOTALL))


def sides(tex, names=None):
    """Each side of a chain of equals signs. `names` maps pieces of TeX to what they stand for."""
    names = names or {}
    placeholders = {}
    for index, piece in enumerate(sorted(names, key=len, reverse=True)):
        placeholders[f"N{index}"] = names[piece]
        tex = re.sub(rf"(?<![\\a-zA-Z]){re.escape(piece)}" if piece.isalpha() else re.escape(piece), f" N{index} ", tex)
    tex = re.sub(r"\\(begin|end)\{aligned\}|\\\\(\[\w+\])?|&|\\left|\\right|\\,|\\quad", " ", tex)
    tex = re.sub(r"\|([^|]+)\|", r" Abs(\1)", tex).replace(r"\max", " Max")
    while "{" in tex:
        before = tex
        tex = re.sub(rf"\\(?:CE|SE|cancel){GROUP}", r" \1 ", tex)
        tex = re.sub(rf"\\frac{GROUP}{GROUP}", r"((\1)/(\2))", tex)
        tex = re.sub(rf"\^{GROUP}", r"^(\1)", tex)
        assert tex != before, f"cannot read {tex}"
    tex = re.sub(r"\\ln\s*([\w.]+)", r" log(\1)", tex).replace(r"\ln", " log").replace(r"\cdot", "*").replace("^", "**")
    known = placeholders | {letter: sympy.Symbol(letter, positive=True) for letter in "bcpswxyz"} | {"e": sympy.E}
    rules = (*standard_transformations, split_symbols, implicit_multiplication)
    return [parse_expr(side.strip().replace("\n", " "), known, rules) for side in tex.split("=")]
