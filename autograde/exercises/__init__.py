"""The exercises: one module of declarations per chapter, imported only when it is needed."""

from collections.abc import Collection
from functools import cache
from importlib import import_module
from pathlib import Path

from autograde.checking import Exercise
from autograde.checking.judge import PUBLIC_SEED, Trial
from autograde.errors import CourseError


@cache
def of_chapter(chapter: str) -> dict[str, Exercise]:
    """The exercises of the chapter whose name starts with these two digits, by id."""
    for path in Path(__file__).parent.glob("ch*.py"):
        if path.stem[2:4] == chapter[:2]:
            declared = vars(import_module(f"{__name__}.{path.stem}")).values()
            return {item.id: item for item in declared if isinstance(item, Exercise)}
    return {}


def find(exercise: str) -> Exercise:
    known = of_chapter(exercise[:2])
    if exercise not in known:
        raise unknown(exercise, known)
    return known[exercise]


def unknown(exercise: str, known: Collection[str]) -> CourseError:
    others = f"That chapter has: {', '.join(known)}." if known else 'A name looks like "01-mse".'
    return CourseError(f"There is no exercise called {exercise!r}. {others}")


@cache
def trial(exercise: str, seed: int = PUBLIC_SEED) -> Trial:
    """The one trial of this exercise on this seed, so that its oracle runs once per process."""
    return Trial(find(exercise), seed)
