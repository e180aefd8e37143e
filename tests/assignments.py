"""Editing a class's assignment as an instructor does."""

from autograde.course import Course
from autograde.notebook import reading
from tests.chapters import COURSE
from tests.submissions import Work


def room(root):
    return Course(root, COURSE)


def edit(root, chapter, change):
    work = Work()
    work.notebook = reading.read(path := room(root).solution(chapter))
    work.cells = work.notebook["cells"]
    change(work)
    path.write_bytes(bytes(work))


def own_cell(name, source, **marks):
    said = {"grade": False, "solution": False, "locked": False, "task": False} | marks
    metadata = {"nbgrader": said | {"grade_id": name, "schema_version": 3}}
    empty = {"outputs": [], "execution_count": None}
    return {"cell_type": "code", "id": name, "metadata": metadata, "source": source} | empty


def answer_cell(name, head, body):
    source = f"def {head}:\n    ### BEGIN SOLUTION\n    {body}\n    ### END SOLUTION"
    return own_cell(name, source, solution=True)


def graded_cell(name, source, points=1):
    return own_cell(name, source, grade=True, locked=True, points=points)


def hidden(code):
    return f"### BEGIN HIDDEN TESTS\n{code}\n### END HIDDEN TESTS"
