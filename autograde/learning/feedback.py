"""`check`, `hint` and `solution`, as a notebook calls them."""

import os
import sys
from dataclasses import replace
from typing import Any

from autograde import exercises
from autograde.checking import render
from autograde.checking.observe import interrupted_at
from autograde.checking.verdict import Outcome, Verdict
from autograde.course import Course
from autograde.errors import CourseError
from autograde.learning.kernel import Session, retell
from autograde.notebook import reading
from autograde.notebook.cells import Cell, grade_id, is_answer, worked

_withheld = False


class NotPassedError(CourseError, AssertionError):
    """How a check tells nbgrader that it earns no points."""


def check(exercise: str, answer: Any) -> None:
    """Try your function on several inputs, and say what is wrong if anything is."""
    trial = exercises.trial(str(exercise))
    title = trial.exercise.title
    # Only nbgrader gets an exception: for a learner it would stop Run All.
    grading = "NBGRADER_EXECUTION" in os.environ
    session = None if grading else Session.current()
    if session and (reason := session.outdated(answer)):
        return _notice(reason, f"Not checked: {title}.")
    try:
        seen = trial.observe(answer)
        verdict = trial.judge(seen)
    except KeyboardInterrupt as stop:
        where = interrupted_at(stop, answer)
        advice = f"If it seemed never to end, look for a loop that cannot finish. It was at {where}"
        retell(stop, f"Stopped: {title}. {advice if where else 'Run the check again.'}")
        raise
    if verdict.outcome is Outcome.PASSED:
        return _display(render.as_text(verdict), {"text/html": render.as_html(verdict)})
    if grading:
        raise NotPassedError(render.as_text(verdict))
    if session and (advice := session.undefined(seen.error)):
        verdict = replace(verdict, help=advice)
    _show_failure(verdict)


def _show_failure(verdict: Verdict) -> None:
    hints = exercises.find(verdict.exercise).hints
    _display(
        f'{render.as_text(verdict)}\nFor a hint, run hint("{verdict.exercise}").',
        {"text/html": render.as_html(verdict, hints, _last_resort(verdict.exercise))},
    )


def hint(exercise: str, number: int = 1) -> None:
    """Show one hint. They go from a nudge (1) to nearly the answer."""
    if str(exercise) not in exercises.of_chapter(str(exercise)) and _answer(exercise):
        return _notice(f"A written answer has no hints. {_last_resort(exercise)}")
    hints = exercises.find(exercise).hints
    if number not in range(1, len(hints) + 1):
        return _notice(f"This exercise has hints 1 to {len(hints)}. {_last_resort(exercise)}")
    following = f'For the next, run `hint("{exercise}", {number + 1})`.'
    offer = following if number < len(hints) else _last_resort(exercise)
    _notice(f"Hint {number} of {len(hints)}. {hints[number - 1]} {offer}")


def _last_resort(exercise: str) -> str:
    if _withheld:
        return ""
    # A setup cell that the learner or their instructor has edited may not import it.
    imported = getattr(sys.modules["__main__"], "solution", None) is solution
    call = f'{"" if imported else "from autograde import solution; "}solution("{exercise}")'
    return f"Still stuck? Run `{call}` in a new cell to see a worked solution."


def solution(exercise: str) -> None:
    """Show an exercise's worked solution, or the model for a written answer."""
    if _withheld:
        return _notice("Your instructor has withheld the solutions of this chapter.")
    cell = _answer(exercise)
    if cell["cell_type"] == "code":
        text = (
            "**A worked solution.** Read it until each line makes sense. Then hide it, and write "
            f"your own from memory.\n\n```python\n{worked(cell)}\n```"
        )
    else:
        text = f"**A model answer.** {worked(cell)}"
    _display(text, {"text/markdown": text})


def _answer(exercise: str) -> Cell:
    """The cell of the solutions that has this id."""
    course, id_ = Course.installed(), str(exercise)
    chapters = [chapter for chapter in course.chapters if chapter[:2] == id_[:2]]
    cells = [cell for name in chapters for cell in reading.read(course.solution(name))["cells"]]
    answers = {grade_id(cell): cell for cell in cells if is_answer(cell)}
    if id_ not in answers:
        raise exercises.unknown(id_, answers)
    return answers[id_]


def withhold_solutions() -> None:
    """Turn `solution` off in this kernel. A class's `show_solutions = false` adds this call."""
    global _withheld
    _withheld = True


def _notice(text: str, headline: str = "") -> None:
    _display(f"{headline} {text}".strip(), {"text/html": render.notice(text, headline)})


def _display(text: str, richer: dict[str, str]) -> None:
    import IPython  # slow to import, and already loaded in a notebook

    if IPython.get_ipython():
        IPython.display.display({"text/plain": text, **richer}, raw=True)
    else:
        print(text)
