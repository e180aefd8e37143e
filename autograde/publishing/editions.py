"""A chapter as a course or a class sets it: what students get of it, and what stays behind."""

import re
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path, PurePosixPath
from urllib.parse import unquote

from autograde import files
from autograde.course import Course, beside
from autograde.errors import CourseError
from autograde.notebook import reading
from autograde.notebook.cells import Notebook, class_edition, is_answer, is_test, nbgrader
from autograde.publishing import leaks
from autograde.running.paper import HIDDEN, Paper

QUOTE = "[\"'`/]"
WITHHOLD = "\n\nfrom autograde import withhold_solutions\n\nwithhold_solutions()"


@dataclass(frozen=True)
class Edition:
    course: Course
    chapter: str
    released: Notebook
    tables: dict[str, Path]
    """The files beside the notebook that are handed out with it."""
    kept_back: dict[str, str]
    """Why each of the others is not."""
    is_edited: bool
    """It is not the installed course's chapter, which that course's own tests have proved."""

    @cached_property
    def solution(self) -> Notebook:
        return _read(self.course.solution(self.chapter))

    @cached_property
    def files(self) -> dict[str, bytes]:
        tables = {name: path.read_bytes() for name, path in self.tables.items()}
        return tables | {f"{self.chapter}.ipynb": reading.dumps(self.released).encode()}

    @property
    def stale(self) -> list[Path]:
        folder = self.course.released(self.chapter).parent
        paths = {folder / name: data for name, data in self.files.items()}
        return [p for p, data in paths.items() if not p.is_file() or p.read_bytes() != data]

    def write(self) -> None:
        """Into `notebooks/`, taking away any table that is no longer handed out."""
        path = self.course.released(self.chapter)
        if not self.stale:
            return
        with suppress(CourseError, OSError):
            before = (class_edition(reading.read(path)) or {}).get("tables", ())
            for table in (table for name, table in beside(path).items() if name in before):
                table.unlink()
        for name, data in self.files.items():
            files.write(path.parent / name, data)

    def paper(self, seed: int, hidden_tests: bool = True) -> Paper:
        if not (hidden_tests and self.is_edited):
            return Paper(self.course, self.chapter, self.released, self.tables, seed=seed)
        tests = "\n".join(HIDDEN.findall(_text(self.solution)))
        folder = self.course.solution(self.chapter).parent
        needed = {name: folder / name for name in self.kept_back if _names(tests, name)}
        return Paper(
            self.course, self.chapter, self.released, self.tables | needed, self.solution, seed
        )


def edition(course: Course, chapter: str, withhold: bool = False) -> Edition:
    """Raises an error that says what would leak. `withhold` turns `solution(...)` off."""
    path, base = course.solution(chapter), course.base
    ours = base.solution(chapter) if base and chapter in base.chapters else None
    own, kept_back = beside(path), {}
    if base and ours and not own and ours.read_bytes() == path.read_bytes():
        released, edited = reading.read(base.released(chapter)), False
    else:
        from autograde.publishing.student_copy import student_copy  # slow to import

        solution = _read(path)
        try:
            released = student_copy(solution)
        except ValueError as error:
            raise CourseError(f"{path} cannot be released: {error}") from None
        kept_back = _kept_back(own, solution, released)
        edited = not ours or _content(solution) != _content(_read(ours))
    own = {name: file for name, file in own.items() if name not in kept_back}
    added = bool(own) or any(path.parent.glob("checks/*.py"))
    differs = added or withhold or (edited and not _was_the_courses(course, chapter, released))
    tables = (base.tables(chapter) if base else {}) | own
    for cell in [c for c in released["cells"] if c["cell_type"] == "code"][:1] if withhold else ():
        cell["source"] += WITHHOLD
    if base and differs:
        tests = list(filter(is_test, released["cells"]))
        said = {"chapter": chapter, "tests": tests, "tables": sorted(tables)}
        released["metadata"]["class_edition"] = said
    return Edition(course, chapter, released, tables, kept_back, edited or added)


def _was_the_courses(course: Course, chapter: str, released: Notebook) -> bool:
    """Whether this student copy was the course's own when it was last released. If so, it differs
    now only because the course has moved on, and must not be handed out over the newer one."""
    with suppress(CourseError, OSError):
        before = reading.read(course.released(chapter))
        return class_edition(before) is None and _content(before) == _content(released)
    return False


def _kept_back(own: dict[str, Path], solution: Notebook, released: Notebook) -> dict[str, str]:
    """A file is handed out only if students need it: their notebook or its modules name it, or the
    model answers read it. An instructor's folder also holds keys, backups and old grades."""
    given = _text(released)
    modules = [path for name, path in own.items() if path.suffix == ".py" and _names(given, name)]
    given += "".join(path.read_bytes().decode(errors="replace") for path in modules)
    code = [c for c in solution["cells"] if is_answer(c) and c["cell_type"] == "code"]
    kept = {}
    for name, path in own.items():
        if not _names(given if path.suffix == ".py" else given + _text({"cells": code}), name):
            kept[name] = "the students' notebook does not name it"
        elif path.stat().st_size > reading.MOST_BYTES:
            kept[name] = f"it is over {reading.MOST_BYTES // 10**6} MB"
        elif leaks.holds_solution(path.read_bytes().decode(errors="replace"), solution):
            kept[name] = "it holds a solution"
    return kept


def _names(text: str, file: str) -> bool:
    """By its own name, by an import, or by its folder's, as in "data" or data/{year}.csv."""
    path = PurePosixPath(file)
    name, folder = re.escape(path.name), re.escape(path.parent.name)
    ways = [rf"(?<![\w-]){name}(?!\.?\w)" if path.suffix else rf"{QUOTE}{name}{QUOTE}"]
    if path.suffix == ".py":
        ways.append(
            rf"(?m)^\s*(from|import) (.*[ ,.])?{re.escape(path.with_suffix('').parts[0])}\b"
        )
    if folder:
        ways.append(rf"{QUOTE}{folder}(/?[\"'`]|/[\w-]*[*{{])")
    return path.parent.name in text and any(re.search(way, text) for way in ways)


def _text(notebook: Notebook) -> str:
    return unquote("\n".join(reading.texts(notebook)))


def _read(path: Path) -> Notebook:
    notebook = reading.read(path)
    return notebook | {"cells": reading.with_ids(notebook["cells"])}


def _content(notebook: Notebook) -> list[object]:
    cells = notebook["cells"]
    return [(cell["source"], is_test(cell), nbgrader(cell).get("points")) for cell in cells]
