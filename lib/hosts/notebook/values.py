"""Between a figure's link, which is all text, and the values that Python code reads and sets."""

from collections.abc import Mapping
from numbers import Real
from typing import Any

import numpy as np

from ... import scenes
from ...figure.controls import Camera, Choice, Control, Number, Rows
from ...figure.payloads import Link
from ...figure.scene import Views


def attribute(parameter: str) -> str:
    return parameter.replace("-", "_")


def _number_text(value: object) -> str:
    if isinstance(value, bool) or not isinstance(value, Real):
        raise ValueError("not a number")
    return repr(float(value)).removesuffix(".0")


def _text(control: Control, value: Any) -> str:
    """A value as a link would give it. Whether the control allows it is not yet checked."""
    if isinstance(value, str) and not isinstance(control, Number):
        return value
    if isinstance(control, Rows):
        return ",".join(":".join(map(_number_text, row)) for row in value)
    if isinstance(control, Camera):
        return ",".join(map(_number_text, value))
    return _number_text(value)


def _checked(control: Control, value: object) -> str:
    try:
        return control.write(control.parse(_text(control, value)))  # type: ignore[arg-type]
    except (ValueError, TypeError, OverflowError):
        raise ValueError(f"{attribute(control.name)} must be {control.rule}, not {value!r}.") from None


def _plain(control: Control, value: Any) -> object:
    if isinstance(control, Choice) and value.isdigit():
        return int(value)
    if isinstance(control, Number) and value is not None:
        return int(value) if control.whole else float(np.asarray(value))
    return value


def values_of(name: str, link: Link) -> dict[str, object]:
    """Every parameter of the view on show, with those that follow another filled in."""
    scene = scenes.find(name).pick(link)
    state = scene.complete(scene.read(link)[0])
    return {attribute(control.name): _plain(control, state[control.name]) for control in scene.controls}


def unknown_parameter(name: str, link: Link, given: str) -> str:
    figure = scenes.find(name)
    here = [attribute(parameter) for parameter in figure.pick(link).parameters]
    elsewhere = [attribute(parameter) for parameter in figure.parameters if attribute(parameter) not in here]
    if not isinstance(figure, Views) or not elsewhere:
        return f"{name} has no parameter {given!r}. Its parameters are {', '.join(here)}."
    choice = attribute(figure.choice.name)
    return (
        f"With {choice}={values_of(name, link)[choice]!r}, {name} has no parameter {given!r}. "
        f"Its parameters are {', '.join(here)}; with another {choice}, also {', '.join(elsewhere)}."
    )


def link_after(name: str, link: Link, values: Mapping[str, object]) -> dict[str, str]:
    """The link once these values are set, as a hand would set them. None takes a parameter back to its default."""
    figure, after = scenes.find(name), dict(link)
    changes = {key.replace("_", "-"): value for key, value in values.items()}
    # The view comes first, because it decides which other parameters there are.
    if isinstance(figure, Views) and figure.choice.name in changes:
        view = changes[figure.choice.name]
        after[figure.choice.name] = figure.choice.default if view is None else _checked(figure.choice, view)
    scene = figure.pick(after)
    controls = {control.name: control for control in scene.controls}

    texts = {}
    for key, value in changes.items():
        if key not in controls:
            raise ValueError(unknown_parameter(name, after, attribute(key)))
        control = controls[key]
        after.pop(key, None)
        if value is not None:
            texts[key] = _checked(control, value)
        for other in control.clears if isinstance(control, Number | Choice) else ():
            if isinstance(control, Number) and key in texts and other in texts:
                raise ValueError(f"Give {attribute(other)} or {attribute(key)}, not both: each follows the other.")
            after.pop(other, None)
    after |= texts
    # What was set in another view may be out of range in this one.
    _, unusable = scene.read(after)
    return {key: text for key, text in after.items() if key not in unusable}
