"""Judging what a child reported. This runs outside the learner's process."""

import builtins
import math
import re
from dataclasses import dataclass, replace
from typing import Any

from autograde import exercises
from autograde.checking.observe import MOST_TEXT, Observation
from autograde.checking.verdict import Outcome, Verdict
from autograde.notebook.cells import Cell, check_call, grade_id, is_answer, is_test, nbgrader
from autograde.running.plan import Step
from autograde.running.supervisor import Transcript


@dataclass(frozen=True)
class Score:
    test: Cell
    answer: Cell | None
    verdict: Verdict
    points: float | None
    """None if the checker failed, which must not cost the learner anything."""


def score(cells: list[Cell], steps: list[Step], run: Transcript, seed: int) -> list[Score]:
    """A verdict and points for each test among the repaired cells."""
    scored, answer = [], None
    answers = {grade_id(cell): cell for cell in cells if is_answer(cell)}
    by_cell = {step.cell: step for step in steps}
    for cell in cells:
        answer = cell if is_answer(cell) else answer
        if not is_test(cell):
            continue
        most, step = float(nbgrader(cell)["points"]), by_cell.get(cell["id"])
        if step and step.exercise:
            own = answers.get(step.exercise, answer)
            verdict = _best([s for s in steps if s.exercise == step.exercise], own, run, seed)
            points = most * (verdict.outcome is Outcome.PASSED)
            fault = verdict.outcome is Outcome.FAULT
            scored.append(Score(cell, own, verdict, None if fault else points))
        else:
            scored.append(Score(cell, answer, *_own_test(cell, most, run)))
    return scored


def exercise_of(test: Cell) -> str:
    return call[0] if (call := check_call(test["source"])) else grade_id(test)


def errors(report: dict[str, Any]) -> list[dict[str, str]]:
    """The errors in an untrusted report of a code cell."""
    found = report.get("errors")
    return [
        {key: str(item.get(key, ""))[:MOST_TEXT] for key in ("error", "line")}
        for item in (found[:5] if isinstance(found, list) else [])
        if isinstance(item, dict)
    ]


def remarks(steps: list[Step], run: Transcript) -> list[str]:
    """What else the learner and the instructor should know about the run."""
    said = [
        f"The cell starting {step.source.strip()[:40]!r} {run.stopped[step.cell]}."
        for step in steps
        if step.cell in run.stopped and step.source and not step.test
    ]
    raised = " ".join(
        item["error"]
        for step in steps
        if not step.test
        for item in errors(run.reports.get(step.cell, {}))
    )
    if missing := sorted(set(re.findall(r"No module named '([\w.]{1,50})'", raised))):
        said.append(f"Imports that are not installed here were skipped: {', '.join(missing[:9])}.")
    if run.out_of_time:
        said.append("The notebook used up its time or output, so its last cells were not run.")
    return said


def _best(steps: list[Step], answer: Cell | None, run: Transcript, seed: int) -> Verdict:
    """Where a learner has checked several attempts, one that passes counts; else the last."""
    trial = exercises.trial(steps[0].exercise, seed)
    for step in steps:
        if step.cell in run.reports:
            seen = Observation.from_untrusted(run.reports[step.cell])
            broken = errors(run.reports.get(answer["id"], {})) if answer else []
            if seen.slip == "not-defined" and broken:
                seen = replace(seen, error=broken[0]["error"], line=broken[0]["line"])
            verdict = trial.judge(seen)
        else:
            verdict = _unfinished(step.exercise, trial.exercise.title, step.cell, run)
        if verdict.outcome is Outcome.PASSED:
            break
    return verdict


def _unfinished(exercise: str, title: str, cell: str, run: Transcript) -> Verdict:
    if cell not in run.stopped:
        return Verdict(
            exercise, title, Outcome.ERROR, "The run ended before it reached this check."
        )
    slow = "seconds" in run.stopped[cell]
    slip = ("too-slow", "Look for a loop that never ends.") if slow else (None, "")
    return Verdict(exercise, title, Outcome.ERROR, f"Your code {run.stopped[cell]}.", *slip)


def _own_test(cell: Cell, most: float, run: Transcript) -> tuple[Verdict, float]:
    """An instructor's asserts. Their text may be hidden, so only the kind of error is told."""
    name, report = grade_id(cell), run.reports.get(cell["id"])
    if report is None:
        return _unfinished(name, name, cell["id"], run), 0
    if raised := errors(report):
        kind = raised[0]["error"].partition(":")[0]
        if kind == "NotImplementedError":
            return Verdict(name, name, Outcome.NOT_ATTEMPTED), 0
        if kind == "AssertionError":
            return Verdict(name, name, Outcome.FAILED, "One of the tests does not hold."), 0
        kind = kind if hasattr(builtins, kind) else "an error"
        return Verdict(name, name, Outcome.ERROR, f"The tests stopped with {kind}."), 0
    points, value = most if report.get("ran") is True else 0, report.get("value")
    if isinstance(value, float):  # as in nbgrader, a final number is partial credit
        value = most * value if report.get("boolean") else value
        points = 0 if math.isnan(value) else min(max(value, 0), points)
    if points == most and report.get("ran") is True:
        return Verdict(name, name, Outcome.PASSED), most
    return Verdict(name, name, Outcome.FAILED, "Not all of the tests hold."), points
