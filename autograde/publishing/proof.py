"""Showing, before anyone is graded on it, that a chapter's model answers earn everything and its
blanks nothing."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass

from autograde.checking import render
from autograde.checking.judge import examine
from autograde.checking.trial import PUBLIC_SEED, trial_of
from autograde.course import Course
from autograde.errors import CourseError
from autograde.notebook.cells import Notebook, check_calls, grade_id, imports, is_answer
from autograde.notebook.repair import repair
from autograde.publishing.editions import Edition
from autograde.running import scoring, supervisor
from autograde.running.forker import Forker, require_sandbox
from autograde.running.launch import Launcher, spawn
from autograde.running.paper import Paper
from autograde.running.plan import plan


@dataclass(frozen=True)
class Prover:
    launch: Launcher
    seconds: float

    def prove(self, edition: Edition, seed: int) -> None:
        paper = edition.paper(seed)
        self._require(edition, self._check_faults(edition, paper))
        self._require(edition, self.model_faults(edition, paper).values())
        scores, _ = self._scores(paper, edition.released)
        self._require(
            edition,
            [
                f"The blank notebook earns the points of {grade_id(score.test)}, so that cell "
                "tests nothing that a student has to write."
                for score in scores
                if score.points
            ],
        )

    def prove_handed_out(self, edition: Edition, handout: Course) -> None:
        """The same model answers, with only what a student has."""
        paper = Paper(handout, edition.chapter, edition.released, handout.tables(edition.chapter))
        faults = self.model_faults(edition, paper).values()
        self._require(edition, [f"With only the handout: {fault}" for fault in faults])

    def model_faults(self, edition: Edition, paper: Paper) -> dict[str, str]:
        """Why the model answers fall short, by the id of each test on which they do."""
        solved = {grade_id(cell): cell["source"] for cell in edition.solution["cells"]}
        cells = edition.released["cells"]
        model = [c | {"source": solved[grade_id(c)]} if is_answer(c) else c for c in cells]
        scores, raised = self._scores(paper, edition.released | {"cells": model})
        kept_back = [name for name in edition.kept_back if name in raised]
        faults = {}
        for score in scores:
            if score.verdict.is_accepted and not score.unchecked:
                continue
            told = (
                "Its `check` is never called."
                if score.verdict.is_accepted
                else render.as_text(score.verdict)
            )
            told += f"\nThe first error in the notebook: {raised}" if raised else ""
            for name in kept_back:
                told += f"\n{name} is kept back, because {edition.kept_back[name]}."
            faults[score.test["id"]] = f"The model answer fails {grade_id(score.test)}. {told}"
        return faults

    def _scores(self, paper: Paper, notebook: Notebook) -> tuple[list[scoring.Score], str]:
        repaired = repair(notebook, paper.released)
        run = supervisor.run(paper, plan(paper, repaired), self.launch, self.seconds)
        raised = [error for report in run.reports.values() for error in scoring.errors(report)]
        first = f"{raised[0].error}, at {raised[0].line}" if raised else ""
        return scoring.score(paper, repaired, run), first

    def _check_faults(self, edition: Edition, paper: Paper) -> Iterator[str]:
        """Each id is known, each check is worth points, and each mistake is given its own name."""
        yield from (fault for fault in paper.trials.values() if isinstance(fault, str))
        code = (cell["source"] for cell in edition.released["cells"] if cell["cell_type"] == "code")
        for id_ in sorted({id_ for source in code for id_ in check_calls(source)}):
            if id_ not in paper.exercises:
                yield f'No cell that calls check("{id_}", ...) is marked as an autograder test.'
        for id_ in paper.exercises:
            if paper.course.check_file(id_).is_relative_to(paper.course.root / "solutions"):
                trial = trial_of(paper.course.exercise(id_), PUBLIC_SEED)
                for mistake in trial.exercise.mistakes:
                    if (verdict := examine(trial, mistake.example)).mistake != mistake.name:
                        told = render.as_text(verdict)
                        yield f"The mistake {mistake.name} of {id_} does not get its name. {told}"

    def _require(self, edition: Edition, faults: Iterable[str]) -> None:
        for fault in faults:
            raise CourseError(
                f"{edition.course.solution(edition.chapter)} cannot be released. {fault}"
            )


@contextmanager
def prover(editions: Sequence[Edition], seconds: float = 30) -> Iterator[Prover]:
    """In grading's sandbox, where there is one. The code is the author's own, so none is needed."""
    with ExitStack() as stack:
        launch: Launcher = spawn
        if editions and can_sandbox():
            forker = stack.enter_context(Forker())
            forker.prepare(sorted({line for each in editions for line in imports(each.released)}))
            launch = forker.launch
        yield Prover(launch, seconds)


def can_sandbox() -> bool:
    try:
        require_sandbox([])
    except CourseError:
        return False
    return True
