"""Everything that Python sends to the browser about a figure. lib/client reads these fields and no others."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal, NotRequired, TypedDict

Json = dict[str, Any]
"""Plotly's own format, for a trace or a layout."""
Link = Mapping[str, str]
"""Controls' values as a page's address writes them."""
Text = str | list[str]
"""One text, or one for each row of a table."""

Dash = Literal["solid", "dash", "dot"]
Shape = Literal["circle", "ring", "diamond", "triangle", "square", "star", "cross"]
Side = Literal["n", "ne", "e", "se", "s", "sw", "w", "nw", "c"]
MarkKind = Literal["line", "stems", "bars", "area", "arrows", "dots", "point", "label", "field"]


class Packed(TypedDict):
    """An array in Plotly's binary form."""

    dtype: str
    bdata: str
    shape: str


class Mark(TypedDict):
    kind: MarkKind
    arrays: dict[str, Packed]
    colour: str
    dash: Dash
    shape: Shape
    parts: list[str]
    """A step of a lesson can leave the mark out by any of these names."""
    width: NotRequired[float]
    size: NotRequired[float]
    opacity: NotRequired[float]
    cased: NotRequired[bool]
    text: NotRequired[Text]
    side: NotRequired[Side]
    palette: NotRequired[Sequence[tuple[int, int, int, float]]]


class Panel(TypedDict):
    name: str
    title: str
    weight: float
    steps_only: bool
    data: Sequence[Json]
    layout: Json
    marks: Sequence[Mark]


class NumberSpec(TypedDict):
    kind: Literal["number"]
    name: str
    label: str
    default: float | None
    low: float
    high: float
    stops: Sequence[float]
    whole: bool
    play: bool
    clears: Sequence[str]
    rule: str


class ChoiceSpec(TypedDict):
    kind: Literal["choice"]
    name: str
    label: str
    default: str
    options: list[tuple[str, str]]
    """Pairs, because JavaScript reorders an object's keys if they look like whole numbers."""
    clears: Sequence[str]


class RowsSpec(TypedDict):
    kind: Literal["rows"]
    name: str
    low: float
    high: float
    fewest: int
    most: int


class CameraSpec(TypedDict):
    kind: Literal["camera"]
    name: str


class Handle(TypedDict):
    kind: Literal["handle"]
    label: str
    panels: list[str]
    x: str
    y: str | float
    step: float
    text: str


class Picker(TypedDict):
    kind: Literal["picker"]
    name: str
    panels: list[str]
    points: list[list[float]]


class RowEditor(TypedDict):
    kind: Literal["editor"]
    name: str
    panels: list[str]
    start: list[list[float]]
    step: float


class Preset(TypedDict):
    label: str
    changes: dict[str, float | str]
    unless: NotRequired[str]
    """It is not offered while the link sets this control."""


ControlSpec = NumberSpec | ChoiceSpec | RowsSpec | CameraSpec
Pointer = Handle | Picker | RowEditor


class BackdropSpec(TypedDict):
    """All of a figure that stays still."""

    title: str
    controls: list[ControlSpec]
    tables: list[tuple[str, ...]]
    tabulated: bool
    panels: Sequence[Panel]
    readout: str
    description: str
    presets: Sequence[Preset]
    pointers: Sequence[Pointer]


class Table(TypedDict):
    """Frames side by side. Row i is the frame for the i-th of each swept control's `values`."""

    values: dict[str, list[float]]
    marks: Mapping[str, Sequence[Mark]]
    texts: Mapping[str, Text]


class ProblemSet(TypedDict):
    seed: str
    statements: dict[str, str]
    """HTML, by kind of problem."""


class Marking(TypedDict):
    """What follows an attempt at a problem. The words are HTML."""

    right: bool
    verdict: str
    solution: str
    figure: str
    link: Link


class Reply(TypedDict, total=False):
    frame: Table
    """A table of one row."""
    table: Table
    backdrop: BackdropSpec
    key: str
    """Names the backdrop."""
    link: Link
    """The parameters that took effect."""
    notices: dict[str, str]
    """Why each of the others did not."""
    presets: dict[str, Table]
    """By label, for a figure that has no Python to ask."""
    image: str
    """A QR code, as a data: address."""
    document: str
    """A saved file, without its scripts."""
    problems: ProblemSet
    marking: Marking
    error: str
