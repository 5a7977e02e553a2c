"""`why-log-loss site DIR`: the whole course as files for any static host."""

import gzip
import io
import re
from hashlib import blake2s
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from ...course import render
from ...course.contents import PAGES
from ...data.builtin import penguins_file
from .. import export, plotly_script
from ..client_script import CLIENT
from ..replies import dumps
from .compiled import Compiled, compile_client
from .document import document, href_from
from .downloads import Downloads, downloaded
from .folder import check, replace_site
from .stored import stored_for

Files = dict[str, bytes]

LIB = Path(__file__).parents[2]
PYODIDE = ("pyodide.mjs", "pyodide.asm.mjs", "python_stdlib.zip", "pyodide-lock.json")
TEXT_FONTS = ("latin-wght-normal", "latin-wght-italic", "greek-wght-normal")
NEVER_RUN = re.compile(r"/(tests|testing|f2py|include|_examples)/|\.(pyi|pxd|a|h)$")


def _digest(*contents: bytes) -> str:
    return blake2s(b"".join(contents), digest_size=6).hexdigest()


def _packages(wheels: list[Path]) -> bytes:
    """One archive of all that the worker imports: lib itself, and the wheels without what never runs."""
    ours = [*LIB.rglob("*.py"), CLIENT / "figure.css"]
    files = {path.relative_to(LIB.parent).as_posix(): path.read_bytes() for path in sorted(ours)}
    files["palmerpenguins/data/penguins.csv"] = penguins_file().read_bytes()
    for wheel in wheels:
        with ZipFile(wheel) as archive:
            files |= {name: archive.read(name) for name in archive.namelist() if not NEVER_RUN.search(name)}
    packed = io.BytesIO()
    with ZipFile(packed, "w") as archive:
        for name, content in files.items():
            archive.writestr(ZipInfo(name), content, ZIP_DEFLATED)  # undated, so that a rebuild gives the same bytes
    return packed.getvalue()


def _assets(got: Downloads, client: Compiled) -> Files:
    modules = got.node_modules
    # Not every host knows that .mjs is JavaScript.
    files = {f"python/{name.replace('.mjs', '.js')}": (modules / "pyodide" / name).read_bytes() for name in PYODIDE}
    # Compressed here, since few hosts do that for WebAssembly.
    files["python/pyodide.asm.wasm.bin"] = gzip.compress((modules / "pyodide/pyodide.asm.wasm").read_bytes(), mtime=0)
    files["python/packages.zip"] = _packages(got.wheels)
    files["worker.js"] = client.worker.encode()
    files |= {name: plotly_script.source(name).encode() for name in plotly_script.BUNDLES}
    files["saved-scripts.txt"] = export.scripts().encode()
    fonts = sorted((modules / "katex/dist/fonts").glob("*.woff2"))
    fonts += [modules / f"@fontsource-variable/source-sans-3/files/source-sans-3-{name}.woff2" for name in TEXT_FONTS]
    return files | {f"fonts/{path.name}": path.read_bytes() for path in fonts}


def _site(got: Downloads) -> Files:
    client = compile_client(got.node_modules, [render.body(page, href_from(page)) for page in PAGES])
    assets = _assets(got, client)
    # A new build has a new folder, so that no browser or proxy can mix it with files kept from an old one.
    folder = f"wll/{_digest(*assets.values(), client.script.encode(), client.style.encode())}"
    python_size = sum(
        len(content) for name, content in assets.items() if name.startswith("python/") and not name.endswith(".js")
    )
    files = {".nojekyll": b"", "licences.txt": got.notices.encode()}
    for page, body in zip(PAGES, client.bodies, strict=True):
        store = stored_for(page)
        contents = [gzip.compress(dumps(part).encode(), mtime=0) for part in store.parts]
        names = [f"stored/{_digest(content)}.bin" for content in contents]
        assets |= dict(zip(names, contents, strict=True))
        text = document(page, body, store, names, folder, python_size, client)
        files[Path(page.address, "index.html").as_posix()] = text.encode()
    return files | {f"{folder}/{name}": content for name, content in assets.items()}


def write_site(folder: Path) -> None:
    check(folder)
    with downloaded() as got:
        print("Working out the figures...", flush=True)
        files = _site(got)
    replace_site(folder, files)
