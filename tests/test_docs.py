import doctest

from lib import scenes
from tests.harness import ROOT
from tests.link_table import table


def text(path):
    return (ROOT / path).read_text(encoding="utf-8")


def test_the_table_of_link_parameters_is_the_scenes_own():
    assert text("docs/links.md").endswith(f"\n\n{table()}\n"), "replace it with: python -m tests.link_table"
    assert all(f"={name}`" in table() or f"`{name}`," in table() for name in scenes.NAMES)


def test_the_reference_example():
    result = doctest.testfile(str(ROOT / "docs/reference.md"), module_relative=False, encoding="utf-8")
    assert result.attempted and not result.failed
