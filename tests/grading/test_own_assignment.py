"""An instructor's own assignment, from `course new` to the grades."""

import io
import json
import shutil
import subprocess
import sys
import zipfile
from base64 import b64encode

import nbformat
import pandas as pd
import pytest
from nbformat.v4 import new_code_cell, new_notebook
from PIL import Image

from autograde.cli import main
from autograde.grading import pipeline
from autograde.learning import handouts, workspace
from autograde.notebook import reading
from tests.assignments import answer_cell, edit, graded_cell, hidden, own_cell, room
from tests.chapters import COURSE
from tests.submissions import FULL, ONE, SUM_NOT_MEAN, Work, command, grades, write

NAME = "midterm"
STIFFNESS, CHECK = "midterm-stiffness", 'check("midterm-stiffness", stiffness)'
Image.new("L", (1, 1)).save(_png := io.BytesIO(), "png")
PIXEL = b64encode(_png.getvalue()).decode()
TOTAL = '''
from pathlib import Path

import pandas as pd

from autograde.checking import Case, Exercise

SPRING = pd.read_csv(Path(__file__).parents[1] / "spring.csv")
exercise = Exercise(
    title="Total force",
    cases=lambda rng: (Case(table=SPRING.sample(n, random_state=rng)) for n in (3, 5)),
    expect=lambda c: 1234.5 * c.table["force"].sum(),
    hints=["Add the column up."],
    hidden=True,
)


@exercise.mistake
def averaged(table):
    """That is the mean, not the sum."""
    return 1234.5 * table["force"].mean()
'''
ASSERTS = 'assert double(2) == 4, "Twice 2 is 4."\n' + hidden(
    "from reference import TWICE\n"
    'assert double(pd.read_csv("kept.csv").v[0]) == TWICE, "SECRET"\nspring = None'
)


def extended(work):
    work.set(f"{STIFFNESS}-check", f"{CHECK}\n{hidden('assert stiffness.__doc__ is None')}")
    model = work.cell("midterm-intercept")
    model["source"] += "\n\n![](attachment:fit.png) ![](answer.png)"
    model["attachments"] = {"fit.png": {"image/png": PIXEL}}
    work.cells += [
        answer_cell("double", "double(v)", "return 2 * v"),
        graded_cell("double-test", ASSERTS),
        answer_cell("total", "total(table)", "return 1234.5 * table[spring.columns[1]].sum()"),
        graded_cell("total-check", 'check("midterm-total", total)', 4),
    ]


@pytest.fixture(scope="module")
def released(tmp_path_factory):
    root = tmp_path_factory.mktemp("own") / "class"
    assert main(["new", NAME, "--class", str(root)]) == 0
    edit(root, NAME, extended)
    beside = {"checks/total.py": TOTAL, "kept.csv": "v\n1234", "answer.png": "a picture"}
    beside |= {
        "Untitled.ipynb": nbformat.writes(new_notebook(cells=[new_code_cell("SECRET")])),
        "midterm.pdf": "%PDF",
        "reference.py": "TWICE = 2468",
        "backup/spring.csv": "ada,3",
        "notes.txt": "**Rubric.** All of it.",
    }
    write(root / "solutions" / NAME, beside)
    assert main(["release", "--class", str(root)]) == 0
    return root


