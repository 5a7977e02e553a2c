"""The plotly package's own script, cut down to the trace types that the figures use.

That script is a list of modules, each of which runs when it is first called: `var name=wrapper((a,b)=>{...});`.
The last one registers some fifty trace types. With that list shortened, a module that nothing calls can be left out.
"""

import re
from functools import cache
from importlib.metadata import distribution
from importlib.resources import files

FLAT, SOLID = "plotly-2d.js", "plotly-3d.js"
BUNDLES = {FLAT: ("contour",), SOLID: ("surface", "scatter3d")}
"""Each one's trace types, besides `scatter`, which is always there. client/plotly.js chooses between them."""

_NAME = r"[\w$]+"
_CALL = re.compile(rf"({_NAME})\(\)")
_WRAPPER = re.compile(rf"var ({_NAME})=\([\w,]*\)=>\(\)=>")
_REGISTRATION = re.compile(rf"\.register\(\[(?:{_NAME}\(\),?){{30,}}\]\)")


class UnknownLayoutError(Exception):
    """The script is not laid out as this file expects."""


def whole() -> str:
    return (files("plotly") / "package_data/plotly.min.js").read_text(encoding="utf-8")


def cut(script: str, trace_types: tuple[str, ...]) -> str:
    """The script with only these trace types, and all of its licence notices."""
    wrappers = [re.escape(name) for name in _WRAPPER.findall(script)[:2]]
    if len(wrappers) != 2:
        raise UnknownLayoutError("there are not two kinds of module")
    # An ES module is several statements, so the cuts are made only before CommonJS ones, which are one each.
    _, common_js = wrappers
    opening, *pieces = re.split(rf";(?=var {_NAME}={common_js}\()", script)
    if not pieces or not _REGISTRATION.search(pieces[-1]):
        raise UnknownLayoutError("the last module does not register the trace types")
    definition = re.compile(rf"[ ,]({_NAME})=(?:{'|'.join(wrappers)})\(")
    modules = [definition.findall(piece) for piece in pieces]

    calls = []
    for trace_type in trace_types:
        found = [index for index, piece in enumerate(pieces) if f'moduleType:"trace",name:"{trace_type}"' in piece]
        if len(found) != 1:
            raise UnknownLayoutError(f"there is not exactly one module for {trace_type}")
        calls.append(f"{modules[found[0]][0]}()")
    pieces[-1] = _REGISTRATION.sub(f".register([{','.join(calls)}])", pieces[-1])

    piece_of = {name: index for index, names in enumerate(modules) for name in names}
    kept: set[int] = set()
    wanted = {len(pieces) - 1}
    while wanted:
        kept |= wanted
        called = {name for index in wanted for name in _CALL.findall(pieces[index])}
        wanted = {piece_of[name] for name in called & piece_of.keys()} - kept
    return ";".join([opening, *(pieces[index] for index in sorted(kept))])


def as_module(script: str) -> str:
    """An ES module that exports Plotly, and leaves alone any other Plotly that the page has."""
    return (
        f"const module = {{ exports: {{}} }}, theirs = window.Plotly;\n{script};\n"
        "window.Plotly = theirs;\nexport default module.exports;\n"
    )


@cache
def source(bundle: str) -> str:
    script = whole()
    try:
        return as_module(cut(script, BUNDLES[bundle]))
    except UnknownLayoutError:
        return as_module(script)  # four times the size, but correct


def licence() -> str:
    """The package's licence, then the notices that open and close the script."""
    script = whole()
    first, last = script[: script.index("*/") + 2], re.findall(r"^/\*!.*?\*/", script, re.DOTALL | re.MULTILINE)
    return "\n\n".join([distribution("plotly").read_text("licenses/LICENSE.txt") or "", first, *last])
