"""The licence notices of other people's work that the site ships."""

import json
import sys
import sysconfig
from pathlib import Path
from zipfile import ZipFile

from .. import plotly_script

PYODIDE = """\
Copyright the Pyodide contributors and Mozilla. Shipped unchanged, under the Mozilla Public License, version 2.0:
https://mozilla.org/MPL/2.0/
Its source is at https://github.com/pyodide/pyodide"""

CPYTHON = """\
Pyodide holds CPython and its standard library, compiled to WebAssembly.
Copyright (c) 2001 Python Software Foundation. All Rights Reserved.
Its licence, with those of the software that it incorporates: https://docs.python.org/3/license.html"""

KATEX_FONTS = """\
Copyright (c) 2009-2010, Design Science, Inc. Copyright (c) 2014-2018 Khan Academy.
Shipped unchanged, under the SIL Open Font License, version 1.1: https://openfontlicense.org
Each font's name is a Reserved Font Name."""

PENGUINS = """\
Collected by Kristen Gorman and the Palmer Station LTER (Gorman, Williams and Fraser, 2014), and published by
Horst, Hill and Gorman under CC0 1.0: https://creativecommons.org/publicdomain/zero/1.0/"""


def _version(package: Path) -> str:
    return json.loads((package / "package.json").read_text(encoding="utf-8"))["version"]


def _python_licence() -> str:
    """Pyodide's package has no copy, so this is the running Python's, where it has one."""
    places = [Path(sysconfig.get_path("stdlib"), "LICENSE.txt"), Path(sys.base_prefix, "LICENSE.txt")]
    return next((place.read_text(encoding="utf-8") for place in places if place.exists()), "")


def _wheel_licences(wheel: Path) -> str:
    with ZipFile(wheel) as archive:
        files = [file for file in archive.infolist() if ".dist-info/licenses/" in file.filename and not file.is_dir()]
        return "\n\n".join(f"{file.filename}:\n\n{archive.read(file).decode()}" for file in files)


def notices(node_modules: Path, wheels: list[Path]) -> str:
    katex = node_modules / "katex"
    texts = {
        f"Pyodide {_version(node_modules / 'pyodide')}": PYODIDE,
        "CPython": f"{CPYTHON}\n\n{_python_licence()}",
        "Plotly.js, with the trace types that are not used left out": plotly_script.licence(),
        f"KaTeX {_version(katex)}": (katex / "LICENSE").read_text(encoding="utf-8"),
        "KaTeX's fonts": KATEX_FONTS,
        "Source Sans 3": (node_modules / "@fontsource-variable/source-sans-3/LICENSE").read_text(encoding="utf-8"),
        "The Palmer penguins data": PENGUINS,
    }
    for wheel in wheels:
        name, version, *_ = wheel.name.split("-")
        texts[f"{name} {version}"] = _wheel_licences(wheel)
    return "\n\n".join(f"{title}\n{'=' * len(title)}\n\n{text.strip()}\n" for title, text in texts.items())
