import numpy as np

from autograde.checking import Array, Case, Cases, Exercise, Generator, close


def past_misses(rng: Generator) -> Cases:
    """Residuals with a long lower tail, so that a symmetric range shows."""
    for n, m, level in ((11, 3, 0.8), (60, 5, 0.9), (200, 1, 0.5)):
        residuals = 0.12 - rng.permutation(np.cumsum(rng.uniform(0.5, 1, n)) / n) ** 2
        yield Case(log_pred=rng.uniform(11, 13, m).round(1), e=residuals.round(3), level=level)


def ends(c: Case, tail: float | None = None) -> Array:
    tail = (1 - c.level) / 2 if tail is None else tail
    return np.percentile(c.e, [100 * tail, 100 * (1 - tail)])


def around(c: Case, offsets: Array) -> tuple[Array, Array]:
    return np.exp(c.log_pred) * np.exp(offsets[0]), np.exp(c.log_pred) * np.exp(offsets[1])


exercise = Exercise(
    title="A range for each price",
    cases=past_misses,
    returns=("low ends", "high ends"),
    expect=lambda c: around(c, ends(c)),
    hints=[
        "With `level = 0.9`, you need the quantiles of `e` at 0.05 and at 0.95.",
        "Add each quantile to `log_pred`, then undo the log.",
    ],
)


@exercise.mistake
def range_in_logs(log_pred, e, level):
    """Your range is still in logs. Apply `np.exp` to both ends."""
    low, high = np.quantile(e, [(1 - level) / 2, (1 + level) / 2])
    return log_pred + low, log_pred + high


@exercise.mistake
def tails_not_halved(log_pred, e, level):
    """You leave out `1 - level` at each end. That share is for both ends together."""
    low, high = np.quantile(e, [1 - level, level])
    return np.exp(log_pred + low), np.exp(log_pred + high)


@exercise.mistake(when=lambda got, c: close(tuple(np.sort(got, axis=0)), around(c, -ends(c)[::-1])))
def residuals_subtracted(log_pred, e, level):
    """You subtract the residuals' quantiles. A residual is observed minus predicted, so observed is
    predicted plus residual."""
    low, high = np.quantile(e, [(1 - level) / 2, (1 + level) / 2])
    return np.exp(log_pred - high), np.exp(log_pred - low)


@exercise.mistake(when=lambda got, c: np.allclose(got, np.exp(c.log_pred), rtol=0, atol=3))
def added_after_exp(log_pred, e, level):
    """Both ends are within a few dollars of the prediction. The quantiles are in logs, so add them
    to `log_pred` first, and apply `np.exp` last."""
    low, high = np.quantile(e, [(1 - level) / 2, (1 + level) / 2])
    return np.exp(log_pred) + low, np.exp(log_pred) + high


@exercise.mistake
def percentile_of_a_fraction(log_pred, e, level):
    """`np.percentile` counts from 0 to 100. For fractions, use `np.quantile`."""
    low, high = np.percentile(e, [(1 - level) / 2, (1 + level) / 2])
    return np.exp(log_pred + low), np.exp(log_pred + high)


@exercise.mistake(
    when=lambda got, c: (
        close(got[1], around(c, ends(c))[1]) and not close(got[0], around(c, ends(c))[0])
    )
)
def low_ends_off(log_pred, e, level):
    """Your high ends are right. The low ends need the lower quantile, at `(1 - level) / 2`. It is
    already negative here, so add it just as you add the upper one."""
    low, high = np.quantile(e, [(1 - level) / 2, (1 + level) / 2])
    return np.exp(log_pred - low), np.exp(log_pred + high)
