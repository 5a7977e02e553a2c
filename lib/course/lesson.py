r"""A lesson is a story beside one figure, then the whole figure to explore, then a question or two.

All words are Markdown, with $…$ for maths in a line and $$…$$ for a displayed equation. In maths, \CE{…} and \SE{…}
give the two losses' colours.
"""

from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field

from ..figure.controls import as_link
from ..figure.payloads import Link


@dataclass(frozen=True)
class Section:
    """Words with no figure."""

    name: str
    """Its address in the page: ?at=name."""
    headline: str
    text: str


@dataclass(frozen=True)
class Step(Section):
    """One idea, beside the part of a figure that shows it.

    Its headline and displayed equations are also its slide's caption, so they must hold wherever the controls are.
    """

    _: KW_ONLY
    figure: str
    panels: Sequence[str]
    """One or two, which keep their order in the figure. A phone shows only the one named first."""
    controls: Sequence[str] = ()
    """A phone shows only the first two."""
    state: Mapping[str, float | str] = field(default_factory=dict)
    """Where the controls begin."""
    without: Sequence[str] = ()
    """The parts left out: a loss's key, a name given to `marks.part`, or "pointers" for the handles."""
    readout: str = ""
    """Up to two short paragraphs under the panels, with [[slots]] (outside any $…$) for the frame's texts."""
    presets: Sequence[str] = ()
    """The labels of the figure's presets to offer."""
    guesses: Sequence[str] = ()
    """Answers to the question that ends the text. Choosing one leads to the next step, which repeats it."""

    @property
    def link(self) -> Link:
        return as_link(self.state)


@dataclass(frozen=True)
class Explore(Section):
    """A whole figure, across the page. Its name is the figure's, and the page's link parameters are its controls.

    A lesson's first is its last step. Any others come after its questions.
    """


@dataclass(frozen=True)
class Widget:
    """A part of a page that lib/client runs, by this name."""

    name: str
    html: str = ""
    """What it begins as."""


@dataclass(frozen=True)
class SelfCheck:
    """Every lesson's questions, with a score."""


@dataclass(frozen=True)
class Problems:
    """The numeric problems of lib/homework."""


@dataclass(frozen=True)
class OwnSlides:
    """The list of a teacher's own slides."""


@dataclass(frozen=True)
class Question:
    number: int
    """Its place in a link's `answers`. Links that people have kept rely on it, and on the order of its answers."""
    text: str
    answers: Mapping[str, str]
    """Each of up to three answers, with the reason for or against that one."""
    right: int
    figure: str
    """The page and state that settle it, as page?parameters."""


@dataclass(frozen=True)
class Lesson:
    title: str
    """The claim, as plain text."""
    description: str
    """A sentence of plain text, for search engines and link previews."""
    sections: Sequence[Section | Widget | SelfCheck | Problems | OwnSlides]
    """The steps come first."""
    questions: Sequence[Question] = ()
    lead: str = ""
    """Words between the title and the first section."""

    @property
    def steps(self) -> list[Step]:
        return [section for section in self.sections if isinstance(section, Step)]

    @property
    def figures(self) -> list[str]:
        """The figures that this page shows whole, the main one first."""
        return [section.name for section in self.sections if isinstance(section, Explore)]
