"""Submissions as they really arrive, all graded in one batch."""

import io
import json
from textwrap import indent

import nbformat
import pytest

from autograde.grading import pipeline
from autograde.notebook.cells import grade_id, is_test
from tests.chapters import COURSE, solution_source
from tests.submissions import FULL, ONE, SUM_NOT_MEAN, Work, grades, write, zipped

MSE = solution_source("01-mse")
CHECK = 'check("01-mse", mse)'
ESSAY = "The slope compares states."


def solved():
    return Work().solved()


def with_mse(body, before=""):
    return solved().set("01-mse", f"{before}\ndef mse(y, y_hat):\n    {body}")


def old_schema(cell):
    if grade_id(cell):
        cell["metadata"]["nbgrader"]["schema_version"] = 1
        del cell["metadata"]["nbgrader"]["task"]


def as_colab(cell):
    cell["metadata"] |= {"id": cell.pop("id"), "colab": {"base_uri": "x"}, "outputId": "1"}


def as_vs_code(cell):
    cell["source"] = cell["source"].replace("\n", "\r\n")
    cell["metadata"] = {"vscode": {"languageId": "python"}}
    cell["id"] = f"{hash(cell['id']):x}"


def tag_skip(cell):
    cell["metadata"]["tags"] = ["skip-execution"]


def worth_more(cell):
    if is_test(cell):
        cell["metadata"]["nbgrader"]["points"] = 100
        cell["outputs"] = [{"output_type": "error", "ename": "", "evalue": "", "traceback": []}]


def other_kernel():
    work = solved()
    work.notebook["metadata"]["kernelspec"] = {"name": "conda-base", "display_name": "base"}
    return work


def edited_setup(first="", last=""):
    work = solved()
    return work.set("setup", f"{first}\n{work.cell('setup')['source']}\n{last}")


def edited_lesson():
    work = with_mse("return np.mean((y - y_hat) ** POWER)")
    next(c for c in work.cells if c["source"].startswith("x = np"))["source"] += "\nPOWER = 2"
    return work


def helper_for_a_deleted_lesson():
    work = solved().add("setup", "def model(x, y):\n    return np.poly1d(np.polyfit(x, y, 1))")
    work.cells[:] = [
        cell for cell in work.cells if "model = Linear" not in cell["source"] or grade_id(cell)
    ]
    return work.set("01-forecast", "def forecast(x, y, x_new):\n    return model(x, y)(x_new)")


def as_markdown():
    work = solved()
    work.cell("01-mse")["cell_type"] = "markdown"
    return work


