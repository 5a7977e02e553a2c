"""A figure saved as SVG is read by an XML parser, and drawn by a program that is no browser."""

import io
import re
import shutil
import subprocess
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image

from tests.browser.test_your_data import expect_account, upload
from tests.harness import open_link, settled, use

SVG = "{http://www.w3.org/2000/svg}"


def saved(figure, entry):
    with figure.page.expect_download() as download:
        use(figure, entry)
    return download.value.path().read_bytes()


def texts(source):
    return ["".join(node.itertext()) for node in ElementTree.fromstring(source).iter(f"{SVG}text")]


@pytest.mark.parametrize(
    ("link", "theme", "images"),
    [("gradients?p=0.9", "light", 0), ("convexity?view=basins", "dark", 2), ("convexity?view=3d", "light", 2)],
)
def test_another_program_draws_the_svg_as_the_screen_shows_it(new_page, server, link, theme, images):
    if not shutil.which("rsvg-convert"):
        pytest.skip("rsvg-convert is not installed")
    figure = open_link(new_page(color_scheme=theme), server, link)
    source = saved(figure, "SVG")
    tree = ElementTree.fromstring(source)
    assert not re.search(rb"var\(|color-mix|color\(|currentcolor|foreignObject| style=", source, re.IGNORECASE)
    assert len(list(tree.iter(f"{SVG}image"))) == images
    ids = [node.get("id") for node in tree.iter() if node.get("id")]
    assert len(ids) == len(set(ids)) and set(re.findall(r"url\(#(.*?)\)", source.decode())) <= set(ids)
    assert figure.get_by_role("status").text_content() in " ".join(texts(source))

    drawn = Image.open(io.BytesIO(subprocess.check_output(["rsvg-convert"], input=source))).convert("RGB")
    for group, box in zip(tree.findall(f"{SVG}g"), figure.locator(".panel-box").all(), strict=True):
        screen = Image.open(io.BytesIO(box.screenshot())).convert("RGB")
        left, top = (round(float(number)) for number in re.findall(r"[\d.]+", group.get("transform")))
        panel = drawn.crop((left, top, left + screen.width, top + screen.height))
        # Coarsely, since the fonts differ. A blank panel is what a fair copy must do far better than.
        ours, theirs = (np.asarray(image.reduce(16), float) for image in (panel, screen))
        assert np.abs(ours - theirs).mean() < 0.35 * np.abs(theirs - theirs[0, 0]).mean()


def test_a_column_s_name_stays_text(page, visit):
    visit("your-data")
    name = "<a href='x'>R&D;</a> &lt; ]]> \x01"
    upload(page, f'"{name}",cured\n1,no\n2,no\n3,yes\n4,no\n5,yes\n6,yes\n')
    expect_account(page, "6 rows used")
    source = saved(settled(page), "SVG")
    assert any(text.startswith(name[:-2]) for text in texts(source))
    assert not list(ElementTree.fromstring(source).iter(f"{SVG}a"))


def test_a_saved_file_makes_both_pictures_offline(visit, new_page, tmp_path):
    path = tmp_path / "gradients.html"
    path.write_bytes(saved(visit("gradients?p=0.9"), "HTML"))
    offline = new_page(offline=True)
    offline.goto(path.as_uri())
    assert {"p = 0.9", "score z", "cross-entropy"} <= set(texts(saved(settled(offline), "SVG")))
    assert Image.open(io.BytesIO(saved(settled(offline), "PNG"))).width > 2000
