import ast
import re
import subprocess
import sys
from importlib.util import resolve_name

import pytest

from tests.harness import ROOT

FIGURES = {"maths", "data", "figure", "scenes", "numpy"}
MAY_IMPORT = {
    "maths": {"maths", "numpy"},
    "data": {"data", "maths", "numpy", "pandas", "chardet"},
    "figure": {"figure", "maths", "numpy"},
    "scenes": FIGURES,
    "own_data": FIGURES | {"own_data"},
    "homework": FIGURES | {"homework"},
    "course": FIGURES | {"course", "homework", "markdown_it", "mdit_py_plugins"},
}


def imports(path):
    package = ".".join(path.relative_to(ROOT).parts[:-1])
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name.split(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            parts = [*resolve_name("." * node.level + (node.module or ""), package).split("."), node.names[0].name]
            yield parts[bool(node.level)]  # an absolute "lib" would break the installed package


@pytest.mark.parametrize("layer", MAY_IMPORT)
def test_imports_run_one_way(layer):
    for path in (ROOT / "lib" / layer).rglob("*.py"):
        assert set(imports(path)) - sys.stdlib_module_names <= MAY_IMPORT[layer], path


def test_only_the_app_s_host_imports_streamlit():
    users = [path for path in (ROOT / "lib").rglob("*.py") if "streamlit" in imports(path)]
    assert {path.relative_to(ROOT / "lib").parts[:2] for path in users} <= {("hosts", "app"), ("hosts", "command.py")}
    assert {name for path in (ROOT / "pages").glob("*.py") for name in imports(path)} == {"lib"}


@pytest.mark.parametrize("path", sorted((ROOT / "pages").glob("*.py")), ids=lambda path: path.stem)
def test_a_page_types_in_no_result(path):
    """A number with three significant digits or more is a result, unless it is a p such as 0.999."""
    texts = [
        node.value for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))) if isinstance(node, ast.Constant)
    ]
    prose = re.sub(
        r"```.*?```|\?[\w=&.:,-]+", "", " ".join(text for text in texts if isinstance(text, str)), flags=re.DOTALL
    )
    numbers = re.findall(r"\d+\.\d+", prose)
    assert not [number for number in numbers if len(number.replace(".", "").strip("0").lstrip("9")) >= 3]


def test_every_figure_needs_only_numpy():
    code = """if True:
        import sys
        before = set(sys.modules)
        from lib import scenes
        for name in scenes.NAMES:
            figure = scenes.find(name)
            for scene in getattr(figure, "scenes", {"": figure}).values():
                for link in ({}, {"rows": "-1:0,0:0,0:1,1:1"}):
                    state, _ = scene.read(link)
                    scene.describe(state), scene.exact(state)
        from_files = {name for name, module in sys.modules.items() if getattr(module, "__file__", None)}
        print(*{name.split(".")[0] for name in from_files - before})
    """
    loaded = set(subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True).split())
    assert {name for name in loaded - sys.stdlib_module_names if not name.startswith("_")} == {"lib", "numpy"}


def test_the_public_names_need_only_numpy():
    code = "import sys, lib; lib.fit([1, 2, 3, 4], [0, 1, 0, 1]); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True).split()
    assert not {"streamlit", "plotly", "pandas", "scipy", "anywidget", "traitlets"} & set(loaded)


def test_the_javascript_holds_no_maths_of_the_subject():
    for path in (ROOT / "lib/client").rglob("*.js"):
        assert not re.search(r"Math\.(exp|log)|sigmoid|entropy|softmax", path.read_text(encoding="utf-8")), path
