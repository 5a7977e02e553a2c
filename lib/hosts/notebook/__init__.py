"""Figures in a Jupyter notebook. Nothing of Jupyter is imported until one is shown."""

from importlib.util import find_spec
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .widget import FigureWidget


def show(figure: str, /, **values: object) -> "FigureWidget":
    """The live figure of this name, as a Jupyter widget: `show("gradients", p=0.999, y=0)`.

    The parameters are those of the figure's link, with `_` for `-`. Each is also an attribute of the widget,
    which can be read, set and observed.
    """
    if find_spec("anywidget") is None:
        raise ModuleNotFoundError(
            "show() needs anywidget, which is in the extra `notebook`. Run `pip install anywidget`, "
            "then restart Jupyter.",
            name="anywidget",
        )
    from .widget import FigureWidget

    return FigureWidget(figure, values)
