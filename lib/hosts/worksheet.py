"""`why-log-loss worksheet`: a seed's problems as a sheet to print, and a separate key."""

from collections.abc import Callable
from pathlib import Path
from urllib.parse import urlencode

from ..figure.controls import as_link
from ..figure.formats import number, short
from ..homework.drawing import problems
from ..homework.markup import solution, typeset
from ..homework.problem import ADVICE, TOLERANCE, Problem

STYLE = """
@page { margin: 16mm 18mm; }
body { max-width: 174mm; margin: 0 auto; color: #000; background: #fff; font: 11pt/1.4 Georgia, "Times New Roman", serif; }
@media screen { body { padding: 1em; } }
h1 { margin: 0 0 0.5em; font-size: 1.45em; }
h2 { margin: 0 0 0.25em; font-size: 1.05em; }
p { margin: 0.35em 0; }
section { margin-top: 0.9em; padding-top: 0.6em; border-top: 1px solid #888; break-inside: avoid; }
sup { line-height: 0; }
table { margin: 0.5em 0; border-collapse: collapse; }
th, td { padding: 0.15em 0.5em; border: 1px solid #888; font-weight: normal; text-align: center; }
.formula { white-space: nowrap; }
.blank { display: inline-block; width: 45mm; border-bottom: 1px solid; }
.name .blank { width: 70mm; margin: 1em 1em 0 0; }
.room { margin-top: 42mm; text-align: right; }
.slips { font-size: 0.9em; }
.slips :is(th, td) { padding: 0.1em 0.9em 0.1em 0; border: 0; text-align: left; vertical-align: baseline; }
.slips :is(th, td):first-child { width: 6.5em; white-space: nowrap; }
.slips th { font-weight: bold; }
code { font-size: 0.85em; overflow-wrap: anywhere; }
"""  # noqa: E501
BLANK = '<span class="blank"></span>'


def _document(title: str, opening: str, seed: int, ending: Callable[[Problem], str]) -> str:
    """`ending` gives what follows each problem's statement."""
    sections = "".join(
        f"<section><h2>Problem {place}. {problem.title}</h2>{typeset(problem.text)}{ending(problem)}</section>"
        for place, problem in enumerate(problems(seed).values(), 1)
    )
    return (
        '<!doctype html><html lang="en"><head><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1"><link rel="icon" href="data:,">'
        f"<title>{title}</title><style>{STYLE}</style></head>"
        f"<body><main><h1>{title}</h1>{opening}{sections}</main></body></html>"
    )


def _room_to_work(problem: Problem) -> str:
    return f'<p class="room">{typeset(problem.asked)} = {BLANK}</p>'


def _worked(problem: Problem) -> str:
    low, high = sorted(problem.answer * (1 + side * TOLERANCE) for side in (-1, 1))
    slips = "".join(f"<tr><td>{short(slip.value)}</td><td>{typeset(slip.hint)}</td></tr>" for slip in problem.slips)
    link = urlencode({"figure": problem.figure, **as_link(problem.state)}).replace("&", "&amp;")
    return (
        f"<p><b>Answer: {number(problem.answer)}.</b> Accept {number(low)} to {number(high)}.</p>{solution(problem)}"
        f'<table class="slips"><tr><th>If they got</th><th>Hint</th></tr>{slips}</table>'
        f"<p>The figure: <code>/?{link}</code></p>"
    )


def sheet(seed: int) -> str:
    opening = f'<p class="name">Name {BLANK}</p><p>Show your working. {ADVICE}</p>'
    return _document(f"Why Log Loss: worksheet {seed}", opening, seed, _room_to_work)


def key(seed: int) -> str:
    opening = f"<p>The course has the same problems at <code>/check-yourself?seed={seed}</code>.</p>"
    return _document(f"Why Log Loss: key to worksheet {seed}", opening, seed, _worked)


def write_worksheet(folder: Path, seed: int) -> list[Path]:
    """The sheet and the key. No file is ever overwritten, since even one of ours may have been edited."""
    if folder.exists() and not folder.is_dir():
        raise FileExistsError(f"{folder} is a file, not a folder")
    files = {
        folder / f"worksheet-{seed}.html": sheet(seed).encode(),
        folder / f"key-{seed}.html": key(seed).encode(),
    }
    for path, content in files.items():
        if path.exists() and not (path.is_file() and path.read_bytes() == content):
            raise FileExistsError(f"{path} exists and holds something else; move it, or choose another folder")
    folder.mkdir(parents=True, exist_ok=True)
    for path, content in files.items():
        if not path.exists():
            with path.open("xb") as file:
                file.write(content)
    return list(files)
