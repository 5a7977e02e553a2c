import re
import sys

import pytest

from lib.figure.formats import number, short
from lib.homework.drawing import problems
from lib.hosts.command import main
from lib.hosts.replies import parse


@pytest.fixture
def worksheet(monkeypatch):
    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["why-log-loss", "worksheet", *map(str, arguments)])
        main()

    return run


def contents(folder):
    return {path.name: path.read_text(encoding="utf-8") for path in folder.iterdir()}


def test_the_sheet_has_the_page_s_problems_and_only_the_key_has_answers(worksheet, tmp_path):
    worksheet("--seed", 42, tmp_path / "new" / "folder")
    files = contents(tmp_path / "new" / "folder")
    sheet, key = files["worksheet-42.html"], files["key-42.html"]
    for statement in parse({"seed": "42"}).reply()["problems"]["statements"].values():
        assert statement in sheet and statement in key
    for problem in problems(42).values():
        assert f"Answer: {number(problem.answer)}." in key
        assert not {number(problem.answer), short(problem.answer)} & set(re.findall(r"−?[\d.]+\d", sheet))
    assert not re.search(r"<script|src=|url\(|href=\"(?!data:)", sheet + key)


def test_seeds_share_a_folder_and_a_second_run_changes_nothing(worksheet, tmp_path):
    worksheet(tmp_path)
    first = contents(tmp_path)
    worksheet("--seed", 2, tmp_path)
    worksheet("--seed", 1, tmp_path)
    assert len(contents(tmp_path)) == 4 and first.items() <= contents(tmp_path).items()


@pytest.mark.parametrize("name", ["worksheet-1.html", "key-1.html"])
def test_it_writes_nothing_where_a_file_is_in_the_way(worksheet, tmp_path, name):
    (tmp_path / name).write_text("mine")
    with pytest.raises(SystemExit, match=f"{name} exists and holds something else"):
        worksheet(tmp_path)
    with pytest.raises(SystemExit, match="is a file, not a folder"):
        worksheet(tmp_path / name)
    assert contents(tmp_path) == {name: "mine"}


def test_a_sheet_that_the_teacher_has_edited_is_kept(worksheet, tmp_path):
    worksheet(tmp_path)
    with (tmp_path / "worksheet-1.html").open("a") as sheet:
        sheet.write("Due on Friday")
    with pytest.raises(SystemExit, match="move it"):
        worksheet(tmp_path)
    assert contents(tmp_path)["worksheet-1.html"].endswith("Friday")


def test_a_bad_seed_is_explained(worksheet, tmp_path, capsys):
    with pytest.raises(SystemExit):
        worksheet("--seed", "1.5", tmp_path)
    assert "whole number from 0 to" in capsys.readouterr().err and not contents(tmp_path)
