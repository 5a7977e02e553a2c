"""A figure as a Jupyter widget. Its link is the one piece of state, and each parameter is a view of that."""

import secrets
from collections.abc import Mapping
from typing import Any

import anywidget
import traitlets

from ... import scenes
from ..client_script import joined
from ..replies import FAILED, dumps, encoded, parse
from . import scripts
from .values import attribute, link_after, unknown_parameter, values_of


class Parameter(traitlets.TraitType[object, object]):
    """None while the view on show does not have it."""

    def get(self, obj: Any, cls: Any = None) -> object:
        return obj.state.get(self.name)

    def set(self, obj: Any, value: object) -> None:
        obj.set(**{str(self.name): value})


class FigureWidget(anywidget.AnyWidget):
    # The scripts are sent in messages and are no part of the state, which a saved notebook may hold.
    _esm = joined("hosts/notebook-entry.js")
    _figure = traitlets.Unicode().tag(sync=True)
    _link = traitlets.Dict(traitlets.Unicode()).tag(sync=True)
    _kernel = traitlets.Unicode(secrets.token_hex(8)).tag(sync=True)
    """A page fetches the scripts once for all the figures that share this."""

    def __init__(self, figure: str, values: Mapping[str, object]) -> None:
        if figure not in scenes.NAMES:
            raise ValueError(f"There is no figure {figure!r}. The figures are {', '.join(scenes.NAMES)}.")
        super().__init__(_figure=figure, _link=link_after(figure, {}, values))
        self.add_traits(**{attribute(name): Parameter() for name in scenes.find(figure).parameters})
        self.observe(self._tell_observers, "_link")
        self.on_msg(self._answer)

    @property
    def state(self) -> dict[str, object]:
        """Every parameter's value, as a new dict."""
        return values_of(self._figure, self._link)

    def set(self, **values: object) -> None:
        """Sets several parameters at once, or none of them if one is wrong."""
        self._link = link_after(self._figure, self._link, values)

    def __setattr__(self, name: str, value: object) -> None:
        """A misspelt parameter would otherwise become a new attribute, and change nothing."""
        if not name.startswith("_") and not hasattr(type(self), name) and self._figure:
            raise AttributeError(unknown_parameter(self._figure, self._link, name))
        super().__setattr__(name, value)

    def __repr__(self) -> str:
        """The call that shows this state, which is also what a reader sees of a notebook that is not running."""
        given = [name for name in map(attribute, self._link) if name in self.state]
        return f"show({', '.join([repr(self._figure), *(f'{name}={self.state[name]!r}' for name in given)])})"

    def _tell_observers(self, change: traitlets.Bunch) -> None:
        before, after = values_of(self._figure, change.old), values_of(self._figure, change.new)
        for name in before | after:
            old, new = before.get(name), after.get(name)
            if old != new:
                self.notify_change(traitlets.Bunch(type="change", owner=self, name=name, old=old, new=new))

    def _answer(self, _widget: object, message: dict[str, Any], _buffers: object) -> None:
        """A message is { to, request }, and `to` goes back with the reply."""
        request, reply = message["request"], FAILED
        try:
            if "bundle" in request:
                reply = dumps(scripts.bundle(request["bundle"])).encode()
            else:
                reply = encoded(parse(request).reply())
        finally:  # the figure must not wait for ever, and Jupyter logs the error
            self.send(message["to"], [reply])
