"""Building submissions and classes for the tests and the benchmark."""

import ast
import csv
import inspect
import os
import subprocess
import sys
import zipfile
from functools import cache

from autograde.notebook import reading
from autograde.notebook.cells import grade_id, is_answer
from tests import chapters
from tests.answers import answers_to

ONE = "01-fitting-a-line"
FULL = 11
"""The points for chapter 1's checks."""
SUM_NOT_MEAN = "def mse(y, y_hat):\n    return np.sum((y - y_hat) ** 2)"


class Work:
    """A student's notebook. Each method changes it and returns it."""

    def __init__(self, chapter=ONE, course=chapters.COURSE):
        self.chapter, self.course = chapter, course
        self.notebook = reading.read(course.released(chapter))
        self.cells = self.notebook["cells"]

    def index(self, name):
        return next(
            i
            for i, cell in enumerate(self.cells)
            if name in (grade_id(cell), *cell["metadata"].get("tags", []))
        )

    def cell(self, name):
        return self.cells[self.index(name)]

    def solved(self, written=None):
        solutions = reading.read(self.course.solution(self.chapter))["cells"]
        for cell in filter(is_answer, solutions):
            if cell["cell_type"] == "code":
                self.set(grade_id(cell), cell["source"])
            elif written:
                self.set(grade_id(cell), written)
        return self

    def set(self, name, source):
        self.cell(name)["source"] = source
        return self

    def add(self, after, source, kind="code"):
        cell = {"cell_type": kind, "id": f"new-{len(self.cells)}", "metadata": {}, "source": source}
        cell |= {"outputs": [], "execution_count": None} if kind == "code" else {}
        self.cells.insert(self.index(after) + 1, cell)
        return self

    def copy(self, name, after):
        self.cells.insert(self.index(after) + 1, dict(self.cell(name)))
        return self

    def remove(self, name):
        self.cells.pop(self.index(name))
        return self

    def move(self, name, before):
        cell = self.cells.pop(self.index(name))
        self.cells.insert(self.index(before), cell)
        return self

    def each(self, change):
        for cell in self.cells:
            change(cell)
        return self

    def stripped(self):
        return self.each(lambda cell: cell.update(metadata={}, id=""))

    def __bytes__(self):
        return reading.dumps(self.notebook).encode()


@cache
def cell_for(answer):
    """An answer from tests/answers as a notebook cell, with the helpers that it uses."""
    module = ast.parse(inspect.getsource(inspect.getmodule(answer.function)))
    function = ast.parse(inspect.getsource(answer.function)).body[0]
    function.decorator_list = []
    function.name = chapters.checks(chapters.CHAPTER_OF[answer.exercise])[answer.exercise]
    kept = [function]
    for node in reversed(module.body):
        used = {n.id for k in kept for n in ast.walk(k) if isinstance(n, ast.Name)}
        match node:
            case ast.Import(names=names) | ast.ImportFrom(names=names):
                defined = {(name.asname or name.name).partition(".")[0] for name in names}
            case ast.FunctionDef(name=name) | ast.Assign([ast.Name(name)]) if name != "_":
                defined = {name}
            case _:
                continue
        if defined & used:
            kept.insert(0, node)
    return "\n\n".join(map(ast.unparse, kept))


def mixed(chapter, rng):
    """Honest work: some answers as in the solutions, some right otherwise, some wrong or blank."""
    work = Work(chapter)
    for exercise in chapters.checks(chapter):
        kind = rng.choices(["solution", "right", "wrong", "blank"], [35, 25, 28, 12])[0]
        pool = [answer for answer in answers_to(exercise) if answer.right == (kind == "right")]
        pool = [answer for answer in pool if answer.function.__qualname__ == "_"]  # not lambdas
        if kind == "solution" or not pool:
            work.set(exercise, chapters.solution_source(exercise))
        elif kind != "blank":
            given = work.cell(exercise)["source"]
            work.set(exercise, f"{given}\n\n\n{cell_for(rng.choice(pool))}")
        work.cell(exercise)["source"] += f"\n# {rng.random()}"  # no two cells are alike
    return work


def write(root, contents):
    """Write files from a dict of relative path to content, and return the folder."""
    for name, content in contents.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_bytes(content.encode() if isinstance(content, str) else bytes(content))
    return root


def zipped(path, contents):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in contents.items() if isinstance(contents, dict) else contents:
            archive.writestr(name, content if isinstance(content, str) else bytes(content))
    return path


def grades(root):
    """grades.csv by student, for a class with one chapter."""
    with open(root / "grades.csv", encoding="utf-8-sig", newline="") as file:
        return {row["student"]: row for row in csv.DictReader(file)}


def command(module, *arguments, **options):
    scripts = os.path.dirname(sys.executable)  # nbgrader looks for `alembic` on the PATH
    environment = os.environ | {"PATH": scripts + os.pathsep + os.environ["PATH"]}
    line = [sys.executable, "-m", module, *map(str, arguments)]
    return subprocess.run(line, capture_output=True, text=True, env=environment, **options)
