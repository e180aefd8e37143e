import numpy as np

from autograde.checking import Case, Cases, Exercise, Generator

from ._shared import line, samples, some_line


def lines_and_points(rng: Generator) -> Cases:
    """Random lines, then one through the points, so that residuals of both signs are certain."""
    for x, y in samples(rng):
        yield Case(x=x, y=y, **some_line(rng))
    b, w = line(x, y)
    yield Case(x=x, y=y, b=round(b, 2), w=round(w, 2))


exercise = Exercise(
    title="Residuals",
    cases=lines_and_points,
    returns="residuals",
    expect=lambda c: c.y - np.polyval([c.w, c.b], c.x),
    hints=[
        "First work out the predictions, as in the last exercise.",
        "Subtract the whole prediction from `y`, not the other way round.",
    ],
)


@exercise.mistake
def predicted_minus_observed(x, y, b, w):
    """A point above the line has a positive residual: take observed minus predicted."""
    y_hat = b + w * x
    return y_hat - y


@exercise.mistake
def missing_brackets(x, y, b, w):
    """You subtract `b` but add `w * x`. Put brackets around the whole prediction."""
    return y - b + w * x


@exercise.mistake
def squared(x, y, b, w):
    """These are the squares of the residuals. Squaring belongs to the loss, which is next."""
    return np.square(y - (w * x + b))
