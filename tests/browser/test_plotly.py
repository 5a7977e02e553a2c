"""The cut-down Plotly bundles."""

import re

import pytest

from lib import scenes
from lib.hosts import plotly_script

PICTURES = """async ([source, panels]) => {
  window.Plotly = "theirs";
  const { default: Plotly } = await import(URL.createObjectURL(new Blob([source], { type: "text/javascript" })));
  const pictures = [];
  for (const { data, layout } of panels) {
    pictures.push(decodeURIComponent(await Plotly.toImage({ data, layout }, { format: "svg" })));
  }
  return [window.Plotly, pictures];
}"""


@pytest.mark.app_only
def test_the_flat_bundle_draws_what_the_whole_script_does_and_neither_replaces_the_pages_own(new_page):
    shown = [scenes.find(name).pick({}) for name in ("gradients", "convexity")]
    panels = [panel for scene in shown for panel in scene.describe(scene.read({})[0])["panels"]]
    drawn = []
    for source in (plotly_script.source(plotly_script.FLAT), plotly_script.as_module(plotly_script.whole())):
        page = new_page()
        page.evaluate("() => { let seed = 1; Math.random = () => (seed = (seed * 16807) % 2147483647) / 2147483647 }")
        theirs, pictures = page.evaluate(PICTURES, [source, panels])
        assert theirs == "theirs"
        # The whole script has an empty layer for each kind of plot.
        drawn.append([re.findall(r"<(?:path|text) [^>]*>[^<]*", picture) for picture in pictures])
    assert drawn[0] == drawn[1] and all(drawn[0])


def test_the_3d_bundle_is_fetched_only_for_a_3d_view(page, visit):
    fetched = []
    page.on("request", lambda request: fetched.extend(re.findall(r"plotly-\w+", request.url)))
    visit("loss-curves")
    assert set(fetched) == {"plotly-2d"}
    visit("convexity?view=3d")
    assert "plotly-3d" in fetched
