"""`course release` refuses to leak, and changes nothing when it refuses."""

import shutil

import pytest

from autograde.cli import main
from autograde.course import Course
from tests.assignments import edit
from tests.chapters import COURSE, solution_source
from tests.submissions import ONE, Work


@pytest.fixture
def course(tmp_path, monkeypatch):
    for chapter in COURSE.chapters[:2]:
        for step in ("solutions", "notebooks"):
            shutil.copytree(COURSE.root / step / chapter, tmp_path / step / chapter)
    shutil.copy(COURSE.root / "solutions" / "common.py", tmp_path / "solutions")
    monkeypatch.chdir(tmp_path)
    assert main(["release"]) == 0
    return Course(tmp_path)


def retyped(old, new):
    return lambda work: work.set("01-mse", solution_source("01-mse").replace(old, new))


def unmarked(name):
    def change(work):
        cell = work.cell(name)
        cell.update(metadata={}, source=cell["source"].replace("SOLUTION", ""))

    return change


LEAKS = {
    "mistyped": (retyped("BEGIN SOLUTION", "BEGIN SOLUTON"), "mistyped marker"),
    "lower-case": (retyped("SOLUTION", "solution"), "mistyped marker"),
    "no-end": (retyped("### END SOLUTION", ""), "end solution"),
    "no-begin": (retyped("### BEGIN SOLUTION", ""), "do not pair up"),
    "no-metadata": (lambda work: work.cell("01-mse").update(metadata={}), "non-solution cell"),
    "raw-cell": (
        lambda work: work.cell("01-newspaper").update(cell_type="raw"),
        "Code or Markdown",
    ),
    "no-markers": (unmarked("01-mse"), "not marked as an answer"),
    "model-answer": (unmarked("01-newspaper"), "model answer"),
    "copied": (
        lambda work: work.add(
            "setup", solution_source("01-fit-line").replace("SOLUTION", "").replace("fit_line", "f")
        ),
        "copy of a solution",
    ),
}


@pytest.mark.parametrize("leak", LEAKS)
def test_a_leak_is_refused_and_nothing_is_written(course, leak, capsys):
    before = {chapter: course.released(chapter).read_bytes() for chapter in course.chapters}
    edit(course.root, course.chapters[0], lambda work: work.add("setup", "# new"))
    edit(course.root, ONE, LEAKS[leak][0])
    assert main(["release"]) == 2
    assert LEAKS[leak][1] in capsys.readouterr().err
    assert before == {chapter: course.released(chapter).read_bytes() for chapter in course.chapters}


def test_check_finds_what_is_stale_and_writes_nothing(course):
    assert main(["release", "--check"]) == 0
    edit(course.root, ONE, lambda work: work.add("setup", "# a new cell"))
    assert main(["release", "--check"]) == 1
    assert "# a new cell" not in course.released(ONE).read_text(encoding="utf-8")
    assert main(["release"]) == 0
    assert "# a new cell" in course.released(ONE).read_text(encoding="utf-8")


def test_answers_typed_into_notebooks_are_not_overwritten(course, capsys):
    course.released(ONE).write_bytes(mine := bytes(Work().solved()))
    assert main(["release"]) == 2
    assert "answers typed into it" in capsys.readouterr().err
    assert course.released(ONE).read_bytes() == mine
