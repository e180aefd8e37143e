"""Generating `notebooks/` from `solutions/`, and a class's handout."""

import io
import json
import tempfile
import zipfile
from collections.abc import Mapping, Sequence
from pathlib import Path

import nbformat
from nbgrader.utils import compute_checksum

from autograde import files
from autograde.checking.handed_out import freeze
from autograde.checking.trial import PUBLIC_SEED, trial_of
from autograde.course import FROZEN, HANDOUT_FILE, HANDOUT_FORMAT, Course
from autograde.errors import CourseError
from autograde.notebook import reading
from autograde.notebook.cells import class_edition, is_answer, nbgrader
from autograde.publishing import leaks, proof
from autograde.publishing.editions import Edition, edition

HANDOUT = "handout.zip"


def release(course: Course, check_only: bool = False) -> list[Path]:
    """Bring the course's own `notebooks/` up to date, and return what was stale. If any chapter is
    refused, nothing is written."""
    if misplaced := course.misplaced():
        raise CourseError(" ".join(misplaced.values()))
    editions = [edition(course, chapter) for chapter in course.own_chapters]
    changed = [each for each in editions if each.stale]
    present = [p for p in course.root.glob("notebooks/*/*.ipynb") if p.stem == p.parent.name]
    gone = [path for path in present if path.stem not in course.own_chapters]
    stale = [path for each in changed for path in each.stale] + gone
    if not check_only:
        for path in (path for path in stale if path in present):
            _refuse_to_lose_answers(path)
        with proof.prover(changed) as prover:
            for each in changed:
                prover.prove(each, PUBLIC_SEED)
        for each in changed:
            each.write()
        for path in gone:
            path.unlink()
    return stale


def hand_out(
    course: Course, editions: Sequence[Edition], seed: int, seconds: float
) -> list[Edition]:
    """Prove a class's editions, as they will be graded and as students will get them. Then write
    the handout, of those that students lack, and return them."""
    unproved = [each for each in editions if each.is_edited]
    lacked = [each for each in editions if class_edition(each.released)]
    with proof.prover(unproved, seconds) as prover, tempfile.TemporaryDirectory() as aside:
        for each in unproved:
            prover.prove(each, seed)
        contents = {HANDOUT_FILE: json.dumps({"format": HANDOUT_FORMAT}).encode()}
        for each in lacked:
            contents |= {f"notebooks/{each.chapter}/{n}": data for n, data in each.files.items()}
            contents |= _frozen_checks(course, each)
        for name, data in contents.items():
            files.write(Path(aside, name), data)
        for each in (each for each in lacked if each.is_edited):
            prover.prove_handed_out(each, Course(Path(aside), course.base))
    files.write(course.root / HANDOUT, _zipped(contents))
    return lacked


def _frozen_checks(course: Course, each: Edition) -> dict[str, bytes]:
    """The class's own checks that this chapter uses. Students have the course's already."""
    frozen = {}
    for id_ in each.paper(PUBLIC_SEED, hidden_tests=False).exercises:
        if course.owns(id_):
            path = course.check_file(id_)
            try:
                data = freeze(trial_of(course.exercise(id_)))
            except Exception as error:
                raise CourseError(f"{path} cannot be handed out: {error!r}") from None
            if leaks.holds_solution(data.decode(errors="replace"), each.solution):
                raise CourseError(
                    f"{path} cannot be handed out: its `judge`, `observe` or a `when` holds "
                    "a copy of a solution. Move that into `expect`, or set `hidden=True`."
                )
            frozen[f"notebooks/{path.parent.parent.name}/checks/{path.stem}{FROZEN}"] = data
    return frozen


def _zipped(contents: Mapping[str, bytes]) -> bytes:
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
        for name, data in contents.items():
            archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def _refuse_to_lose_answers(path: Path) -> None:
    for cell in reading.read(path)["cells"]:
        checksum = nbgrader(cell).get("checksum")
        if is_answer(cell) and checksum and checksum != compute_checksum(nbformat.from_dict(cell)):
            raise CourseError(f"{path} has answers typed into it. Move it elsewhere first.")
