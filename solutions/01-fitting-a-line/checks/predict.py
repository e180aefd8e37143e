import numpy as np

from autograde.checking import Array, Case, Exercise, close

from ._shared import on_line, samples, some_line

exercise = Exercise(
    title="Predict",
    cases=lambda rng: (Case(x=x, **some_line(rng)) for x, _ in samples(rng)),
    returns="predictions",
    expect=lambda c: np.polyval([c.w, c.b], c.x),
    hints=[
        "Each prediction is the intercept, plus the slope times that row's x.",
        "A number times an array multiplies every entry, so the formula needs no loop.",
    ],
)


def bends(got: Array, c: Case) -> bool:
    """Whether predictions leave a straight line, other than by being rounded."""
    if not np.isfinite(got).all() or np.array_equal(got, got.round(1)):
        return False
    return not close(got, on_line(c.x, got, c.x))


@exercise.mistake
def roles_swapped(x, b, w):
    """You have multiplied `x` by the intercept. The slope `w` multiplies; `b` is added."""
    return b * x + w


@exercise.mistake(when=bends)
def not_a_line(x, b, w):
    """Your predictions do not lie on a straight line in `x`. Each needs only `b`, `w` and its own
    row's x, and leaves out the error ε."""
    return b + w * x + np.random.default_rng(0).normal(size=len(x))


@exercise.mistake(raises="matmul: .* does not have enough dimensions")
def at_for_star(x, b, w):
    """`@` needs an array on each side. To multiply an array by one number, use `*`."""
    return b + w @ x
