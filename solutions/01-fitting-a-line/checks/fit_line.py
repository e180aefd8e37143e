import numpy as np

from autograde.checking import Array, Case, Exercise, close

from ...common import FITTERS
from ._shared import line, samples

exercise = Exercise(
    title="Slope and intercept",
    cases=lambda rng: (Case(x=x, y=y) for x, y in samples(rng)),
    returns=("intercept", "slope"),
    expect=lambda c: line(c.x, c.y),
    banned=[*FITTERS, "numpy.lstsq", "numpy.fit"],
    hints=[
        "Follow the table above: centre `x`, centre `y`, then form the two sums.",
        "With `u = x - x.mean()` and `v = y - y.mean()`, the top of the fraction is "
        "`np.sum(u * v)`. Find the slope first, because the intercept needs it.",
    ],
)


def slope_is(got: tuple[Array, Array], slope: float) -> bool:
    return close(got[1], slope)


@exercise.mistake(when=lambda got, c: slope_is(got, c.x @ c.y / (c.x @ c.x)))
def not_centred(x, y):
    """Your slope is that of a line through the origin. Subtract the means from `x` and `y` before
    you multiply."""
    w = np.sum(x * y) / np.sum(x**2)
    return y.mean() - w * x.mean(), w


@exercise.mistake(when=lambda got, c: slope_is(got, np.cov(c.x, c.y)[0, 1] / np.var(c.x)))
def mixed_divisors(x, y):
    """Your slope is n/(n - 1) times too large. `np.cov` divides by n - 1 and `np.var` by n; use the
    same divisor in both, or plain sums."""
    w = np.cov(x, y)[0][1] / x.var()
    return y.mean() - w * x.mean(), w


@exercise.mistake(when=lambda got, c: slope_is(got, line(c.y, c.x)[1]))
def spread_of_y(x, y):
    """Your slope divides by the spread of `y`. The bottom of the fraction is about `x`."""
    w = np.sum((x - x.mean()) * (y - y.mean())) / np.sum((y - y.mean()) ** 2)
    return y.mean() - w * x.mean(), w


@exercise.mistake(when=lambda got, c: slope_is(got, np.corrcoef(c.x, c.y)[0, 1]))
def correlation_for_slope(x, y):
    """Your slope is the correlation, which has no units. Divide by the sum of squares of the
    centred `x` alone."""
    w = np.mean((x - x.mean()) * (y - y.mean())) / (x.std() * y.std())
    return y.mean() - w * x.mean(), w


@exercise.mistake(when=lambda got, c: slope_is(got, line(c.x, c.y)[1]))
def intercept_off(x, y):
    """Your slope is right. The line passes through the means, so the intercept is the mean of `y`
    minus the slope times the mean of `x`."""
    w = np.sum((x - x.mean()) * (y - y.mean())) / np.sum((x - x.mean()) ** 2)
    return y.mean() + w * x.mean(), w


@exercise.mistake
def intercept_for_each_row(x, y):
    """Your slope is right, but you have an intercept for every row. Use the mean of `x`, not `x`
    itself."""
    u, v = x - x.mean(), y - y.mean()
    w = u @ v / (u @ u)
    return y.mean() - w * x, w


@exercise.mistake(when=lambda got, c: close(got[0], c.y.mean() - got[1] * c.x.mean()))
def slope_off(x, y):
    """Your intercept follows from your slope as it should, so look at the slope. Multiply row by
    row, then add up, and divide last. On the lesson's four points, the top of the fraction is 4.3
    and the bottom is 5."""
    u, v = x - x.mean(), y - y.mean()
    w = u.sum() * v.sum() / np.sum(u**2)
    return y.mean() - w * x.mean(), w
