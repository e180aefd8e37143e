"""A chapter as one class is graded on it."""

import ast
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

import autograde
from autograde import files
from autograde.course import Course
from autograde.grading.store.classroom import Classroom
from autograde.notebook import reading
from autograde.notebook.cells import Cell, Notebook, check_call, grade_id, is_manual, is_test
from autograde.running.plan import own_cells


@dataclass(frozen=True)
class Assignment:
    room: Classroom
    chapter: str
    released: Notebook
    edition: str
    """A digest of the class's solution notebook."""

    @cached_property
    def _solution(self) -> dict[str, Cell]:
        cells = reading.read(self.room.solution(self.chapter))["cells"]
        return {grade_id(cell): cell for cell in cells}

    @cached_property
    def tests(self) -> dict[str, str]:
        """Each test's whole source, hidden parts included, by cell id."""
        tests = filter(is_test, self.released["cells"])
        return {cell["id"]: self._solution[grade_id(cell)]["source"] for cell in tests}

    @cached_property
    def rubrics(self) -> dict[str, str]:
        """Each written answer's model answer and rubric, by cell id."""
        manual = filter(is_manual, self.released["cells"])
        return {cell["id"]: self._solution[grade_id(cell)]["source"] for cell in manual}

    @cached_property
    def solved(self) -> str:
        """The `digest` that the solution notebook itself would have as a submission."""
        return files.digest(reading.texts(reading.read(self.room.solution(self.chapter))))

    @cached_property
    def other_text(self) -> set[str]:
        """The text cells of the course's own chapter that this class's version does not have."""
        text = [cell for cell in own_cells(self.chapter) if cell["cell_type"] == "markdown"]
        return set(reading.texts({"cells": text})) - set(reading.texts(self.released))

    @property
    def exercises(self) -> list[str]:
        return [call[0] for source in self.tests.values() if (call := check_call(source))]

    @property
    def imports(self) -> list[str]:
        """The import statements that students were handed."""
        found = []
        for cell in self.released["cells"]:
            if cell["cell_type"] == "code" and "import" in cell["source"]:
                with suppress(SyntaxError):
                    body = ast.parse(cell["source"]).body
                    found += [n for n in body if isinstance(n, ast.Import | ast.ImportFrom)]
        return list(map(ast.unparse, found))

    def fingerprint(self, submission: bytes) -> str:
        """Changes whenever the result might: with the submission, the chapter or its checks."""
        limit = self.room.settings.seconds_per_cell
        rules = [self.edition, _checker(self.chapter), self.room.seed, limit]
        return files.digest([files.digest(submission), *rules])


def assignments(room: Classroom) -> dict[str, Assignment]:
    """The class's chapters, with `notebooks/` brought up to date with any edits."""
    course, found = Course.installed(), {}
    for chapter in room.chapters:
        solution, ours = room.solution(chapter).read_bytes(), course.solution(chapter)
        if ours.is_file() and ours.read_bytes() == solution:
            text = course.released(chapter).read_bytes()
        else:
            from autograde.publishing.release import student_copy  # slow to import

            text = reading.dumps(student_copy(room, chapter)).encode()
        if not room.settings.show_solutions:
            text = reading.dumps(_withholding(reading.parse(text, chapter))).encode()
        files.write(room.released(chapter), text)
        found[chapter] = Assignment(
            room, chapter, reading.parse(text, chapter), files.digest(solution)
        )
    return found


def _withholding(notebook: Notebook) -> Notebook:
    """An edition whose first code cell, the one that imports `check`, turns `solution` off."""
    for cell in [cell for cell in notebook["cells"] if cell["cell_type"] == "code"][:1]:
        cell["source"] += "\n\nfrom autograde import withhold_solutions\n\nwithhold_solutions()"
    notebook["metadata"]["class_edition"] = True
    return notebook


@cache
def _checker(chapter: str) -> str:
    package = Path(autograde.__file__).parent
    patterns = [
        "checking/*.py",
        "running/*.py",
        "notebook/*.py",
        "grading/marking/assess.py",
        "data/*.csv",
    ]
    patterns += ["exercises/common.py", f"exercises/ch{chapter[:2]}*.py"]
    paths = sorted(path for pattern in patterns for path in package.glob(pattern))
    return files.digest(b"".join(path.read_bytes() for path in paths))
