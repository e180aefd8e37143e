"""`course new`: a small working assignment, for an instructor to edit."""

import os
import re
import shutil
from pathlib import Path

from autograde import files
from autograde.course import Course
from autograde.errors import CourseError

TOKEN = "starter"


def require_name(name: str) -> None:
    if not re.fullmatch(r"[A-Za-z0-9][A-Za-z0-9_-]{0,39}", name):
        raise CourseError(
            f"{name!r} cannot name an assignment, since nbgrader's ids are made from it. Use up to "
            "40 of the letters a to z, digits, hyphens and underscores, as in quiz-1."
        )


def add(course: Course, name: str) -> Path:
    """Copy the starter into a class's `solutions/`, and return its notebook."""
    top = course.root / "solutions"
    taken = [
        *(path.name for path in top.iterdir()),
        *course.layers[-1].chapters,
        "checks",
        "old",
        "appendices",
    ]
    if name.casefold() in map(str.casefold, taken):
        raise CourseError(f"The name {name} is taken in {course.root}. Choose another.")
    source, aside = course.layers[-1].root / TOKEN, top / ".new"
    shutil.rmtree(aside, ignore_errors=True)
    for pattern in ("*.*", "checks/*.py"):
        for path in source.glob(pattern):
            relative = path.relative_to(source).as_posix().replace(TOKEN, name)
            files.write(aside / relative, path.read_bytes().replace(TOKEN.encode(), name.encode()))
    os.replace(aside, top / name)
    return course.solution(name)
