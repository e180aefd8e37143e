"""One submission, from its file to its result and the copy that formgrader shows."""

import re
from collections.abc import Callable, Container
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from autograde.checking import render
from autograde.grading.marking import markup
from autograde.grading.store.assignment import Assignment
from autograde.grading.store.records import Assessment, GradedCell
from autograde.notebook import reading
from autograde.notebook.cells import (
    Cell,
    Notebook,
    grade_id,
    is_answer,
    is_manual,
    nbgrader,
    same_text,
    tasks,
)
from autograde.notebook.repair import Repaired, repair
from autograde.running import scoring, supervisor
from autograde.running.launch import Launcher
from autograde.running.plan import Step, plan
from autograde.running.scoring import Score


@dataclass(frozen=True)
class Attempt:
    """A submission, and what its run reported."""

    fingerprint: str
    repaired: Repaired
    steps: list[Step]
    run: supervisor.Transcript


def prepare(work: Assignment, path: Path, launch: Launcher) -> Callable[[], Attempt]:
    """Repair and plan now, and return the run for any thread to make. Call this from one thread
    only: in Python 3.11, `ast.parse` can fail if another thread is parsing too."""
    data, paper, seconds = path.read_bytes(), work.paper, work.room.settings.seconds_per_cell
    repaired = repair(_without_newer_text(reading.parse(data, path.name), work), work.released)
    fingerprint, steps, _ = work.fingerprint(data), plan(paper, repaired), paper.briefs
    return lambda: Attempt(
        fingerprint, repaired, steps, supervisor.run(paper, steps, launch, seconds)
    )


def _without_newer_text(theirs: Notebook, work: Assignment) -> Notebook:
    """A class keeps its chapters while students update theirs. Text that the course has added since
    must not be taken for part of a written answer."""
    ids = {cell["id"] for cell in work.released["cells"]}
    cells = [
        cell
        for cell in theirs["cells"]
        if cell["id"] in ids or cell["source"].strip() not in work.other_text
    ]
    return theirs | {"cells": cells}


def judge(
    work: Assignment, attempt: Attempt, unsound: Container[str]
) -> tuple[Assessment, Notebook]:
    """No points are lost on an `unsound` test, which the model answer fails: a person decides."""
    cells, scores = attempt.repaired.cells, scoring.score(work.paper, attempt.repaired, attempt.run)
    scored = {
        s.test["id"]: replace(s, points=None)
        if s.test["id"] in unsound and not s.verdict.is_accepted
        else s
        for s in scores
    }
    theirs, titles, items = {cell["id"]: cell for cell in cells}, tasks(work.released), []
    released = work.released["cells"]
    for prompt, ours in zip([released[0], *released], released, strict=False):
        cell, found = theirs[ours["id"]], scored.get(ours["id"])
        if found:
            points, answer, verdict = found.points, found.answer, found.verdict
        elif is_manual(ours):
            blank = is_answer(ours) and (same_text(cell, ours) or not cell["source"].strip())
            question = theirs[prompt["id"]]
            if blank and not same_text(question, prompt):  # the answer may have been typed there
                blank, cell = False, cell | {"source": question["source"]}
            points, answer, verdict = 0 if blank else None, cell, None
        else:
            continue
        shown = (grade_id(answer), markup.as_html(answer)) if answer else ("", "")
        most = float(nbgrader(ours)["points"])
        items.append(
            GradedCell(grade_id(ours), titles[ours["id"]].heading, most, points, *shown, verdict)
        )
    warnings = [
        f"The checker failed on {s.verdict.exercise}, so it needs a mark by hand."
        for s in scored.values()
        if s.points is None
    ]
    warnings += scoring.unopened(attempt.steps, attempt.run, scores)
    warnings += [scoring.OUT_OF_TIME] * attempt.run.out_of_time
    notes = attempt.repaired.notes + scoring.remarks(attempt.steps, attempt.run, scores)
    return Assessment(attempt.fingerprint, items, notes, warnings), _marking_copy(
        work, attempt, scored
    )


def _marking_copy(work: Assignment, attempt: Attempt, scored: dict[str, Score]) -> Notebook:
    """The tasks, the student's own cells and the rubrics. The lesson would only be in the way."""
    released = work.released["cells"]
    ours = {cell["id"]: cell for cell in released}
    prompts = {a["id"] for a, b in zip(released, released[1:], strict=False) if is_answer(b)}
    cells = []
    for cell in attempt.repaired.cells:
        untouched = cell["id"] in ours and same_text(cell, ours[cell["id"]])
        if untouched and not grade_id(cell) and cell["id"] not in prompts:
            continue
        shown = {
            "id": cell["id"],
            "metadata": {"nbgrader": nbgrader(cell)} if nbgrader(cell) else {},
        }
        if cell["cell_type"] == "code":
            outputs = _outputs(attempt.run.reports.get(cell["id"], {}), scored.get(cell["id"]))
            source = cell["source"][: markup.MOST_SHOWN]
            shown |= {"cell_type": "code", "source": source, "execution_count": None}
            shown["outputs"] = outputs
        else:
            source = cell["source"] if untouched else markup.as_html(cell)
            shown |= {"cell_type": "markdown", "source": source}
        cells.append(shown)
        if is_manual(cell):
            cells.append(_rubric(cell, work.rubrics[cell["id"]]))
    return work.released | {"cells": cells}


def _rubric(cell: Cell, model: Cell) -> Cell:
    text = re.sub(r"(?m)^.*(BEGIN|END) (SOLUTION|MARK SCHEME).*$", "", model["source"])
    text = f"```python\n{text}\n```" if cell["cell_type"] == "code" else text
    quoted = "\n".join(f"> {line}" for line in f"*For the marker only.*\n\n{text}".splitlines())
    identity = f"rubric-{cell['id']}"[:64]
    pictures = {key: model[key] for key in ("attachments",) if key in model}
    return {"cell_type": "markdown", "id": identity, "metadata": {}, "source": quoted} | pictures


def _outputs(report: dict[str, Any], scored: Score | None) -> list[dict[str, Any]]:
    """Outputs rebuilt from an untrusted report, as nothing but text and PNG images."""
    texts = [str(report.get("printed", ""))[:20_000]]
    texts += [f"{raised.line}\n{raised.error}".strip() for raised in scoring.errors(report)]
    if scored:
        texts = [render.as_text(scored.verdict), *(texts if "errors" in report else [])]
    outputs: list[dict[str, Any]] = []
    if text := "\n".join(filter(None, texts)):
        outputs.append({"output_type": "stream", "name": "stdout", "text": text})
    images = report.get("images")
    for image in images if isinstance(images, list) else ():
        if isinstance(image, str) and re.fullmatch(r"[A-Za-z0-9+/=\n]+", image):
            outputs.append(
                {"output_type": "display_data", "metadata": {}, "data": {"image/png": image}}
            )
    return outputs