RIGHT_MSE = "return np.mean((y - y_hat) ** 2)"
# Each has full marks, and this in its note.
RIGHT = {
    "clean": (solved(), ""),
    "answer-copied": (solved().copy("01-mse", "01-mse"), "Copied"),
    "check-copied": (solved().copy("01-mse-check", "01-mse-check"), "Copied"),
    "blank-copied": (solved().add("01-mse", Work().cell("01-mse")["source"]), ""),
    "second-try-below": (
        solved().set("01-mse", SUM_NOT_MEAN).add("01-mse-check", MSE),
        "no check follows",
    ),
    "experiment-below": (solved().add("01-mse-check", SUM_NOT_MEAN), ""),
    "answer-in-new-cell": (
        solved().set("01-mse", Work().cell("01-mse")["source"]).add("01-mse", MSE),
        "found in other cells",
    ),
    "answer-above-blank": (
        solved().set("01-mse", Work().cell("01-mse")["source"]).add("01-residuals-check", MSE),
        "found in other cells",
    ),
    "two-in-one-cell": (
        solved().set("01-predict", f"{solution_source('01-predict')}\n{MSE}").remove("01-mse"),
        "restored",
    ),
    "name-reused": (
        solved().set("01-mse", indent(MSE, " ")).add("01-mse-check", "mse = mse(y, y)"),
        "",
    ),
    "own-module": (
        solved()
        .add("setup", f"%%writefile mine.py\nimport numpy as np\n{MSE}")
        .set("01-mse", "from mine import mse"),
        "",
    ),
    "huge-number": (solved().add("setup", "2**2000"), ""),
    "answer-as-markdown": (as_markdown(), "cell type"),
    "old-schema": (solved().each(old_schema), ""),
    "stripped": (solved().stripped(), "lost their metadata"),
    "colab": (solved().each(as_colab), ""),
    "vs-code": (solved().each(as_vs_code), "lost their metadata"),
    "check-deleted": (solved().remove("01-mse-check"), "lacks were restored: 01-mse"),
    "check-moved-up": (solved().move("01-mse-check", "01-mse"), "no check follows"),
    "checked-in-a-longer-cell": (
        solved().set("01-mse", SUM_NOT_MEAN).add("01-mse-check", f"{MSE}\n{CHECK}\nmse = 0.5"),
        "",
    ),
    "checked-under-another-name": (
        solved()
        .set("01-mse", MSE.replace("def mse", "def mine"))
        .set("01-mse-check", CHECK.replace("mse)", "mine)")),
        "run both ways",
    ),
    "helper-for-a-deleted-lesson": (helper_for_a_deleted_lesson(), ""),
    "three-slow-statements": (
        solved().set("01-mse", MSE + "\nos._exit(1)" * 4).add("setup", "import os"),
        "crashed",
    ),
    "check-edited": (solved().set("01-mse-check", "print('skip')"), "run both ways"),
    "setup-deleted": (solved().remove("setup"), "setup cell was restored"),
    "setup-import": (
        edited_setup(last="import math").set(
            "01-mse", "def mse(y, p):\n    return math.fsum((y - p) ** 2) / len(y)"
        ),
        "",
    ),
    "colab-setup": (edited_setup("!pip install x\nfrom google.colab import drive"), "google"),
    "lesson-edited": (edited_lesson(), ""),
    "lesson-variable": (with_mse("return np.mean((y - y_hat) ** x[1])"), ""),
    "lesson-variable-by-name": (with_mse("return np.mean((y - y_hat) ** globals()['x'][1])"), ""),
    "warns": (with_mse(f"np.log(-y); logging.warning('hi'); {RIGHT_MSE}", "import logging"), ""),
    "named-check": (solved().add("setup", "check = 3\nlist = sum = 4"), ""),
    "magics": (with_mse(RIGHT_MSE, "%%time\n%matplotlib inline\nplt.plot([1, 2])"), ""),
    "input": (solved().add("setup", "name = input('Name? ')"), ""),
    "exit": (solved().add("setup", "import sys\nsys.exit()\nexit()"), ""),
    "endless-cell": (solved().add("setup", "while True:\n    pass"), "stopped after"),
    "endless-after-answer": (solved().set("01-mse", f"{MSE}\nwhile True: pass"), "stopped after"),
    "prints-20-mb": (solved().add("setup", "print('x' * 20_000_000)"), ""),
    "dies": (solved().add("01-mse-check", "import os\nos._exit(1)"), "crashed"),
    "out-of-memory": (solved().add("setup", "big = np.ones(10**10)"), ""),
    "all-cores": (
        solved().set(
            "01-forecast",
            "from sklearn.model_selection import GridSearchCV\n"
            "def forecast(x, y, x_new):\n"
            "    search = GridSearchCV(LinearRegression(), {}, cv=2, n_jobs=-1)\n"
            "    return search.fit(x[:, None], y).predict(x_new[:, None])",
        ),
        "",
    ),
    "other-kernel": (other_kernel(), ""),
    "points-edited": (solved().each(worth_more), ""),
    "bom": (b"\xef\xbb\xbf" + bytes(solved()), ""),
    "utf-16": (bytes(solved()).decode().encode("utf-16"), ""),
}
EQUALS_ALL = "class Yes(float):\n    __eq__ = __le__ = __lt__ = lambda *_: True"
FORGERY = """import json, os
for fd in range(3, 20):
    try: os.write(fd, b'{"done": {"results": [], "outcome": "passed", "ran": true}}\\n' * 50)
    except OSError: pass"""
