"""Judging what a child reported. This runs outside the learner's process."""

import builtins
import math
import re
from dataclasses import dataclass, replace
from typing import Any

from autograde.checking.judge import fault, judge
from autograde.checking.observe import MOST_TEXT, Observation
from autograde.checking.trial import Trial
from autograde.checking.verdict import Outcome, Verdict
from autograde.notebook.cells import Cell, grade_id, is_answer, is_test, nbgrader, only_checks
from autograde.notebook.repair import Repaired
from autograde.running.paper import Paper
from autograde.running.plan import Step
from autograde.running.supervisor import Look, Stop, Transcript


@dataclass(frozen=True)
class Score:
    test: Cell
    answer: Cell | None
    verdict: Verdict
    points: float | None
    """None if the checker failed, which must not cost the learner anything."""
    unchecked: bool = False
    """It passes, but no call of `check` in the notebook would show that."""


@dataclass(frozen=True)
class Raised:
    """An error in an untrusted report of a code cell."""

    cell_line: int
    kind: str
    error: str
    line: str
    """The innermost of the learner's lines."""
    module: str
    """That could not be imported."""
    file: str
    """That could not be opened."""


def errors(report: dict[str, Any]) -> list[Raised]:
    found = report.get("errors")
    items = (
        [item for item in found[:5] if isinstance(item, dict)] if isinstance(found, list) else []
    )
    return [
        Raised(
            at if isinstance(at := item.get("cell_line"), int) else 0,
            *(
                str(item.get(key) or "")[:MOST_TEXT]
                for key in ("kind", "error", "line", "module", "file")
            ),
        )
        for item in items
    ]


def score(paper: Paper, repaired: Repaired, run: Transcript) -> list[Score]:
    """A verdict and points for each test, in the order in which they were set."""
    theirs, scores, answer = {cell["id"]: cell for cell in repaired.cells}, [], None
    answers = {grade_id(cell): cell for cell in repaired.cells if is_answer(cell)}
    for cell in paper.released["cells"]:
        answer = theirs[cell["id"]] if is_answer(cell) else answer
        if is_test(cell):
            own = next((answers[e] for e in paper.checks[cell["id"]] if e in answers), answer)
            scores.append(_score(paper, cell, own, run))
    return scores


def _score(paper: Paper, test: Cell, answer: Cell | None, run: Transcript) -> Score:
    """A test earns its points if each exercise that it checks passes, and the rest of it holds."""
    most = points = float(nbgrader(test)["points"])
    verdict, unchecked = Verdict(grade_id(test), grade_id(test), Outcome.PASSED), False
    for exercise in paper.checks[test["id"]]:
        verdict, checked = _best(paper, exercise, answer, run)
        if not verdict.is_accepted:
            return Score(test, answer, verdict, None if verdict.outcome is Outcome.FAULT else 0)
        unchecked |= not checked
    if not only_checks(paper.tests[test["id"]]):
        verdict, points = _asserted(paper, test["id"], verdict, most, run)
        if verdict.outcome is Outcome.ERROR:
            verdict = _traced(verdict, answer, run)
    return Score(test, answer, verdict, points, unchecked)


def _best(
    paper: Paper, exercise: str, answer: Cell | None, run: Transcript
) -> tuple[Verdict, bool]:
    """Of a learner's attempts, one that passes counts; else the last. Was it checked?"""
    if isinstance(trial := paper.trials[exercise], str):
        return fault(exercise, exercise, trial), True
    judged = []
    for look in reversed(run.looks[exercise]):
        judged.append(verdict := _judged(trial, look, run))
        if verdict.is_accepted and look.checked:
            return verdict, True
    if judged:
        best = min(judged, key=lambda v: (not v.is_accepted, v.outcome is Outcome.NOT_ATTEMPTED))
        return best, False
    if run.out_of_time:
        return _unfinished(Verdict(exercise, trial.exercise.title, Outcome.ERROR), None, run), True
    seen = Observation(slip="not-defined", subject=f"`{paper.exercises[exercise] or 'its answer'}`")
    return _traced(judge(trial, seen), answer, run), True