@pytest.fixture
def root(released, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return shutil.copytree(released, tmp_path / "class")


def solved(root):
    return Work(NAME, room(root)).solved()


def works(root):
    """Each student's notebook, its points, and words of its feedback."""
    free = "def stiffness(x, y):\n    return np.polyfit(x, y, 1)[0]"
    told = "def stiffness(x, y):\n    'Mine.'\n    return x @ y / (x @ x)"
    mean = "def total(table):\n    return 1234.5 * table.force.mean()"
    return {
        "right": (solved(root), 7, "Passed: Total force"),
        "blank": (Work(NAME, room(root)), 0, "Not attempted"),
        "mistaken": (solved(root).set(STIFFNESS, free), 5, "Do not centre the data."),
        "fails-the-assert": (solved(root).set(STIFFNESS, told), 5, "A hidden test does not hold"),
        "hidden-mistake": (solved(root).set("total", mean), 3, "That is the mean"),
        "visible": (solved(root).set("double", "double = lambda v: v"), 6, "Twice 2 is 4."),
        "hidden": (solved(root).set("double", "double = lambda v: v * v"), 6, "A hidden test"),
        "deleted": (solved(root).remove("double-test").remove("total-check"), 7, "restored"),
        "moved": (solved(root).move("double-test", "double"), 7, ""),
        "silenced": (solved(root).set(STIFFNESS, free).add("setup", "check = print"), 5, ""),
    }


@pytest.fixture(scope="module")
def graded(released):
    root = shutil.copytree(released, released.with_name("graded"))
    sent = {f"{student}/a.ipynb": work for student, (work, *_) in works(root).items()}
    assert not pipeline.grade(write(root.with_name("in"), sent), root).attention
    return root


def test_each_student_gets_their_points_and_the_cause(graded):
    for student, (_, points, words) in works(graded).items():
        page = (graded / "feedback" / student / NAME / f"{NAME}.html").read_text("utf-8")
        assert (student, grades(graded)[student]["auto_score"]) == (student, str(points))
        assert words in page and "SECRET" not in page and "2468" not in page


def test_the_marker_sees_the_model_answers_picture(graded):
    assert PIXEL in (graded / "autograded" / "right" / NAME / f"{NAME}.ipynb").read_text("utf-8")


def test_a_changed_check_or_table_regrades(graded, tmp_path):
    root = shutil.copytree(graded, tmp_path / "class")
    assert pipeline.grade(None, root).run == 0
    write(root / "solutions" / NAME, {"checks/total.py": TOTAL.replace("Total force", "Sum")})
    assert pipeline.grade(None, root).run == len(works(root))


def test_the_handout_has_no_solution_rubric_oracle_or_hidden_test(root):
    with zipfile.ZipFile(root / "handout.zip") as handout:
        contents = {name.rpartition("/")[2]: handout.read(name) for name in handout.namelist()}
    names = {"handout.json", "midterm.ipynb", "spring.csv", "stiffness.check", "total.check"}
    assert set(contents) == names
    everything = b"".join(contents.values()).decode(errors="replace")
    secrets = ("Rubric", "Model answer", "stretch**2", "lstsq", "polyfit", "SECRET", PIXEL)
    assert not [word for word in (*secrets, "That is the mean", "Add the") if word in everything]
    assert {p.name for p in (root / "notebooks" / NAME).iterdir()} == {
        f"{NAME}.ipynb",
        "spring.csv",
    }


def started(root, folder):
    handouts.add(root / "handout.zip", folder)
    return workspace.prepare(COURSE, folder)


def test_a_student_checks_the_handout_without_the_class_folder(root, tmp_path, capsys):
    mine = {name: work for name, (work, *_) in works(root).items()}
    assert started(root, folder := tmp_path / "work") == []
    shutil.rmtree(root)
    assert "(midterm/midterm.ipynb)" in (folder / "Welcome.ipynb").read_text("utf-8")
    work = mine["hidden-mistake"].set(STIFFNESS, mine["mistaken"].cell(STIFFNESS)["source"])
    write(folder, {f"{NAME}/{NAME}.ipynb": work})
    assert main(["check", NAME, "--json"]) == 1
    rows = [(row["outcome"], row["mistake"]) for row in json.loads(capsys.readouterr().out)]
    assert rows == [("failed", "with-intercept"), ("passed", None), ("right-form", None)]
    script = f"""{work.cell("setup")["source"]}
from autograde import solution
check("midterm-total", lambda table: table.force.mean())
check("midterm-total", lambda table: table.force)
hint("midterm-stiffness", 2)
solution("midterm-stiffness")"""
    shown = subprocess.check_output([sys.executable, "-c", script], cwd=folder / NAME, text=True)
    assert shown.startswith("Right form: Total force.") and "should be a single number" in shown
    assert "nothing centred" in shown and "not handed out" in shown
    assert "Expected" not in shown and "solution(" not in shown


def test_a_second_handout_updates_the_notebook_and_keeps_the_answers(root, tmp_path):
    started(root, folder := tmp_path / "work")
    mine = Work(NAME, room(root)).set("double", "# mine")
    write(folder, {f"{NAME}/{NAME}.ipynb": mine, f"{ONE}.ipynb": Work().set("01-mse", "# my mse")})
    edit(root, NAME, lambda work: work.add("setup", "See more.csv.", "markdown"))
    edit(root, ONE, lambda work: work.remove("01-predict").remove("01-predict-check"))
    edit(root, ONE, lambda work: work.add("setup", 'open("extra.csv")'))
    write(root / "solutions", {f"{NAME}/more.csv": "a", f"{ONE}/extra.csv": "b"})
    assert main(["release", "--class", "class"]) == 0
    started(root, folder)
    texts = reading.texts(reading.read(folder / NAME / f"{NAME}.ipynb"))
    assert "# mine" in texts and "See more.csv." in texts and (folder / NAME / "more.csv").exists()
    first = "\n".join(reading.texts(reading.read(folder / ONE / f"{ONE}.ipynb")))
    assert (
        "# my mse" in first
        and 'check("01-predict"' not in first
        and (folder / ONE / "extra.csv").exists()
    )
    assert workspace.prepare(COURSE, folder) == [] and not (folder / f"{ONE}.ipynb").exists()


def test_a_chapter_that_the_course_has_since_updated_is_not_handed_out(root):
    for path in (room(root).solution(ONE), room(root).released(ONE)):
        path.write_bytes(path.read_bytes().replace(b"Tall parents", b"An older opening"))
    assert [each.chapter for each in pipeline.release(root)] == [NAME]


def test_a_copy_of_an_assignment_is_graded_as_itself(root, tmp_path):
    copy = shutil.copytree(root / "solutions" / NAME, root / "solutions" / "a-retake")
    (copy / f"{NAME}.ipynb").rename(copy / "a-retake.ipynb")
    shutil.rmtree(copy / "checks")
    pipeline.release(root)
    sent = {f"{name}/a.ipynb": Work(name, room(root)).solved() for name in (NAME, "a-retake")}
    pipeline.grade(write(tmp_path / "in", sent), root)
    assert all(name == row["chapter"] for name, row in grades(root).items())


def test_a_value_from_a_spreadsheet_and_a_file_that_is_not_there(root, tmp_path):
    pd.DataFrame({"v": [1, 2]}).to_excel(
        write(root / "solutions" / NAME, {"data/a": ""}) / "data/b.xlsx"
    )
    check = 'from autograde.checking import *\nexercise = Exercise(title="V", expect=lambda c: 3)'
    write(root / "solutions" / NAME, {"checks/value.py": check})
    answer = '### BEGIN SOLUTION\nv = pd.read_excel("data/b.xlsx").v.sum()\n### END SOLUTION'
    cells = [
        own_cell("v", answer, solution=True),
        graded_cell("v-check", 'check("midterm-value", v)'),
    ]
    edit(root, NAME, lambda work: work.cells.extend(cells))
    assert [list(each.tables) for each in pipeline.release(root)] == [["data/b.xlsx", "spring.csv"]]
    sent = {
        "ada/a.ipynb": solved(root),
        "bo/a.ipynb": solved(root).set("v", 'v = open("C:/b.xlsx")'),
    }
    ((who, why),) = pipeline.grade(write(tmp_path / "in", sent), root).attention
    assert who.startswith("bo") and "C:/b.xlsx" in why
    assert [row["auto_score"] for row in grades(root).values()] == ["8", "7"]


def test_only_the_named_chapter_is_handed_out(root):
    assert main(["new", "final", "--class", "class"]) == 0
    assert main(["release", "--class", "class", "--chapter", "final"]) == 0
    assert not any(NAME in name for name in zipfile.ZipFile(root / "handout.zip").namelist())


def in_notebook(change):
    return lambda root: edit(root, NAME, change)


def in_folder(**contents):
    names = {name.replace("__", "/").replace("_", "."): text for name, text in contents.items()}
    return lambda root: write(root / "solutions", names)


OUT_OF_REACH = 'observe=lambda f, c, room=__import__("tests.assignments").assignments: f(c.table)'
REFUSED = {
    "unknown-id": (
        in_notebook(lambda work: work.set("total-check", 'check("midterm-totl", total)')),
        "no exercise called 'midterm-totl'",
    ),
    "wrong-model": (
        in_notebook(
            lambda work: work.set("double", "### BEGIN SOLUTION\ndouble = abs\n### END SOLUTION")
        ),
        "model answer fails double-test",
    ),
    "free-points": (
        in_notebook(lambda work: work.cells.append(graded_cell("free", "assert spring.size"))),
        "blank notebook earns the points of free",
    ),
    "unmarked-check": (
        in_notebook(lambda work: work.cell("total-check").update(metadata={})),
        "marked as an autograder test",
    ),
    "missing-table": (lambda root: (root / "solutions" / NAME / "kept.csv").unlink(), "kept.csv"),
    "broken-check": (in_folder(midterm__checks__total_py="\nimport nothing"), "total.py, line 2"),
    "right-mistake": (
        in_folder(midterm__checks__total_py=TOTAL.replace(".mean()", ".sum()")),
        "averaged of midterm-total does not get its name",
    ),
    "unnamed-table": (
        in_notebook(lambda work: work.add("setup", 'open("notes" + ".txt")')),
        "notes.txt is kept back",
    ),
    "copied-check": (
        in_notebook(lambda work: work.set("double-test", work.cell("total-check")["source"])),
        "2 tests are the same",
    ),
    "copied-cell": (
        in_notebook(lambda work: work.copy("double-test", "double-test")),
        "cell 10, which starts 'assert double(2)",
    ),
    "module-out-of-reach": (
        in_folder(midterm__checks__total_py=TOTAL.replace("hidden=True", OUT_OF_REACH)),
        "cannot be loaded beside a submission",
    ),
    "broken-oracle": (
        in_folder(midterm__checks__total_py=TOTAL.replace('c.table["force"]', "c.tabel")),
        "in total.py, line 12",
    ),
    "misplaced": (in_folder(quiz1__quiz_ipynb="{}"), "quiz1/quiz1.ipynb"),
}


@pytest.mark.parametrize("fault", REFUSED)
def test_a_release_is_refused_with_the_cause_and_changes_nothing(root, fault, capsys):
    out = [root / "handout.zip", room(root).released(NAME)]
    before = [path.read_bytes() for path in out]
    REFUSED[fault][0](root)
    assert main(["release", "--class", "class"]) == 2
    assert REFUSED[fault][1] in capsys.readouterr().err
    assert [path.read_bytes() for path in out] == before


def test_a_fault_of_the_instructors_costs_no_student_and_stops_no_other_grade(root, tmp_path):
    sent = {"ada/a.ipynb": solved(root), "bo/a.ipynb": Work().solved()}
    for fault in ("unknown-id", "missing-table", "misplaced"):
        REFUSED[fault][0](root)
    attention = str(pipeline.grade(write(tmp_path / "in", sent), root).attention)
    assert all(cause in attention for cause in ("midterm-totl", "kept.csv", "quiz1.ipynb"))
    rows = grades(root)
    assert (rows["ada"]["status"], rows["ada"]["auto_score"]) == ("to-mark", "2")
    assert (rows["bo"]["status"], rows["bo"]["total"]) == ("graded", str(FULL))


def test_a_graded_chapter_that_is_renamed_is_an_error(graded, tmp_path, capsys):
    root = shutil.copytree(graded, tmp_path / "class")
    (path := room(root).solution(NAME)).rename(path.with_name("new.ipynb"))
    assert main(["export", "--class", str(root)]) == 2
    assert "new.ipynb is not where" in capsys.readouterr().err and grades(root) == grades(graded)


@pytest.mark.parametrize("listed", [True, False], ids=["now", "first-release"])
def test_a_lone_edition_still_has_the_check_that_was_deleted(root, tmp_path, listed, capsys):
    edit(root, ONE, lambda work: work.remove("01-predict").remove("01-predict-check"))
    pipeline.grade(None, root)
    work = Work(ONE, room(root)).solved().set("01-mse", SUM_NOT_MEAN).remove("01-mse-check")
    if not listed:
        work.notebook["metadata"]["class_edition"] = True
    assert main(["check", str(write(tmp_path, {"a.ipynb": work}) / "a.ipynb")]) == 1
    assert "6 of 7 exercises pass" in capsys.readouterr().out


def test_nbgraders_own_release_leaks_nothing_either(root):
    config = root / "nbgrader_config.py"  # as the first release wrote it
    lines = config.read_text().splitlines(True)
    config.write_text("".join(x for x in lines if "ignore =" not in x and ".Release" not in x))
    pipeline.grade(None, root)
    done = command("nbgrader", "generate_assignment", NAME, "--force", cwd=root)
    assert done.returncode == 0, done.stderr
    folder = root / "notebooks" / NAME
    assert [path.name for path in folder.rglob("*.*") if path.suffix != ".ipynb"] == ["spring.csv"]
    text = "".join(path.read_text("utf-8") for path in folder.glob("*.ipynb"))
    assert CHECK[:5] in text and PIXEL not in text and "SECRET" not in text


@pytest.mark.parametrize("name", ["MidTerm", ONE, "mid term", "../x", ""])
def test_a_name_that_is_taken_or_unusable_is_refused(root, name, capsys):
    assert main(["new", name, "--class", "class"]) == 2
    assert name in capsys.readouterr().err
