"""What the site needs from npm and pip, at the versions and hashes in pins/.

To change a version of npm's, edit pins/package.json and run this beside it:
npm install --package-lock-only --omit-lockfile-registry-resolved
"""

import json
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

from .notices import notices

PINS = Path(__file__).with_name("pins")
LINES_QUOTED = 8  # of a tool's own complaint


class DownloadError(Exception):
    """Something that the site needs could not be fetched. The message says why, and what to do."""


@dataclass(frozen=True)
class Downloads:
    node_modules: Path
    wheels: list[Path]
    notices: str


def _node_program(name: str) -> str:
    path = shutil.which(name)
    if path is None:
        raise DownloadError(f"{name} was not found. Install Node.js 18 or later, which includes npm, and try again.")
    return path


def _pip() -> list[str]:
    """An environment made by uv or pipx has no pip of its own."""
    if find_spec("pip"):
        return [sys.executable, "-m", "pip"]
    path = shutil.which("pip3") or shutil.which("pip")
    if path is None:
        raise DownloadError(f"pip was not found. Run `{sys.executable} -m ensurepip` and try again.")
    return [path]


def _run(tool: str, command: list[str], folder: Path) -> None:
    result = subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8", errors="replace")
    if result.returncode != 0:
        complaint = "\n".join(f"  {line}" for line in result.stderr.strip().splitlines()[-LINES_QUOTED:])
        raise DownloadError(f"{tool} could not download what the site needs. Is the network up? It said:\n{complaint}")


def _install_packages(npm: str, folder: Path) -> Path:
    for name in ("package.json", "package-lock.json"):
        shutil.copyfile(PINS / name, folder / name)
    # No package's install script runs. esbuild needs none: its binary is an optional dependency.
    options = ["--ignore-scripts", "--include=optional", "--prefer-offline", "--no-audit", "--no-fund"]
    patience = ["--fetch-retries=1", "--fetch-retry-mintimeout=1000"]
    _run("npm", [npm, "ci", "--loglevel=error", "--no-update-notifier", *options, *patience], folder)
    return folder / "node_modules"


def _download_wheels(pip: list[str], node_modules: Path, folder: Path) -> list[Path]:
    pyodide = json.loads((node_modules / "pyodide/pyodide-lock.json").read_text(encoding="utf-8"))["info"]
    platform = f"pyemscripten_{pyodide['abi_version']}_{pyodide['arch']}"
    target = [f"--platform={platform}", f"--python-version={pyodide['python']}", "--only-binary=:all:"]
    pinned = ["--require-hashes", "--no-deps", "--requirement", str(PINS / "requirements.txt")]
    options = ["--dest=wheels", "--retries=1", "--no-input", "--disable-pip-version-check"]
    _run("pip", [*pip, "download", *options, *target, *pinned], folder)
    return sorted((folder / "wheels").glob("*.whl"))


@contextmanager
def downloaded() -> Iterator[Downloads]:
    """Everything in a temporary folder. npm and pip keep their own caches, so a second build fetches little."""
    _node_program("node")
    npm, pip = _node_program("npm"), _pip()
    with TemporaryDirectory(prefix="why-log-loss-") as temporary:
        folder = Path(temporary)
        print("Downloading Pyodide, KaTeX, a font and esbuild with npm...", flush=True)
        node_modules = _install_packages(npm, folder)
        print("Downloading NumPy, segno and chardet for the browser with pip...", flush=True)
        wheels = _download_wheels(pip, node_modules, folder)
        yield Downloads(node_modules, wheels, notices(node_modules, wheels))
