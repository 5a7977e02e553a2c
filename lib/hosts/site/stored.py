"""The answers that the site holds ready, so that reading a lesson needs no Python. See client/transports/stored.js."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from typing import TypedDict

from ... import scenes
from ...course.contents import Page
from ...course.lesson import Step
from ...figure.controls import Choice, as_link
from ...figure.payloads import BackdropSpec, Link, Reply, Table
from ..replies import FigureRequest


class Entry(TypedDict):
    figure: str
    link: Link
    table: int | None
    parts: list[int]
    """The reply is these of the page's parts, merged. A backdrop is a part of its own, since many replies share one."""
    early: bool
    """Whether to fetch it before it is asked for."""


@dataclass
class Store:
    entries: list[Entry] = field(default_factory=list)
    parts: list[Reply] = field(default_factory=list)
    defaults: dict[str, dict[str, str]] = field(default_factory=dict)
    """Each figure's first choices, which a link may spell out or leave unsaid."""

    def add(self, figure: str, link: Link, table: int | None = None, *, early: bool = False) -> None:
        if any((entry["figure"], entry["link"], entry["table"]) == (figure, link, table) for entry in self.entries):
            return
        parts = _parts(FigureRequest.of(figure, link, table=table))
        self.parts += [part for part in parts if part not in self.parts]
        indices = [self.parts.index(part) for part in parts]
        self.entries.append(Entry(figure=figure, link=link, table=table, parts=indices, early=early))
        controls = scenes.find(figure).pick({}).controls
        self.defaults[figure] = {each.name: each.default for each in controls if isinstance(each, Choice)}


@cache
def _parts(request: FigureRequest) -> list[Reply]:
    reply = request.reply()
    if "backdrop" not in reply:
        return [reply]
    return [Reply(backdrop=reply.pop("backdrop")), reply]


def _backdrop(figure: str, link: Link) -> BackdropSpec:
    return _parts(FigureRequest.of(figure, link))[0]["backdrop"]


def _clicks(figure: str, link: Link) -> Iterator[tuple[str, Link]]:
    """Each preset's label and each choice's name, with the changes that one click on it makes."""
    scene = scenes.find(figure).pick(link)
    for preset in _backdrop(figure, link)["presets"]:
        yield preset["label"], as_link(preset["changes"])
    for control in scene.controls:
        if isinstance(control, Choice):
            yield from ((control.name, {control.name: option}) for option in control.options)


def _add_state(store: Store, figure: str, link: Link, offered: set[str] | None) -> None:
    """A state, with its sliders' tables and all that is one click from it. `offered` limits the controls."""
    store.add(figure, link, early=True)
    scene = scenes.find(figure).pick(link)
    for index, names in enumerate(scene.tables if scene.tabulated else []):
        if index == 0 or offered is None or offered.intersection(names):
            store.add(figure, {name: text for name, text in link.items() if name not in names}, index)
    for name, changes in _clicks(figure, link):
        if offered is None or name in offered:
            store.add(figure, {**link, **changes})


def stored_for(page: Page) -> Store:
    """The first entry is the state that the page opens on."""
    store = Store()
    for step in page.lesson.steps:
        _add_state(store, step.figure, step.link, {*step.controls, *step.presets})
    for figure in page.lesson.figures:
        _add_state(store, figure, {}, None)
    return store


def first_table(step: Step) -> Table | None:
    """The table of the step's first slider, cut down to what the step shows, to go inside the page."""
    scene = scenes.find(step.figure).pick(step.link)
    indices = [index for index, names in enumerate(scene.tables) if set(step.controls[:1]) & set(names)]
    if not (indices and scene.tabulated):
        return None
    state, _ = scene.read(step.link)
    frame, table = scene.exact(state), scene.table(state, indices[0])
    marks = {}
    for panel in (name for name in step.panels if name in frame["marks"]):
        pairs = zip(frame["marks"][panel], table["marks"][panel], strict=True)
        marks[panel] = [still if set(still["parts"]) & set(step.without) else moving for still, moving in pairs]
    words = step.readout + _backdrop(step.figure, step.link)["description"]
    texts = {name: text for name, text in table["texts"].items() if f"[[{name}]]" in words or name in step.controls}
    return Table(values=table["values"], marks=marks, texts=texts)
