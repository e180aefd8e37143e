"""A learner's folder of chapters. Nothing here ever loses what they wrote."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import count
from pathlib import Path

from autograde import files
from autograde.course import HANDOUT_FILE, HANDOUTS, Course
from autograde.learning import merge
from autograde.learning.welcome import WELCOME, welcome
from autograde.notebook import reading
from autograde.notebook.cells import Notebook, class_edition

DEFAULT = Path("work")
RELEASED = ".released"
"""Each file as it was handed out, to tell the learner's edits from the course's."""
OLD = "old"
LAB = Path(__file__).with_name("student_lab")
"""JupyterLab's settings and our extension, for a workspace."""


@dataclass
class Contents:
    chapters: dict[str, list[Path]] = field(default_factory=lambda: defaultdict(list))
    """Each chapter's notebooks. It has several if the learner made copies."""
    unreadable: dict[Path, reading.UnreadableError] = field(default_factory=dict)


def here() -> Path:
    """The current folder if it is a workspace, as in JupyterLab's terminal; else the default."""
    return Path() if is_workspace(Path()) else DEFAULT


def is_workspace(folder: Path) -> bool:
    return (folder / RELEASED).is_dir()


def contents(course: Course, folder: Path) -> Contents:
    """The chapters in a folder and the folders inside it, under whatever names."""
    found, signs = Contents(), signs_of_chapters(course)
    for path in sorted(folder.glob("*.ipynb")) + sorted(folder.glob("*/*.ipynb")):
        parts = path.relative_to(folder).parts
        if parts[0] == OLD or any(part.startswith(".") for part in parts) or not path.is_file():
            continue
        try:
            if chapter := reading.identify(reading.read(path), signs):
                found.chapters[chapter].append(path)
        except reading.UnreadableError as error:
            found.unreadable[path] = error
    return found


@cache
def signs_of_chapters(course: Course) -> Mapping[str, set[str]]:
    paths = {name: course.released(name) for name in course.chapters}
    return {name: reading.signs(reading.read(p)) for name, p in paths.items() if p.is_file()}


def prepare(course: Course, folder: Path, fresh: Sequence[str] = ()) -> list[str]:
    """Copy in the chapters and handouts, or update them. Returns what to tell the learner."""
    if (folder / HANDOUTS / HANDOUT_FILE).is_file():
        course = Course(folder / HANDOUTS, course)
    signs_of_chapters.cache_clear()
    fresh = [course.chapter_named(name) for name in fresh]
    released = {chapter: reading.read(course.released(chapter)) for chapter in course.chapters}
    paths, news = _places(course, folder, fresh), []
    for chapter, notebook in released.items():
        if chapter in fresh:
            news.append(_make_way(folder, paths[chapter]))
        news += _hand_out(folder, paths[chapter], f"{chapter}.ipynb", notebook)
        for name, table in course.tables(chapter).items():
            news += _copy(folder, table, paths[chapter].parent / name, Path(chapter, name))
    for appendix in course.appendices:
        name_ = Path(appendix.parent.name, appendix.name)
        news += _copy(folder, appendix, folder / name_, name_)
    links = {paths[name].relative_to(folder): notebook for name, notebook in released.items()}
    added = [name for name in released if name not in course.layers[-1].chapters]
    page = welcome(
        links,
        [paths[name].relative_to(folder) for name in added],
        course.appendices,
        [] if fresh else news,
    )
    return news + list(_hand_out(folder, folder / WELCOME, WELCOME, page))


def _places(course: Course, folder: Path, fresh: Sequence[str]) -> dict[str, Path]:
    """Where each chapter's notebook is, or is to go. One with tables has a folder of its own."""
    paths, renamed = {}, cache(lambda: contents(course, folder).chapters)
    for chapter in course.chapters:
        flat, nested = folder / f"{chapter}.ipynb", folder / chapter / f"{chapter}.ipynb"
        path = next((path for path in (nested, flat) if path.exists()), None)
        if not path and chapter not in fresh and chapter in renamed():
            path = renamed()[chapter][0]
        path = path or flat
        if course.tables(chapter) and path.parent == folder:
            moved = nested.with_name(path.name)
            if path.exists() and not moved.exists():
                moved.parent.mkdir(exist_ok=True)
                path.rename(moved)
            path = moved
        paths[chapter] = path
    return paths


def _make_way(folder: Path, path: Path) -> str:
    if not path.exists():
        return f"{path.name} is a fresh copy."
    kept = _keep(folder, path)
    path.unlink()
    return (
        f"{path.name} is a fresh copy. Your old one is {kept}. "
        "If it is open in JupyterLab, choose File > Reload Notebook from Disk."
    )


def _hand_out(folder: Path, path: Path, name: str, new: Notebook) -> Iterator[str]:
    base, text = folder / RELEASED / name, reading.dumps(new)
    if not path.exists():
        files.write(path, text)
    elif base.is_file() and base.read_bytes() != text.encode():
        try:
            yield from _update(folder, path, reading.read(base), new)
        except reading.UnreadableError as error:
            yield f"{error} It was left as it is. Move it elsewhere to get a new copy."
            return
    files.write(base, text)


def _update(folder: Path, path: Path, old: Notebook, new: Notebook) -> Iterator[str]:
    theirs = reading.read(path)
    if class_edition(theirs) is not None and not class_edition(new):
        return  # their instructor's version is the one that counts
    cells = merge.merge(theirs, old, new)
    said = merge.changes(old, new)
    metadata = theirs["metadata"] | {
        k: v for k, v in new["metadata"].items() if k == "class_edition"
    }
    unchanged = reading.texts({"cells": cells}) == reading.texts(theirs)
    if not said and unchanged and metadata == theirs["metadata"]:
        return
    if path.name != WELCOME:
        if any(cell["source"] == merge.BOTH and cell not in theirs["cells"] for cell in cells):
            said.append("Where you had edited a cell that changed, the new one is below yours.")
        what = " ".join(said) or "No task has changed."
        yield f"{path.name} was updated. {what} The old file is {_keep(folder, path)}."
    files.write(path, reading.dumps(theirs | {"cells": cells, "metadata": metadata}))


def _copy(folder: Path, source: Path, path: Path, name: Path) -> Iterator[str]:
    base, text = folder / RELEASED / name, source.read_bytes()
    handed_out = base.read_bytes() if base.is_file() else None
    if path.is_file() and handed_out == text:
        return
    if path.is_file() and path.read_bytes() not in (handed_out, text):
        yield f"{path.name} was updated. Your edited copy is {_keep(folder, path)}."
    files.write(path, text)
    files.write(base, text)


def _keep(folder: Path, path: Path) -> Path:
    names = (folder / OLD / f"{path.stem}-{number}{path.suffix}" for number in count(1))
    copy = next(name for name in names if not name.exists())
    files.write(copy, path.read_bytes())
    return copy
