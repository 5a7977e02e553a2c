"""A real JupyterLab on a free loopback port, with its settings and notebooks in a temporary folder."""

import json
import secrets
import sys
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.harness import ROOT, Server

# JupyterLab must not ask the outside world for news or extensions.
OPTIONS = [
    "--no-browser",
    "--allow-root",
    "--ip=127.0.0.1",
    "--expose-app-in-browser",
    "--LabApp.news_url=None",
    "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    "--LabApp.extension_manager=readonly",
    "--ServerApp.port_retries=0",
]
SETTINGS = {
    "apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
    "docmanager-extension/plugin": {"autosave": False},
}
NOTEBOOK = "jupyterapp.shell.currentWidget"
IS_IDLE = f"window.jupyterapp && {NOTEBOOK}?.sessionContext?.session?.kernel?.status === 'idle'"
RUN_ALL = "void jupyterapp.commands.execute('notebook:run-all-cells')"
FIGURES = """[...document.querySelectorAll(".jp-OutputArea [data-lm-suppress-shortcuts]")]
  .flatMap((holder) => holder.shadowRoot?.querySelector(".wll") ?? [])"""


def all_drawn(count):
    """A script that says whether the page has this many figures, each with its table and its plots."""
    drawn = "figure.matches('[data-ready]') && !figure.querySelector('.panel:not([data-plotted])')"
    return f"{FIGURES}.filter((figure) => {drawn}).length === {count}"


class Lab(Server):
    health = "api"

    def __init__(self, folder, python, path):
        self.folder, self.token = folder, secrets.token_hex(16)
        for name, values in SETTINGS.items():
            file = folder / f"config/lab/user-settings/@jupyterlab/{name}.jupyterlab-settings"
            file.parent.mkdir(parents=True)
            file.write_text(json.dumps(values))
        homes = {f"JUPYTER_{name.upper()}_DIR": str(folder / name) for name in ("config", "data", "runtime")}
        homes["IPYTHONDIR"] = str(folder / "ipython")
        command = [python, "-m", "jupyterlab", *OPTIONS, "--port"]
        super().__init__(command, cwd=folder, JUPYTER_TOKEN=self.token, PYTHONPATH=str(path), **homes)

    def notebook(self, name, *sources):
        """Writes a notebook with these cells, and returns its address, in a workspace of its own."""
        cell = {"cell_type": "code", "metadata": {}, "outputs": [], "execution_count": None}
        content = {
            "cells": [cell | {"id": f"cell-{index}", "source": source} for index, source in enumerate(sources)],
            "metadata": {"kernelspec": {"name": "python3", "display_name": "Python 3"}},
            "nbformat": 4,
            "nbformat_minor": 5,
        }
        (self.folder / f"{name}.ipynb").write_text(json.dumps(content))
        return f"{self.url}/lab/workspaces/{name}/tree/{name}.ipynb?token={self.token}"

    def stop(self):
        self.process.terminate()  # so that it shuts its kernels down
        self.process.wait()


@contextmanager
def jupyter_lab(python=sys.executable, path=ROOT):
    """`path` is what the kernel imports from, besides its own packages."""
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder, Lab(Path(folder), python, path) as lab:
        yield lab
