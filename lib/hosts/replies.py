"""Answers to what a page asks. Every host gives the same ones, and none is particular to a visitor."""

import gzip
import json
from collections.abc import Hashable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from hashlib import blake2s
from typing import Any

import segno

from .. import scenes
from ..figure.controls import as_link
from ..figure.payloads import BackdropSpec, Link, ProblemSet, Reply
from ..figure.scene import Scene, Views
from ..homework.drawing import draw, problems
from ..homework.kinds import KINDS
from ..homework.marking import mark
from ..homework.markup import typeset
from ..homework.seeds import read_seed
from ..homework.typed import read_number

LONGEST_SHARED_LINK = 2000  # bytes; a larger QR code is too fine to scan


def dumps(value: object) -> str:
    return json.dumps(value, allow_nan=False, ensure_ascii=False, separators=(",", ":"))


def encoded(reply: Reply) -> bytes:
    """JSON. A table is the one reply that is large enough to be worth compressing."""
    content = dumps(reply).encode()
    return gzip.compress(content, 3, mtime=0) if "table" in reply else content


FAILED = encoded({"error": "This state of the figure could not be drawn."})


@lru_cache(maxsize=64)
def _backdrop(scene: Scene, values: tuple[tuple[str, Hashable], ...]) -> BackdropSpec:
    return scene.describe(dict(values))


@dataclass(frozen=True)
class FigureRequest:
    """The marks of a figure at a link; with the backdrop, unless the browser holds it under `key`."""

    figure: str
    parameters: tuple[tuple[str, str], ...] = ()
    key: str = ""
    table: int | None = None
    """Asks instead for this one of the scene's tables."""

    @classmethod
    def of(cls, figure: str, link: Link, key: str = "", table: int | None = None) -> "FigureRequest":
        request = cls(figure, tuple(sorted(link.items())), key, table)
        scene = request.scene
        if table is not None and not (scene.tabulated and 0 <= table < len(scene.tables)):
            raise ValueError("this figure has no such table")
        return request

    @cached_property
    def scene(self) -> Scene:
        return scenes.find(self.figure).pick(dict(self.parameters))

    @cached_property
    def _read(self) -> tuple[dict[str, Any], dict[str, str]]:
        return self.scene.read(dict(self.parameters))

    @cached_property
    def _backdrop_values(self) -> tuple[tuple[str, Hashable], ...]:
        state, _ = self._read
        return tuple((name, state[name]) for name in self.scene.depends)

    @cached_property
    def backdrop_key(self) -> str:
        """Names the backdrop, the same way in every process."""
        (state, _), figure = self._read, scenes.find(self.figure)
        view = state[figure.choice.name] if isinstance(figure, Views) else None
        return blake2s(repr((self.figure, view, self._backdrop_values)).encode(), digest_size=8).hexdigest()

    def reply(self) -> Reply:
        (state, notices), scene = self._read, self.scene
        if self.table is not None:
            return Reply(key=self.backdrop_key, table=scene.table(state, self.table))
        link = scene.accepted(dict(self.parameters))
        reply = Reply(key=self.backdrop_key, frame=scene.exact(state), link=link, notices=notices)
        if self.key != self.backdrop_key:
            reply["backdrop"] = _backdrop(scene, self._backdrop_values)
        return reply


@dataclass(frozen=True)
class QrRequest:
    link: str

    def reply(self) -> Reply:
        if len(self.link.encode(errors="replace")) > LONGEST_SHARED_LINK:
            return Reply(error="This link is too long for a QR code.")
        code = segno.make_qr(self.link.encode(errors="replace"), error="l")
        return Reply(image=code.svg_data_uri(light="#fff", omitsize=True))


@dataclass(frozen=True)
class ProblemsRequest:
    seed: str
    """As it was typed or linked."""

    def reply(self) -> Reply:
        try:
            seed = read_seed(self.seed)
        except ValueError as error:
            return Reply(error=str(error))
        statements = {kind: typeset(problem.text) for kind, problem in problems(seed).items()}
        return Reply(problems=ProblemSet(seed=str(seed), statements=statements))


@dataclass(frozen=True)
class MarkRequest:
    seed: int
    kind: str
    answer: str
    """As it was typed."""

    def reply(self) -> Reply:
        try:
            given = read_number(self.answer)
        except ValueError as error:
            return Reply(error=str(error))
        return Reply(marking=mark(draw(self.seed, self.kind), given))


Request = FigureRequest | QrRequest | ProblemsRequest | MarkRequest


def parse(fields: object) -> Request:
    """A request from its JSON. That came from outside, so anything unexpected is a ValueError."""
    match fields:
        case {"qr": str(link)}:
            return QrRequest(link)
        case {"seed": str(seed), "kind": str(kind), "answer": str(answer)} if kind in KINDS:
            return MarkRequest(read_seed(seed), kind, answer)
        case {"seed": str(seed), **rest} if not rest:
            return ProblemsRequest(seed)
        case {"figure": str(figure), "link": dict(link), **rest} if all(isinstance(v, str) for v in link.values()):
            key, table = rest.pop("key", ""), rest.pop("table", None)
            if isinstance(key, str) and isinstance(table, int | None) and not rest:
                return FigureRequest.of(figure, link, key, table)
    raise ValueError("not a valid request")


def whole(scene: Scene, link: Link) -> Reply:
    """Everything that a figure needs to work with no Python. It passes through no cache."""
    state, _ = scene.read(link)
    backdrop, accepted = scene.describe(state), scene.accepted(link)
    reply = Reply(backdrop=backdrop, frame=scene.exact(state), link=accepted)
    if scene.swept:
        reply["table"] = scene.table(state)
        # A preset can lie between the table's rows, so each that stays live has a frame of its own.
        live = set(scene.tables[0])
        frozen = {name: text for name, text in accepted.items() if name not in live}
        reply["presets"] = {
            preset["label"]: scene.exact(scene.read(frozen | as_link(preset["changes"]))[0])
            for preset in backdrop["presets"]
            if preset["changes"].keys() <= live
        }
    return reply
