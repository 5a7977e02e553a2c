"""The table of docs/links.md, made from the scenes. `python -m tests.link_table` prints it."""

from lib import scenes
from lib.course.contents import PAGES
from lib.figure.controls import Choice, Number
from lib.figure.formats import exact
from lib.figure.scene import Views


def _row(control):
    """Its name, its label, what it accepts, and its default."""
    if isinstance(control, Number):
        accepts = f"{exact(control.low)} to {exact(control.high)}" + ", whole" * control.whole
        return f"`{control.name}`", control.label, accepts, "" if control.default is None else exact(control.default)
    if isinstance(control, Choice):
        return f"`{control.name}`", control.label, ", ".join(control.options), control.default
    return f"`{control.name}`", type(control).__name__, control.rule, ""


def _controls(name):
    """Where views differ over a control, the first view's is listed."""
    figure, controls = scenes.find(name), {}
    for scene in figure.scenes.values() if isinstance(figure, Views) else [figure]:
        for control in scene.controls:
            controls.setdefault(control.name, control)
    return controls.values()


def table():
    places = {name: f"`/{page.address}?figure={name}`" for page in PAGES for name in page.lesson.figures}
    for page in PAGES:
        for step in page.lesson.steps:
            places.setdefault(step.figure, f"`{step.figure}`, only in steps such as `/{page.address}?at={step.name}`")
    lines = ["| Figure | Parameter | Control | Values | Default |", "|---|---|---|---|---|"]
    for name, place in places.items():
        for index, control in enumerate(_controls(name)):
            lines.append(f"| {' | '.join(['' if index else place, *_row(control)])} |")
    return "\n".join(lines)


if __name__ == "__main__":
    print(table())
