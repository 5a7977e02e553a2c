"""The site's script, style sheet and typeset maths."""

import json
import re
import shutil
import subprocess
from dataclasses import dataclass
from html import unescape
from pathlib import Path

from ..client_script import CLIENT

_FORMULA = re.compile(r'(?P<tag><\w+ class="tex(?P<displayed> equation)?">)(?P<tex>[^<]*)')


@dataclass(frozen=True)
class Compiled:
    script: str
    worker: str
    style: str
    """In it, ASSETS stands for the folder that holds fonts/."""
    bodies: list[str]


def _katex_style(node_modules: Path) -> str:
    style = (node_modules / "katex/dist/katex.min.css").read_text(encoding="utf-8")
    return re.sub(r"src:url\((fonts/[\w-]+\.woff2)\)[^}]*", r"src:url(ASSETS/\1)", style)


def compile_client(node_modules: Path, bodies: list[str]) -> Compiled:
    """`bodies` are pages' HTML, which come back with their TeX typeset."""
    script = shutil.copy(Path(__file__).with_name("compile.mjs"), node_modules.parent)
    formulas = [
        (unescape(found["tex"]), bool(found["displayed"])) for body in bodies for found in _FORMULA.finditer(body)
    ]
    job = json.dumps({"client": CLIENT.as_posix(), "formulas": formulas})
    done = json.loads(subprocess.check_output(["node", script], input=job.encode()))
    typeset = iter(done["formulas"])
    return Compiled(
        script=done["script"],
        worker=done["worker"],
        style=_katex_style(node_modules) + done["style"],
        bodies=[_FORMULA.sub(lambda found: found["tag"] + next(typeset), body) for body in bodies],
    )
