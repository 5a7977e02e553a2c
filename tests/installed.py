"""Installs the committed project from git and from a wheel, and runs each from another folder.

It needs the package indexes, so CI runs it apart from the tests: python -m tests.installed [DIR]
The installed command builds the site, in DIR if that is given, so that other tests can use it.
"""

import subprocess
import sys
import tempfile
import venv
import zipfile
from pathlib import Path

from lib import __version__
from tests.harness import ROOT, Server, chromium, open_link
from tests.lab import IS_IDLE, RUN_ALL, all_drawn, jupyter_lab
from tests.static_host import served


def check_pages(browser, host):
    with browser.new_page() as page:
        page.set_default_timeout(120_000)
        # At z = ln 3, which no stored state has, the gradient for y = 0 is p = 3/4.
        assert "0.75" in open_link(page, host, "gradients?z=1.0986122887&y=0").inner_text()
        assert open_link(page, host, "your-data").locator(".panel").count()


def check_notebook(browser, lab):
    with browser.new_page() as page:
        page.set_default_timeout(120_000)
        page.goto(lab.notebook("new", 'from why_log_loss.lib import show\nshow("gradients", p=0.75, y=0)'))
        page.wait_for_function(IS_IDLE)
        page.evaluate(RUN_ALL)
        page.wait_for_function(all_drawn(1))
        assert page.locator('[data-slot="ce-gradient"]').first.inner_text() == "0.75"


with tempfile.TemporaryDirectory() as temporary, chromium() as browser:
    folder = Path(temporary)
    venv.create(folder / "venv", with_pip=True)
    pip, python, command = (folder / "venv/bin" / name for name in ("pip", "python", "why-log-loss"))
    subprocess.run([pip, "wheel", "-q", "--no-deps", "-w", folder, ROOT], check=True)
    (wheel,) = folder.glob("*.whl")
    tops = {name.split("/")[0] for name in zipfile.ZipFile(wheel).namelist()}
    assert tops == {"why_log_loss", f"why_log_loss-{__version__}.dist-info"}, tops

    for source in (f"git+{ROOT.as_uri()}", wheel):
        subprocess.run([pip, "uninstall", "-qq", "-y", "why-log-loss"], check=True)
        subprocess.run([pip, "install", "-q", source], check=True)
        subprocess.run([python, "-c", "from why_log_loss.lib.data import read_table"], cwd=folder, check=True)
        with Server([command, "--port"], cwd=folder) as server:
            check_pages(browser, server)
            assert "URL: http://localhost" in server.log, "the shipped config was not read"
        print(f"Installed from {'a wheel' if source is wheel else 'git'}: it runs.")

    showing = [python, "-c", "from why_log_loss.lib import show; show('gradients')"]
    assert "pip install anywidget" in subprocess.run(showing, cwd=folder, capture_output=True, text=True).stderr
    subprocess.run([pip, "install", "-q", f"{wheel}[notebook]", "jupyterlab"], check=True)
    with jupyter_lab(python, folder) as lab:
        check_notebook(browser, lab)
    print("With the notebook extra, a figure shows in JupyterLab.")

    site = Path(sys.argv[1]).resolve() if sys.argv[1:] else folder / "site"
    subprocess.run([command, "export", "figures"], cwd=folder, check=True)
    subprocess.run([command, "site", site], cwd=folder, check=True)
    with served(site) as host:
        check_pages(browser, host)
    print("The site that it builds runs too.")
