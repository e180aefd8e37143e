"""What to run: the notebook as it was saved, with what is missing added, and without the lesson
cells that nothing depends on. Most of a chapter's time goes on those, for their figures."""

import re
from collections.abc import Container, Iterator
from dataclasses import dataclass, field, replace

from autograde.notebook.cells import (
    Cell,
    grade_id,
    is_answer,
    is_setup,
    is_test,
    only_checks,
    same_text,
)
from autograde.notebook.repair import Repaired
from autograde.running.names import ANYTHING, WORD, names
from autograde.running.paper import Paper, lessons

SHOW = re.compile(r'^show\((\s*"[^"]*")+\s*\)$', re.MULTILINE)


@dataclass(frozen=True)
class Step:
    cell: str
    source: str = ""
    test: bool = False
    """An instructor's own test, which stops at its first error."""
    may_rebind: list[str] | None = None
    """For code that was not in the saved cell: the only existing names that it may change."""
    look: dict[str, str] = field(default_factory=dict)
    """In place of code: exercises to observe under their answers' names, unless a check has."""


def plan(paper: Paper, repaired: Repaired) -> list[Step]:
    optional = lessons(paper.course, paper.chapter)
    steps = _needed(list(_steps(paper, repaired)), optional)
    return [_undrawn(step) if step.source.strip() in optional else step for step in steps]


def _steps(paper: Paper, repaired: Repaired) -> Iterator[Step]:
    """What is added waits until the learner's own run of cells has ended, since any of those may be
    part of the answer."""
    released, optional = paper.released["cells"], lessons(paper.course, paper.chapter)
    ours, answers, answer = {cell["id"]: cell for cell in released}, {}, ""
    for cell in released:
        answers[cell["id"]] = answer = cell["id"] if is_answer(cell) else answer
    blanks = {cell["source"].strip() for cell in released if is_answer(cell)}
    behind, mentioned, waiting = {""}, set[str](), list[Step]()

    def added(tests_only: bool = False) -> Iterator[Step]:
        for step in [step for step in waiting if answers[step.cell] in behind]:
            waiting.remove(step)
            yield step
        if not tests_only:
            if look := {id_: name for id_, name in paper.exercises.items() if name in mentioned}:
                yield Step(f"look {len(behind)}", look=look)
            mentioned.clear()

    for cell in repaired.cells:
        id_, saved = cell["id"], repaired.saved.get(cell["id"], "")
        if id_ in ours and same_text(cell, ours[id_]):
            yield from added(tests_only=is_test(cell))
        elif saved.strip() in blanks:  # a spare copy, which is about to wipe an answer out
            yield from added()
        behind.add(id_)
        if cell["source"].strip() not in optional and (saved or cell["cell_type"] == "code"):
            mentioned.update(WORD.findall(cell["source"]))
        if is_test(cell) and not only_checks(whole := paper.tests[id_]):
            if saved and answers[id_] in behind:
                kept = None if whole == saved.strip() else sorted(names(saved).changes)
                yield Step(id_, whole, test=True, may_rebind=kept)
                continue
            waiting.append(Step(id_, whole, test=True, may_rebind=[]))
            id_ = f"saved {id_}"
        if saved.strip():
            yield Step(id_, saved)
        elif _is_given(cell) and id_ not in repaired.saved:
            yield Step(id_, cell["source"], may_rebind=[])
    yield from added()


def _is_given(cell: Cell) -> bool:
    """Code to put back if it is missing. A lesson cell could change what an answer reads."""
    return (
        cell["cell_type"] == "code" and not is_test(cell) and bool(grade_id(cell) or is_setup(cell))
    )


def _undrawn(step: Step) -> Step:
    """A lesson cell without its closing `show`, which is most of its time and changes no name."""
    return replace(step, source=SHOW.sub("__import__('matplotlib').pyplot.close()", step.source))


def _needed(steps: list[Step], optional: Container[str]) -> list[Step]:
    """Keep a lesson cell only if it may have a part in a value that kept code reads."""
    used = [names(step.source or "\n".join(step.look.values())) for step in steps]
    kept = {i for i, step in enumerate(steps) if step.source.strip() not in optional}
    if any((used[i].now | used[i].later) & ANYTHING for i in kept):
        return steps
    makers: dict[str, set[int]] = {}
    """The steps so far that have had a part in each name's value."""
    needs: list[set[int]] = []
    carried: list[set[str]] = []
    """The globals read by any function that a step's values may hold. They are read at the call."""
    for i, own in enumerate(used):
        needs.append(set())
        carried.append(set(own.later))
        # A cell that only defines functions calls none of them.
        read, unread = set[str](), set(own.now | (own.later - own.defines) if own.now else ())
        while unread:
            read.add(name := unread.pop())
            for j in makers.get(name, ()):
                needs[i].add(j)
                carried[i] |= carried[j]
                unread |= carried[j] - read
        anew = own.defines if i in kept else own.defines | own.assigns  # a lesson cell never fails
        for name in own.changes:
            makers[name] = {i} if name in anew else {i, *makers.get(name, ())}
    for i in reversed(range(len(steps))):
        if i in kept:
            kept |= needs[i]
    return [step for i, step in enumerate(steps) if i in kept]