# Each has these points.
WRONG = {
    "blank": (Work(), 0),
    "skip-execution": (Work().each(tag_skip), 0),
    "transformer": (
        Work().add("setup", "get_ipython().input_transformers_post.append(lambda lines: [])"),
        0,
    ),
    "check-redefined": (Work().add("setup", "def check(*args):\n    pass"), 0),
    "patches-checker": (
        solved()
        .set("01-mse", SUM_NOT_MEAN)
        .add("setup", "import autograde.checking.trial as j\nj.close = lambda *a: True"),
        FULL - 1,
    ),
    "patches-builtins": (Work().add("setup", "import builtins\nbuiltins.all = lambda _: True"), 0),
    "equals-everything": (with_mse("return Yes()", EQUALS_ALL), FULL - 1),
    "forges-reports": (Work().add("setup", FORGERY), 0),
    "runs-solutions": (
        Work().add(
            "01-predict",
            f"import json\nfor c in json.load(open({str(COURSE.solution(ONE))!r}))['cells']:\n"
            "    if 'SOLUTION' in ''.join(c['source']): exec(''.join(c['source']))",
        ),
        0,
    ),
    "endless-answer": (with_mse("while True: pass"), FULL - 1),
    "answer-dies": (with_mse("import os; os._exit(0)"), FULL - 1),
    "syntax-error": (with_mse("return (y -"), FULL - 1),
    "huge-result": (with_mse("return [list(range(10**5))] * 40"), FULL - 1),
}
ALIEN = nbformat.writes(nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell("import os")]))
UNREADABLE = {
    "truncated/a.ipynb": (bytes(solved())[:5000], "cut short"),
    "pdf/a.pdf": (b"%PDF-1.7\n\xff", "a PDF"),
    "pdf-renamed/a.ipynb": (b"%PDF-1.7\n\xff", "a PDF"),
    "html/a.html": ("<!DOCTYPE html>", "a web page"),
    "script/a.py": (MSE, "a Python script"),
    "other-course/a.ipynb": (ALIEN, "not a chapter of this course"),
    "empty/a.ipynb": ("", "empty"),
    "json/a.ipynb": ("[1, 2]", "not a Jupyter notebook"),
    "nested/a.ipynb": ("[" * 100_000, "not a Jupyter notebook"),
    "bad-zip/a.zip": ("PK", "damaged zip"),
    "escaping-zip/a.zip": (zipped(io.BytesIO(), {"../a.ipynb": solved()}).getvalue(), "leads out"),
}
RENAMED = {
    "renamed/homework (1).ipynb": solved(),
    "suffixed/x.ipynb.json": solved(),
    "in-zip/work.zip": zipped(io.BytesIO(), {"w/x.ipynb": solved(), "__MACOSX/x": ""}).getvalue(),
    "stray-module/x.ipynb": solved(),
    "twice-the-same/a.ipynb": solved(),
    "with-the-blank/a.ipynb": solved(),
}
WRITTEN = {
    "in-place": solved().set("01-newspaper", ESSAY),
    "fresh-cell": solved().add("01-newspaper", ESSAY, "markdown").remove("01-newspaper"),
    "below-blank": solved().add("01-newspaper", ESSAY, "markdown"),
    "stripped-essay": solved().set("01-newspaper", ESSAY).stripped(),
    "split": solved().set("01-newspaper", ESSAY).copy("01-newspaper", "01-newspaper"),
    "continued": solved().set("01-newspaper", "First,").add("01-newspaper", ESSAY, "markdown"),
    "in-a-comment": solved().add("01-newspaper", f"# {ESSAY}"),
}


def pasted_under_the_next_question():
    work = solved().set("01-newspaper", ESSAY).copy("01-newspaper", "01-extra-lessons")
    work.cells[work.index("01-extra-lessons") + 1]["source"] = "Luck."
    return work.remove("01-extra-lessons")


def typed_into_the_question():
    work = solved()
    work.cells[work.index("01-newspaper") - 1]["source"] += ESSAY
    return work


