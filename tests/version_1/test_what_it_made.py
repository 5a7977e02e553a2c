"""What version 1.0.0 made keeps its meaning. tests/browser/test_version_1.py opens the same links."""

import re
from difflib import SequenceMatcher

import pytest

from lib import scenes
from lib.course.outline import questions
from lib.hosts.export import write_all
from tests.browser.hands import value
from tests.version_1.recorded import RECORDED, texts_today, values_of


@pytest.mark.parametrize("view", RECORDED["controls"])
def test_every_value_is_still_accepted_and_every_default_is_the_same(view):
    scene = scenes.find(view.partition("?")[0]).pick(values_of(view))
    defaults, notices = scene.read(values_of(view))
    assert not notices
    for name, control in RECORDED["controls"][view].items():
        assert defaults[name] == control["default"]
        assert all(name in scene.accepted({name: text}) for text in control["values"]), name


@pytest.mark.parametrize("link", [link for link, then in RECORDED["links"].items() if then["numbers"]])
def test_a_link_gives_the_same_numbers(link):
    then = RECORDED["links"][link]
    today = texts_today(then["figure"], link)
    kept = then["numbers"].keys() & today.keys()
    assert 3 * len(kept) >= len(then["numbers"])  # some read-outs have been cut
    for name in kept:  # some now have three digits where they had four, or two if they are tiny
        tolerance = 0.05 if "×10" in today[name] else 0.005
        assert value(today[name]) == pytest.approx(value(then["numbers"][name]), rel=tolerance, abs=0), name


def most_like(text, others):
    return max(range(len(others)), key=lambda index: SequenceMatcher(None, text, others[index]).ratio())


@pytest.mark.parametrize("index", range(len(RECORDED["questions"])))
def test_a_stored_letter_means_the_same_answer_to_the_same_question(index):
    """The wording may be polished, so each text need only be most like the one that has its place."""
    then, today = RECORDED["questions"][index], questions()
    assert most_like(then["text"], [question.text for question in today]) == index
    assert [most_like(answer, list(today[index].answers)) for answer in then["answers"]] == [0, 1, 2]
    assert today[index].right == then["right"]


def test_export_renews_its_folder_and_leaves_nothing_out_of_the_index(tmp_path):
    for name, opening in RECORDED["export"].items():
        (tmp_path / name).write_text(opening, encoding="utf-8")
    (tmp_path / "notes.txt").write_text("mine")
    write_all(tmp_path)
    listed = set(re.findall(r'<a href="(.*?)"', (tmp_path / "index.html").read_text(encoding="utf-8")))
    assert {path.name for path in tmp_path.iterdir()} == {*listed, "index.html", "notes.txt"}
    assert all('id="reply"' in (tmp_path / name).read_text(encoding="utf-8") for name in listed)
    assert (tmp_path / "notes.txt").read_text() == "mine"
