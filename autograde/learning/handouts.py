"""Taking an instructor's handout into a workspace, whose `.handouts` has a course's layout."""

import json
import shutil
from collections import defaultdict
from pathlib import Path

from autograde import archives, files
from autograde.course import HANDOUT_FILE, HANDOUT_FORMAT, HANDOUTS, Course
from autograde.errors import CourseError
from autograde.notebook import reading


def is_handout(path: Path) -> bool:
    """A zip, or the folder that a browser has unpacked it into."""
    return path.suffix.lower() == ".zip" or path.is_file() or (path / HANDOUT_FILE).is_file()


def add(handout: Path, workspace: Path) -> list[str]:
    """Store its chapters, in place of any earlier ones of their names, and return the names."""
    chapters, root = _read(handout), workspace / HANDOUTS
    for chapter, contents in chapters.items():
        aside, folder = root / "new", Course(root).released(chapter).parent
        shutil.rmtree(aside, ignore_errors=True)
        for name, data in contents.items():
            files.write(aside / name, data)
        shutil.rmtree(folder, ignore_errors=True)
        folder.parent.mkdir(exist_ok=True)
        aside.rename(folder)
    files.write(root / HANDOUT_FILE, json.dumps({"format": HANDOUT_FORMAT}))
    return list(chapters)


def _read(handout: Path) -> dict[str, dict[str, bytes]]:
    """Each chapter's files, all read before anything is written."""
    refusal = f"{handout} is not a handout. Ask for the handout.zip that `course release` writes."
    chapters: dict[str, dict[str, bytes]] = defaultdict(dict)
    with archives.entries(handout, most=archives.MOST_UNPACKED_BY_STUDENT) as entries:
        marker = next((entry for entry in entries if entry.parts[-1] == HANDOUT_FILE), None)
        try:
            newer = json.loads(marker.read() if marker else "")["format"] > HANDOUT_FORMAT
        except (ValueError, KeyError, TypeError):
            raise CourseError(refusal) from None
        if newer:
            raise CourseError(
                f"{handout} was made by a newer version of the course. Please upgrade."
            )
        top = (*marker.parts[:-1], "notebooks") if marker else ()
        for entry in entries:
            if entry.parts[: len(top)] == top and len(entry.parts) > len(top) + 1:
                chapter, *rest = entry.parts[len(top) :]
                chapters[chapter]["/".join(rest)] = entry.read()
    for chapter, contents in chapters.items():
        reading.parse(contents.get(f"{chapter}.ipynb", b""), f"{handout}'s {chapter}.ipynb")
    return chapters
