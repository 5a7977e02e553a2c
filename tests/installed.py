"""Installs the committed project from git and from a wheel, and runs each from another folder.

It needs the package index, so CI runs it apart from the tests: python -m tests.installed
"""

import subprocess
import tempfile
import venv
import zipfile
from pathlib import Path

from lib import __version__
from tests.harness import ROOT, Server, chromium, open_link

with tempfile.TemporaryDirectory() as temporary, chromium() as browser:
    folder = Path(temporary)
    venv.create(folder / "venv", with_pip=True)
    pip, python, command = (folder / "venv/bin" / name for name in ("pip", "python", "why-log-loss"))
    subprocess.run([pip, "wheel", "-q", "--no-deps", "-w", folder, ROOT], check=True)
    (wheel,) = folder.glob("*.whl")
    tops = {name.split("/")[0] for name in zipfile.ZipFile(wheel).namelist()}
    assert tops == {"why_log_loss", f"why_log_loss-{__version__}.dist-info"}, tops

    for source in (f"git+{ROOT.as_uri()}", wheel):
        subprocess.run([pip, "install", "-q", source], check=True)
        subprocess.run([python, "-c", "from why_log_loss.lib.data import read_table"], cwd=folder, check=True)
        subprocess.run([command, "export", "site"], cwd=folder, check=True)
        with Server([command, "--port"], cwd=folder) as server:
            page = browser.new_page()
            assert "500.5" in open_link(page, server, "gradients").inner_text()
            assert "damage" in open_link(page, server, "your-data").inner_text()
            assert "URL: http://localhost" in server.log, "the shipped config was not read"
        subprocess.run([pip, "uninstall", "-q", "-y", "why-log-loss"], check=True)
        print(f"Installed from {'a wheel' if source is wheel else 'git'}: it runs.")
