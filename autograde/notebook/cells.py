"""What the cells of a chapter are for."""

import ast
import re
from dataclasses import dataclass
from typing import Any

Cell = dict[str, Any]
Notebook = dict[str, Any]


def nbgrader(cell: Cell) -> dict[str, Any]:
    """A cell's nbgrader metadata."""
    return dict(cell["metadata"].get("nbgrader", {}))


def grade_id(cell: Cell) -> str:
    return str(nbgrader(cell).get("grade_id", ""))


def is_answer(cell: Cell) -> bool:
    """A cell for the learner to fill in, with code or with words."""
    return bool(nbgrader(cell).get("solution"))


def is_test(cell: Cell) -> bool:
    """A cell that earns points by running: a check, or an instructor's own asserts."""
    return bool(nbgrader(cell).get("grade")) and not is_answer(cell) and cell["cell_type"] == "code"


def is_manual(cell: Cell) -> bool:
    """A cell whose points a person gives."""
    return bool(nbgrader(cell).get("grade") or nbgrader(cell).get("task")) and not is_test(cell)


def worked(answer: Cell) -> str:
    """A solution's answer cell as a learner may see it: without markers, and without the rubric."""
    model = answer["source"].partition("**Rubric.**")[0].removeprefix("**Model answer.**")
    return re.sub(r"(?m)^ *### (BEGIN|END) SOLUTION\n?", "", model).strip()


def check_call(source: str) -> tuple[str, str] | None:
    """The exercise and the answer's name, if `source` is just `check("exercise", name)`."""
    if "check" not in source:
        return None
    try:
        body = ast.parse(source).body
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None
    match body:
        case [ast.Expr(ast.Call(ast.Name("check"), [ast.Constant(str(id_)), ast.Name(name)], []))]:
            return id_, name
    return None


def is_class_edition(notebook: Notebook) -> bool:
    """Whether an instructor changed this chapter before handing it out."""
    return bool(notebook["metadata"].get("class_edition"))


@dataclass(frozen=True)
class Task:
    heading: str
    """What the notebook calls it, as in "Exercise 1.3: Mean squared error"."""
    cells: list[Cell]
    """From that heading to the graded cell."""


def tasks(notebook: Notebook) -> dict[str, Task]:
    """Each exercise and written answer, by the id of its graded cell."""
    found, task = {}, None
    for cell in notebook["cells"]:
        if cell["source"].startswith(("### Exercise", "### Written answer")):
            task = Task(cell["source"].splitlines()[0][4:], [])
        if task:
            task.cells.append(cell)
        if is_test(cell) or is_manual(cell):
            found[cell["id"]], task = task or Task(grade_id(cell), [cell]), None
    return found


def title(notebook: Notebook) -> str:
    """The notebook's first heading."""
    texts = (cell["source"] for cell in notebook["cells"] if cell["cell_type"] == "markdown")
    return next((text.splitlines()[0][2:] for text in texts if text.startswith("# ")), "")
