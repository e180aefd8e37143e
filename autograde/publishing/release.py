"""Generating `notebooks/` from `solutions/`, with nbgrader's own preprocessors."""

import logging
from copy import deepcopy
from pathlib import Path

import nbformat
from nbgrader import preprocessors as steps
from nbgrader.nbgraderformat import ValidationError
from nbgrader.utils import compute_checksum

from autograde import files
from autograde.course import Course
from autograde.errors import CourseError
from autograde.notebook import reading
from autograde.notebook.cells import Notebook, grade_id, is_answer, is_test, nbgrader
from autograde.publishing.leaks import find_leak

# The steps of nbgrader's GenerateAssignment. That converter is not used, because it deletes the
# old release before it knows that the new one can be built.
STEPS = (
    steps.CheckCellMetadata,
    steps.LockCells,
    steps.ClearSolutions,
    steps.ClearOutput,
    steps.ClearHiddenTests,
    steps.ClearMarkScheme,
    steps.ComputeChecksums,
)

_QUIET = logging.getLogger(__name__)
_QUIET.disabled = True  # what goes wrong is raised, and logging it would print the solution


def student_copy(course: Course, chapter: str) -> Notebook:
    """One chapter without its solutions, or an error that says what would leak."""
    path = course.solution(chapter)
    source = reading.read(path)
    try:
        ids = [cell["id"] for cell in source["cells"]]
        for number, cell in enumerate(source["cells"]):
            if not cell["id"] or cell["id"] in ids[:number]:
                cell["id"] = grade_id(cell) or f"cell-{number}"
        notebook = nbformat.from_dict(deepcopy(source))
        for step in STEPS:
            notebook, _ = step(log=_QUIET).preprocess(notebook, {})
    except (RuntimeError, ValidationError, ValueError) as error:
        raise CourseError(f"{path} cannot be released: {str(error).splitlines()[0]}") from None
    if leak := find_leak(source, notebook):
        raise CourseError(f"{path} cannot be released: {leak}")
    # JupyterLab rewrites the rest of the metadata on every save.
    notebook["metadata"] = {
        "kernelspec": {
            "display_name": "Python 3 (ipykernel)",
            "language": "python",
            "name": "python3",
        },
        "language_info": {"name": "python"},
    }
    if course != Course.installed() and _content(source) != _original(chapter):
        notebook["metadata"]["class_edition"] = True
    return dict(notebook)


def release(course: Course, check_only: bool = False) -> list[Path]:
    """Bring `notebooks/` up to date, and return what was stale. If any chapter is refused,
    nothing is written."""
    built = {
        course.released(chapter): reading.dumps(student_copy(course, chapter)).encode()
        for chapter in course.chapters
    }
    present = [p for p in course.root.glob("notebooks/*/*.ipynb") if p.stem == p.parent.name]
    stale = [path for path in built if path not in present or path.read_bytes() != built[path]]
    stale += [path for path in present if path not in built]
    if not check_only:
        for path in stale:
            _refuse_to_lose_answers(path)
        for path in stale:
            files.write(path, built[path]) if path in built else path.unlink()
    return stale


def _refuse_to_lose_answers(path: Path) -> None:
    for cell in reading.read(path)["cells"] if path.is_file() else ():
        checksum = nbgrader(cell).get("checksum")
        if is_answer(cell) and checksum and checksum != compute_checksum(nbformat.from_dict(cell)):
            raise CourseError(f"{path} has answers typed into it. Move it elsewhere first.")


def _content(notebook: Notebook) -> list[object]:
    cells = notebook["cells"]
    return [(cell["source"], is_test(cell), nbgrader(cell).get("points")) for cell in cells]


def _original(chapter: str) -> list[object] | None:
    """The content of the course's own version of a class's chapter."""
    path = Course.installed().solution(chapter)
    return _content(reading.read(path)) if path.is_file() else None
