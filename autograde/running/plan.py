"""Which cells to run. Most of a chapter's time goes on figures that no answer depends on."""

import re
from collections.abc import Container, Mapping
from dataclasses import dataclass, replace
from functools import cache

from autograde.course import Course
from autograde.notebook import reading
from autograde.notebook.cells import Cell, check_call, grade_id, is_test
from autograde.running.names import names

ANYTHING = {"globals", "locals", "vars", "dir", "eval", "exec", "get_ipython", "__main__"}
"""Code that uses one of these could reach any name."""
SHOW = re.compile(r'^show\((\s*"[^"]*")+\s*\)$', re.MULTILINE)


@dataclass(frozen=True)
class Step:
    """One cell to run, or one exercise to observe."""

    cell: str
    source: str = ""
    exercise: str = ""
    name: str = ""
    """The variable that holds the exercise's answer."""
    test: bool = False
    """An instructor's own test, which stops at its first error."""


@cache
def own_cells(chapter: str) -> list[Cell]:
    """The course's own student copy of a chapter; nothing, for one that a class has added."""
    path = Course.installed().released(chapter)
    return reading.read(path)["cells"] if path.is_file() else []


@cache
def lessons(chapter: str) -> frozenset[str]:
    """The code of the course's own lesson cells, the only ones that may be left out."""
    return frozenset(
        cell["source"].strip()
        for cell in own_cells(chapter)
        if cell["cell_type"] == "code"
        and not grade_id(cell)
        and "setup" not in cell["metadata"].get("tags", ())
    )


def plan(cells: list[Cell], optional: Container[str], tests: Mapping[str, str]) -> list[Step]:
    """The steps for repaired cells. `tests` has each test's whole source, hidden parts included."""
    graded = {call[0] for source in tests.values() if (call := check_call(source))}
    steps = []
    for cell in cells:
        source = tests[cell["id"]] if is_test(cell) else cell["source"]
        if cell["cell_type"] != "code" or not source.strip():
            continue
        if not (call := check_call(source)):
            steps.append(Step(cell["id"], source, test=is_test(cell)))
        elif call[0] in graded:
            # The cell itself is never run, so it does not matter what `check` has come to mean.
            steps.append(Step(cell["id"], exercise=call[0], name=call[1]))
    return [
        _undrawn(step) if step.source.strip() in optional else step
        for step in _needed(steps, optional)
    ]


def _undrawn(step: Step) -> Step:
    """A lesson cell without its closing `show`, which is most of its time and changes no name."""
    return replace(step, source=SHOW.sub("__import__('matplotlib').pyplot.close()", step.source))


def _needed(steps: list[Step], optional: Container[str]) -> list[Step]:
    """Keep a lesson cell only if it may have a part in a value that kept code reads."""
    used = [names(step.source or step.name) for step in steps]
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
