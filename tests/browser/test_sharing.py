import io
import re
import shutil
import subprocess

import pytest
import zxingcpp
from PIL import Image
from playwright.sync_api import expect

from lib import CROSS_ENTROPY
from tests.browser.hands import area, link_of, press, read, slot, spot, typed
from tests.harness import COMMAND, ROOT, Server, answers, free_port, open_link, settled, use, wait_until


def test_share_copies_the_link_and_shows_its_code(new_page, server):
    page = new_page(permissions=["clipboard-read"])
    figure = open_link(page, server, "gradients?figure=neuron")
    figure.get_by_role("radio", name="Mildly wrong").click()
    use(figure, "Share")
    link = page.evaluate("navigator.clipboard.readText()")
    assert link.replace("/?", "?") == f"{server.url}/gradients?start=mild"
    picture = page.locator(".share img[src]").screenshot()
    assert zxingcpp.read_barcode(Image.open(io.BytesIO(picture))).text == link


@pytest.mark.parametrize("link", ["loss-curves", "loss-curves?p=0.1", "convexity?view=basins", "convexity?view=3d"])
def test_the_picture_holds_backdrop_and_marks(page, visit, link):
    def picture():
        with page.expect_download() as download:
            use(figure, "Picture (PNG)")
        image = Image.open(download.value.path()).convert("RGB")
        return image.crop((0, 150, image.width, image.height - 200))  # the panels, without the words

    figure = visit(link)
    before = picture()
    assert before.width > 1600 and len(before.getcolors(2**24)) > 200
    figure.locator("input.box").first.fill("0.4")
    page.keyboard.press("Enter")
    settled(page)
    assert picture().tobytes() != before.tobytes()


def test_a_saved_file_keeps_its_state_and_works_offline(page, visit, new_page, tmp_path):
    rows = ",".join(f"{x / 4 - 5}:{x % 3 % 2}" for x in range(40))
    figure = visit(f"convexity?rows={rows}&w=1.234")
    with page.expect_download() as download:
        use(figure, "Save as HTML")
    download.value.save_as(path := tmp_path / download.value.suggested_filename)
    assert path.name == "convexity.html" and path.stat().st_size <= 8_000_000

    offline = new_page(offline=True)
    offline.goto(path.as_uri())
    saved = settled(offline)
    assert read(saved, "se-start") == read(figure, "se-start")
    expect(offline.get_by_text("Frozen in this copy: View, Data")).to_be_visible()
    press(offline, area(saved, "se"), 0.7, 0.5)
    saved.get_by_role("slider").first.press("ArrowUp")
    assert (typed(saved, "w"), typed(saved, "b")) == (1, 1.4)
    assert read(saved, "se-start") == read(visit(f"convexity?rows={rows}&w=1&b=1.4"), "se-start")


def test_a_saved_file_s_presets_are_exact(page, visit, new_page, tmp_path):
    with page.expect_download() as download:
        use(visit("likelihood?figure=underflow"), "Save as HTML")
    download.value.save_as(path := tmp_path / "saved.html")
    offline = new_page(offline=True)
    offline.goto(path.as_uri())
    saved = settled(offline)
    for label, count, product in (("The last row that fits", 1074, "4.94×10⁻³²⁴"), ("One more", 1075, "0")):
        saved.get_by_role("button", name=label).click()
        assert (typed(saved, "count"), slot(saved, "product").inner_text()) == (count, product)


@pytest.mark.app_only
def test_export_writes_every_figure_with_an_index(new_page, tmp_path):
    subprocess.run([*COMMAND, "export", tmp_path / "site"], cwd=ROOT, check=True)
    page = new_page(offline=True)
    page.goto((tmp_path / "site/index.html").as_uri())
    names = [link.get_attribute("href") for link in page.get_by_role("link").all()]
    assert {*names, "index.html"} == {path.name for path in (tmp_path / "site").iterdir()} and len(names) > 12
    for name in names:
        assert (tmp_path / "site" / name).stat().st_size <= 8_000_000
        page.goto((tmp_path / "site" / name).as_uri())
        figure = settled(page)
        before = figure.locator(".readout").inner_text()
        figure.get_by_role("slider", disabled=False).first.press("ArrowRight" if name == "convexity.html" else "End")
        assert figure.locator(".readout").inner_text() != before, name


@pytest.mark.app_only
@pytest.mark.skipif(not shutil.which("nginx"), reason="needs nginx")
def test_behind_nginx_under_a_sub_path_as_the_docs_say(page, tmp_path):
    location = re.search(r"```nginx\n(.*?)```", (ROOT / "docs/hosting.md").read_text(encoding="utf-8"), re.DOTALL)[1]
    port = free_port()
    with Server([*COMMAND, "--port"], base="/log-loss", STREAMLIT_SERVER_BASE_URL_PATH="log-loss") as app:
        folders = "".join(
            f"{kind}_temp_path {tmp_path};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        )
        (tmp_path / "nginx.conf").write_text(
            f"daemon off; master_process off; pid {tmp_path}/pid; events {{}} http {{ access_log off; {folders}"
            f"server {{ listen 127.0.0.1:{port}; {location.replace('8501', str(app.port))} }} }}"
        )
        proxy = subprocess.Popen(["nginx", "-e", "stderr", "-c", tmp_path / "nginx.conf"])
        try:
            front = f"http://127.0.0.1:{port}/log-loss"
            wait_until(lambda: answers(f"{front}/"))
            page.goto(f"{front}/gradients?z=1.2345")
            figure = settled(page)
            assert read(figure, "ce-gradient") == pytest.approx(CROSS_ENTROPY.gradient(1.2345, 0), rel=1e-3)
            with page.expect_download() as download:
                use(figure, "Save as HTML")
            assert b"Saved from Why Log Loss" in download.value.path().read_bytes()
            page.get_by_role("link", name="Next: 3. Convexity").click()
            page.locator('[data-page="convexity"]').wait_for()
            page.get_by_role("button", name="Skip to the whole figure").first.click()
            page.wait_for_url(f"{front}/convexity?figure=convexity")
            area(settled(page, "convexity"), "ce").hover()
            page.mouse.click(*spot(area(settled(page, "convexity"), "ce"), 0.7))
            page.wait_for_url(f"{front}/convexity?w=*")
            assert float(link_of(page)["w"]) == pytest.approx(1, abs=0.05)
            page.goto(f"{front}/your-data")
            upload = {"name": "b.csv", "mimeType": "text/csv", "buffer": b"x,y\n1,0\n2,1\n3,0\n4,1"}
            page.locator("input[type=file]").set_input_files(upload)
            expect(page.get_by_text("4 rows used").first).to_be_visible()
        finally:
            proxy.kill()
            proxy.wait()
