import numpy as np
from numpy.polynomial.polynomial import polyval

from autograde.checking import Array, Case, Cases, Exercise, Generator

from ...common import spread


def curve_cases(rng: Generator) -> Cases:
    yield Case(x=np.array([3.0, 1, 5, 2]), b=4.0, w=np.array([2.0, -1.0]), m=5)
    for n, degree, m in ((6, 1, 9), (9, 3, 50), (12, 4, 20)):
        w = (rng.uniform(0.5, 2, degree) * (-1) ** np.arange(degree)).round(1)
        yield Case(x=spread(rng, n, -2, 3), b=rng.integers(30, 80) / 10, w=w, m=m)


def grid_of(c: Case) -> Array:
    return np.linspace(min(c.x), max(c.x), c.m)


def drawn(c: Case, grid: Array) -> tuple[Array, Array]:
    return grid, polyval(grid, [c.b, *c.w])


exercise = Exercise(
    title="A curve on a grid",
    cases=curve_cases,
    returns=("grid", "predictions"),
    expect=lambda c: drawn(c, grid_of(c)),
    hints=[
        "Make the grid first. The degree is `len(w)`.",
        "Build the powers of the grid as in exercise 5.1. The predictions are `b + features @ w`.",
    ],
)


@exercise.mistake
def predicted_at_data(x, b, w, m):
    """Your grid is right, but the predictions are at `x`. Take the powers of the grid."""
    grid = np.linspace(x.min(), x.max(), m)
    return grid, b + sum(w[j] * x ** (j + 1) for j in range(len(w)))


@exercise.mistake
def first_to_last(x, b, w, m):
    """Your grid runs from the first `x` to the last, but `x` is not sorted. Use its minimum and
    maximum."""
    grid = np.linspace(x[0], x[-1], m)
    return grid, b + sum(w[j] * grid ** (j + 1) for j in range(len(w)))


@exercise.mistake
def end_left_out(x, b, w, m):
    """Your grid stops one step short of the largest `x`. `np.linspace` includes both ends."""
    grid = x.min() + np.arange(m) * (x.max() - x.min()) / m
    return grid, b + sum(w[j] * grid ** (j + 1) for j in range(len(w)))


@exercise.mistake
def powers_from_zero(x, b, w, m):
    """Each weight multiplies a power that is one too low. `w[0]` goes with x itself."""
    grid = np.linspace(x.min(), x.max(), m)
    return grid, b + sum(w[j] * grid**j for j in range(len(w)))


@exercise.mistake
def highest_first(x, b, w, m):
    """Your intercept multiplies the highest power. `np.polyval` wants the coefficients from the
    highest power down, which is the reverse of ours."""
    grid = np.linspace(x.min(), x.max(), m)
    return grid, np.polyval(np.append(b, w), grid)
