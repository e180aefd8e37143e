"""A check as a handout has it. Its oracle and its mistakes are only their results on the public
cases, since their code is the solution, or nearly."""

import pickle
from collections.abc import Callable
from typing import Any

import numpy as np

from autograde.checking import parcel
from autograde.checking.exercise import Case, Exercise, Mistake
from autograde.checking.observe import hushed
from autograde.checking.trial import Trial

KEPT = ("title", "returns", "observe", "banned", "exact_shape")
KEPT_UNLESS_HIDDEN = ("hints", "judge", "rtol", "atol")


def freeze(trial: Trial) -> bytes:
    exercise, hidden = trial.exercise, trial.exercise.hidden

    def results(oracle: Callable[[Case], Any] | None) -> list[Any] | None:
        with hushed():
            values = [trial.value(oracle, i) for i in range(len(trial.cases))]
        return list(map(_form, values) if hidden else values) if oracle else None

    fields = KEPT if hidden else KEPT + KEPT_UNLESS_HIDDEN
    mistakes = () if hidden else exercise.mistakes
    return parcel.pack(
        {name: getattr(exercise, name) for name in fields}
        | {
            "form_only": hidden,
            "cases": trial.brief.cases if hidden else trial.cases,
            "expect": results(exercise.expect),
            "also": list(map(results, exercise.also)),
            "mistakes": [(m.name, m.help, results(m.gives), m.when, m.raises) for m in mistakes],
        }
    )


def thaw(data: bytes) -> Exercise:
    fields = pickle.loads(data)
    cases = fields["cases"]

    def oracle(results: list[Any] | None) -> Any:
        return results and (lambda case: results[cases.index(case)])

    fields |= {
        "cases": lambda _: cases,
        "expect": oracle(fields["expect"]),
        "also": list(map(oracle, fields["also"])),
        "mistakes": [
            Mistake(name, help_, oracle(gives), when, raises)
            for name, help_, gives, when, raises in fields["mistakes"]
        ],
    }
    return Exercise(**fields)


def _form(value: Any) -> Any:
    """The value with nothing left of it but its shape, and where it is not finite."""
    if isinstance(value, tuple):
        return tuple(map(_form, value))
    if isinstance(value, dict):
        return {key: _form(part) for key, part in value.items()}
    return (
        "" if isinstance(value, str) else np.where(np.isfinite(np.asarray(value, float)), 0, np.nan)
    )
