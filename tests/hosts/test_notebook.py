"""A notebook's figure as Python sees it. tests/browser/test_jupyter.py opens it in JupyterLab."""

import json
import sys

import ipywidgets
import numpy as np
import pytest
from scipy.special import expit, logit

from lib import scenes, show


def test_a_value_that_follows_another_is_read_as_a_number():
    figure = show("gradients", p=0.999, y=0)
    assert figure.state == {"z": pytest.approx(logit(0.999)), "p": 0.999, "y": 0}
    figure.z = np.float32(-2)
    assert (figure.z, figure.p) == (-2, pytest.approx(expit(-2))) and type(figure.p) is float
    figure.set(p=1e-30, y=np.int64(1))
    assert figure.state == {"z": pytest.approx(logit(1e-30)), "p": 1e-30, "y": 1}
    figure.set(p=None, y=None)
    assert figure.state == show("gradients").state


def test_observers_hear_of_each_parameter_that_changes():
    figure, heard = show("gradients", z=0), []
    figure.observe(lambda change: heard.append((change.name, change.old, change.new)), ["z", "p", "y"])
    figure.p = 0.75
    assert heard == [("z", 0, pytest.approx(np.log(3))), ("p", 0.5, 0.75)]


def test_it_links_to_another_widget_both_ways():
    figure, slider = show("valley-floor", floor_w=-3), ipywidgets.FloatSlider(min=-12, max=-2)
    ipywidgets.link((figure, "floor_w"), (slider, "value"))
    assert slider.value == -3
    slider.value = -5
    assert figure.floor_w == -5


def test_rows_and_cameras_are_numbers_and_a_choice_of_data_clears_the_rows():
    figure = show("convexity", se_3d=np.array([1, 2, 3, 0, 0, 0]), view="3d", rows=[(-1.5, 0), (2, 1)])
    assert (figure.rows, figure.se_3d, figure.aw) == (((-1.5, 0), (2, 1)), (1, 2, 3, 0, 0, 0), None)
    figure.data = "o-rings"
    assert figure.rows is None


@pytest.mark.parametrize("name", scenes.NAMES)
def test_every_parameter_takes_its_own_value_and_the_repr_shows_the_same_state(name):
    figure = show(name)
    for parameter, value in figure.state.items():
        setattr(figure, parameter, value)
        assert getattr(figure, parameter) == value
    assert eval(repr(figure)).state == figure.state
    assert not [parameter for parameter in figure.state if hasattr(ipywidgets.DOMWidget, parameter)]


@pytest.mark.parametrize("bad", [2, -1, np.nan, np.inf, 10**400, True, np.True_, "0.5", [0.5], np.ones(2), 1j])
def test_a_bad_number_names_the_range_and_changes_nothing(bad):
    figure = show("entropy", p=0.2, q=0.3)
    with pytest.raises(ValueError, match="q must be a number from 0 to 1, not"):
        figure.set(p=0.9, q=bad)
    assert (figure.p, figure.q) == (0.2, 0.3)


@pytest.mark.parametrize(
    ("name", "values", "told"),
    [
        ("gradient", {}, "no figure 'gradient'.* gradients, likelihood"),
        ("gradients", {"q": 1}, "no parameter 'q'. Its parameters are z, p, y"),
        ("gradients", {"y": 2}, "y must be one of 0, 1, not 2"),
        ("gradients", {"y": True}, "y must be one of 0, 1, not True"),
        ("gradients", {"z": 1, "p": 0.5}, "z or p, not both"),
        ("neuron", {"step": 1.5}, "a whole number"),
        ("convexity", {"view": "4d"}, "one of descent, 3d"),
        ("convexity", {"aw": 1}, "With view='descent'.* also .*aw"),
        ("convexity", {"rows": [1, 2]}, "2 to 40 pairs"),
        ("softmax", {"classes": 2, "true": "c"}, "one of a, b, not 'c'"),
    ],
)
def test_an_unknown_name_or_value_lists_the_right_ones(name, values, told):
    with pytest.raises(ValueError, match=told):
        show(name, **values)


def test_a_misspelt_attribute_is_refused():
    with pytest.raises(AttributeError, match="z, p, y"):
        show("gradients").probability = 0.5


def test_the_state_that_a_notebook_may_save_is_small():
    assert len(json.dumps(show("convexity").get_state())) < 15_000


def test_without_anywidget_the_error_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "anywidget", None)
    with pytest.raises(ModuleNotFoundError, match="pip install anywidget"):
        show("gradients")