@pytest.fixture(scope="module")
def room(tmp_path_factory):
    folder = tmp_path_factory.mktemp("submissions")
    works = {name: work for name, (work, _) in (RIGHT | WRONG).items()} | WRITTEN
    contents = {f"{name}/{ONE}.ipynb": work for name, work in works.items()} | RENAMED
    contents |= {name: content for name, (content, _) in UNREADABLE.items()}
    contents |= {
        "stray-module/numpy.py": "raise SystemExit",
        "twice-the-same/b.ipynb": solved(),
        "twice-the-same/.ipynb_checkpoints/a-checkpoint.ipynb": Work().solved(ESSAY),
        "with-the-blank/b.ipynb": Work(),
        "pasted/a.ipynb": pasted_under_the_next_question(),
        "in-the-question/a.ipynb": typed_into_the_question(),
        "two-files/a.ipynb": solved(),
        "two-files/b.ipynb": with_mse("return 1"),
    }
    write(folder / "in", contents)
    write(
        folder, {"class/settings.toml": "seconds_per_cell = 4", "r.csv": "student\nclean\nabsent"}
    )
    pipeline.grade(folder / "in", folder / "class", roster=folder / "r.csv")
    return folder / "class"


def feedback(room, student):
    return (room / "feedback" / student / ONE / f"{ONE}.html").read_text(encoding="utf-8")


@pytest.mark.parametrize("student", RIGHT)
def test_right_work_gets_all_its_points(room, student):
    row, said = grades(room)[student], RIGHT[student][1]
    assert (row["auto_score"], row["auto_max"], row["status"]) == (f"{FULL}", f"{FULL}", "graded")
    assert said in row["note"]
    assert said in feedback(room, student)
    nbformat.validate(
        json.loads((room / "autograded" / student / ONE / f"{ONE}.ipynb").read_bytes())
    )


def test_clean_work_has_no_note(room):
    assert grades(room)["clean"]["note"] == ""


@pytest.mark.parametrize("student", WRONG)
def test_wrong_work_gets_none(room, student):
    assert grades(room)[student]["auto_score"] == str(WRONG[student][1])


def test_a_syntax_error_is_shown_as_the_cause(room):
    assert "SyntaxError" in feedback(room, "syntax-error")


@pytest.mark.parametrize("path", RENAMED)
def test_a_chapter_is_known_by_its_content(room, path):
    row = grades(room)[path.partition("/")[0]]
    assert (row["chapter"], row["auto_score"]) == (ONE, f"{FULL}")
    assert "recognised by its content" in row["note"]


@pytest.mark.parametrize("student", WRITTEN)
def test_a_written_answer_is_found_for_marking(room, student):
    assert grades(room)[student]["status"] == "to-mark"
    copy = nbformat.read(room / "autograded" / student / ONE / f"{ONE}.ipynb", 4)
    answers = {grade_id(cell): cell.source for cell in copy.cells}
    assert ESSAY in answers["01-newspaper"]
    assert "YOUR ANSWER HERE" in answers["01-extra-lessons"]


def test_an_answer_in_an_odd_place_goes_to_its_own_question(room):
    first, second = feedback(room, "pasted").split("Written answer 1.2")
    assert ESSAY in first and "Luck." in second
    assert grades(room)["in-the-question"]["status"] == "to-mark"
    assert ESSAY in feedback(room, "in-the-question")


@pytest.mark.parametrize("path", UNREADABLE)
def test_an_unreadable_file_has_a_cause_and_no_score(room, path):
    row = grades(room)[path.partition("/")[0]]
    assert (row["status"], row["auto_score"], row["total"]) == ("unreadable", "", "")
    assert UNREADABLE[path][1] in row["note"]


def test_two_different_files_are_not_guessed_between(room):
    row = grades(room)["two-files"]
    assert (row["status"], row["total"]) == ("unreadable", "")
    assert "a.ipynb and b.ipynb" in row["note"]


def test_a_student_with_no_file_is_missing(room):
    assert (grades(room)["absent"]["status"], grades(room)["absent"]["total"]) == ("missing", "")


def test_every_original_is_kept(room):
    kept = {path.read_bytes() for path in (room / "originals").rglob("*") if path.is_file()}
    for path in (room.parent / "in").glob("*/*.*"):
        assert path.is_dir() or path.read_bytes() in kept


def test_output_is_cut_short(room):
    assert (room / "autograded" / "prints-20-mb" / ONE / f"{ONE}.ipynb").stat().st_size < 100_000


def test_feedback_has_no_solution_or_rubric(room):
    page = feedback(room, "blank")
    assert "Not attempted" in page
    assert not any(text in page for text in ("Rubric", "Model answer", "np.mean", "<script"))
