"""`course check`: a learner's own notebooks, run from a clean state as the grader will run them."""

from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from pathlib import Path

from autograde import exercises
from autograde.checking.judge import PUBLIC_SEED
from autograde.checking.verdict import Outcome, Verdict
from autograde.course import Course
from autograde.errors import CourseError
from autograde.notebook import reading
from autograde.notebook.cells import Cell, Task, is_class_edition, is_manual, is_test, tasks
from autograde.notebook.repair import repair, same_text
from autograde.running import scoring, supervisor
from autograde.running.plan import Step, lessons, plan

SECONDS = 15
"""Half of what grading allows, so that what passes here passes on a slower machine too."""


@dataclass(frozen=True)
class Progress:
    path: Path
    chapter: str
    verdicts: list[Verdict]
    headings: dict[str, str]
    """What the notebook calls each exercise, as in "Exercise 1.3: Mean squared error"."""
    unwritten: dict[str, str]
    """The headings of the written answers that are still blank, by cell id."""
    notes: list[str]

    def count(self, outcome: Outcome) -> int:
        return sum(verdict.outcome == outcome for verdict in self.verdicts)

    @property
    def is_started(self) -> bool:
        return self.count(Outcome.NOT_ATTEMPTED) < len(self.verdicts)

    @property
    def is_renamed(self) -> bool:
        return self.path.stem != self.chapter

    def shown(self, verdict: Verdict) -> Verdict:
        """A verdict for a list, away from its cell: under its number, and brief if it is blank."""
        problem = "" if verdict.outcome is Outcome.NOT_ATTEMPTED else verdict.problem
        return replace(verdict, title=self.headings[verdict.exercise], problem=problem)


@dataclass(frozen=True)
class _Work:
    path: Path
    chapter: str
    cells: list[Cell]
    steps: list[Step]
    """Empty if no code has been touched, so that there is nothing to run."""
    tasks: dict[str, Task]
    unwritten: dict[str, str]
    notes: list[str]


def check(paths: Sequence[Path], course: Course, seconds: float = SECONDS) -> Iterator[Progress]:
    works = []
    for path in paths:
        notebook = reading.read(path)
        if not (chapter := reading.identify(notebook, reading.signs_of_chapters(course))):
            raise CourseError(f"{path.name} is not a chapter of this course.")
        released = reading.read(course.released(chapter))
        ours = released["cells"]
        # An instructor's edition may have other exercises, so it is its own reference.
        reference = notebook if is_class_edition(notebook) else released
        fixed, asked = repair(notebook, reference), tasks(reference)
        untouched = [any(same_text(cell, other) for other in ours) for cell in fixed.cells]
        pairs = list(zip(fixed.cells, untouched, strict=True))
        worked = any(cell["cell_type"] == "code" and not same for cell, same in pairs)
        tests = {cell["id"]: cell["source"] for cell in fixed.cells if is_test(cell)}
        steps = plan(fixed.cells, lessons(chapter), tests) if worked else []
        unwritten = {
            cell["id"]: asked[cell["id"]].heading
            for cell, same in pairs
            if is_manual(cell) and (same or not cell["source"].strip())
        }
        works.append(_Work(path, chapter, fixed.cells, steps, asked, unwritten, fixed.notes))

    def run(work: _Work) -> supervisor.Transcript | None:
        return (
            supervisor.run(work.steps, PUBLIC_SEED, supervisor.spawn, seconds)
            if work.steps
            else None
        )

    with ThreadPoolExecutor(supervisor.cores()) as pool:
        runs = pool.map(run, works)
        for work in works:
            if work.steps:
                exercises.of_chapter(work.chapter)  # a slow import, made while the children run
        for work, ran in zip(works, runs, strict=True):
            yield _progress(work, ran)


def _progress(work: _Work, run: supervisor.Transcript | None) -> Progress:
    tests = filter(is_test, work.cells)
    titles = {scoring.exercise_of(cell): work.tasks[cell["id"]].heading for cell in tests}
    if run is None:
        verdicts = [Verdict(name, title, Outcome.NOT_ATTEMPTED) for name, title in titles.items()]
        notes = work.notes
    else:
        verdicts = [s.verdict for s in scoring.score(work.cells, work.steps, run, PUBLIC_SEED)]
        notes = work.notes + scoring.remarks(work.steps, run)
    return Progress(work.path, work.chapter, verdicts, titles, work.unwritten, notes)
