"""The client's modules joined into one, for the hosts that cannot count on npm. The site uses esbuild.

A class would otherwise ask the app for fifty files each, and a saved file or a notebook can ask for none.
It reads only what lib/client writes: `import { a, b } from "./x.js"` and `export` before a declaration, with no cycles.
"""

import re
from functools import cache
from graphlib import TopologicalSorter
from pathlib import Path
from urllib.parse import urljoin

CLIENT = Path(__file__).parents[1] / "client"

_IMPORT = re.compile(r'^import (?P<names>\{[\w\s,]+\}) from "(?P<path>\..*?)";', re.MULTILINE)
_EXPORT = re.compile(r"^export (?P<declaration>(?:async function|function|class|const) (?P<name>\w+))", re.MULTILINE)


def read(name: str) -> str:
    return (CLIENT / name).read_text(encoding="utf-8")


def _imports(name: str) -> list[str]:
    return [urljoin(name, found["path"]) for found in _IMPORT.finditer(read(name))]


def _in_order(entry: str) -> list[str]:
    """The entry and all that it needs, each after what it imports."""
    graph, wanted = {}, [entry]
    while wanted:
        name = wanted.pop()
        graph[name] = _imports(name)
        wanted += [each for each in graph[name] if each not in graph]
    return list(TopologicalSorter(graph).static_order())


def _linked(name: str) -> str:
    def lookup(found: re.Match[str]) -> str:
        return f'const {found["names"]} = $modules["{urljoin(name, found["path"])}"];'

    return _IMPORT.sub(lookup, read(name))


def _enclosed(name: str) -> str:
    """A module in a block of its own, which ends by handing over its exports."""
    source = _linked(name)
    exports = ", ".join(found["name"] for found in _EXPORT.finditer(source))
    body = _EXPORT.sub(r"\g<declaration>", source)
    return f'{{\n{body}$modules["{name}"] = {{ {exports} }};\n}}\n'


@cache
def joined(entry: str) -> str:
    """One module, with the entry's own exports."""
    *others, _ = _in_order(entry)
    return "".join(["const $modules = {};\n", *map(_enclosed, others), _linked(entry)])


def data_script(name: str, json: str) -> str:
    """JSON for the client to read from a document."""
    escaped = json.replace("<", "\\u003c")
    return f'<script type="application/json" id="{name}">{escaped}</script>'