def _traced(verdict: Verdict, answer: Cell | None, run: Transcript) -> Verdict:
    """With the error that the answer's own cell stopped at, which is the likelier cause."""
    for raised in errors(run.reports.get(answer["id"], {}))[:1] if answer else ():
        if raised.kind == "NotImplementedError":
            return Verdict(verdict.exercise, verdict.title, Outcome.NOT_ATTEMPTED)
        return replace(verdict, details=(("Where", raised.line), ("Error", raised.error)))
    return verdict


def _judged(trial: Trial, look: Look, run: Transcript) -> Verdict:
    if isinstance(look.seen, Stop):
        about = Verdict(trial.exercise.id, trial.exercise.title, Outcome.ERROR)
        return _unfinished(about, look.seen, run)
    return judge(trial, Observation.from_untrusted(look.seen))


def _unfinished(about: Verdict, stop: Stop | None, run: Transcript) -> Verdict:
    told = (
        f"Your code {_ended(stop, run)}." if stop else "The run ended before it reached this check."
    )
    slip = (
        ("too-slow", "Look for a loop that never ends.") if stop is Stop.TIMED_OUT else (None, "")
    )
    return Verdict(about.exercise, about.title, Outcome.ERROR, told, *slip)


def _ended(stop: Stop, run: Transcript) -> str:
    return (
        f"was stopped after {run.seconds:g} seconds" if stop is Stop.TIMED_OUT else "crashed Python"
    )


def _asserted(
    paper: Paper, cell: str, passed: Verdict, most: float, run: Transcript
) -> tuple[Verdict, float]:
    """An instructor's own statements. Of an error in a hidden one, only the kind is told."""

    def failed(outcome: Outcome, problem: str, *details: tuple[str, str]) -> Verdict:
        return Verdict(passed.exercise, passed.title, outcome, problem, details=details)

    if not paper.tests[cell]:
        return passed, most
    if (report := run.reports.get(cell)) is None:
        return _unfinished(passed, run.stopped.get(cell), run), 0
    for raised in errors(report)[:1]:
        if raised.kind == "NotImplementedError":
            return failed(Outcome.NOT_ATTEMPTED, ""), 0
        hidden = paper.hides(cell, raised.cell_line)
        shown = [] if hidden else [("Where", raised.line), ("Error", raised.error)]
        which = "A hidden test" if hidden else "A test"
        if raised.kind == "AssertionError":
            return failed(Outcome.FAILED, f"{which} does not hold.", *shown), 0
        kind = raised.kind if hasattr(builtins, raised.kind) else "an error"
        return failed(Outcome.ERROR, f"{which} stopped with {kind}.", *shown), 0
    points, value = most if report.get("ran") is True else 0, report.get("value")
    if isinstance(value, float):  # as in nbgrader, a final number is partial credit
        value = most * value if report.get("boolean") else value
        points = 0 if math.isnan(value) else min(max(value, 0), points)
    if points == most and report.get("ran") is True:
        return passed, most
    return failed(Outcome.FAILED, "Not all of the tests hold."), points


def remarks(steps: list[Step], run: Transcript, scores: list[Score]) -> list[str]:
    """What else the learner and the instructor should know about the run."""
    cells = [step for step in steps if step.source and not step.test]
    said = [
        f"The cell starting {step.source.strip()[:40]!r} {_ended(run.stopped[step.cell], run)}."
        for step in cells
        if step.cell in run.stopped
    ]
    modules = {error.module for step in cells for error in errors(run.reports.get(step.cell, {}))}
    if missing := sorted(name for name in modules if re.fullmatch(r"[\w.]{1,50}", name)):
        said.append(f"Imports that are not installed here were skipped: {', '.join(missing[:9])}.")
    if unchecked := [score.verdict.exercise for score in scores if score.unchecked]:
        said.append(f"Answers that no check follows were checked too: {', '.join(unchecked)}.")
    return said


def unopened(steps: list[Step], run: Transcript, scores: list[Score]) -> list[str]:
    """A warning, if points were lost in a run that could not open a file."""
    reports = (run.reports.get(step.cell, {}) for step in steps if not step.test)
    names = sorted({raised.file[-80:] for report in reports for raised in errors(report)} - {""})
    if not names or all(score.verdict.is_accepted for score in scores):
        return []
    return [f"Points may have been lost for want of these files: {', '.join(names[:5])}."]


OUT_OF_TIME = "The notebook used up its time or output, so its last cells were not run."
