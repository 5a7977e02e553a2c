"""Cutting Plotly's script. tests/browser/test_plotly.py runs what comes out."""

import pytest

from lib import scenes
from lib.figure.scene import Views
from lib.hosts import plotly_script
from lib.hosts.plotly_script import BUNDLES, FLAT, SOLID, cut, whole


@pytest.mark.parametrize(("bundle", "most"), [(FLAT, 1_300_000), (SOLID, 1_800_000)])
def test_the_installed_plotly_is_recognised_and_cut_small(bundle, most):
    assert len(cut(whole(), BUNDLES[bundle])) < most


def test_licence_notices_are_kept():
    for text in (*map(plotly_script.source, BUNDLES), plotly_script.licence()):
        assert "Plotly, Inc." in text and "Licensed under the MIT license" in text
        assert "Native Promise Only" in text
    assert "Permission is hereby granted" in plotly_script.licence()


@pytest.mark.parametrize("change", [(".register([", ".add(["), ("=>()=>", "=>_=>"), ('name:"contour"', "name:c")])
def test_a_script_that_is_not_recognised_is_sent_whole(monkeypatch, change):
    script = whole().replace(*change)
    monkeypatch.setattr(plotly_script, "whole", lambda: script)
    assert script in plotly_script.source.__wrapped__(FLAT)


@pytest.mark.parametrize("name", scenes.NAMES)
def test_every_panel_has_a_bundle_that_can_draw_it(name):
    figure = scenes.find(name)
    for scene in figure.scenes.values() if isinstance(figure, Views) else [figure]:
        for panel in scene.describe(scene.read({})[0])["panels"]:
            bundle = SOLID if "scene" in panel["layout"] else FLAT
            assert {trace["type"] for trace in panel["data"]} <= {"scatter", *BUNDLES[bundle]}
