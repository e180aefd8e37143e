import numpy as np
from sklearn.preprocessing import StandardScaler

from autograde.checking import Array, Case, Cases, Exercise, Generator, close

from ...common import regression


def old_and_new(rng: Generator) -> Cases:
    for n, m, p in ((4, 3, 2), (25, 6, 4), (30, 1, 3), (12, 5, 1)):
        yield Case(X=regression(rng, n, p)[0], X_new=rng.uniform(-4, 12, (m, p)).round(1))


def standardised(c: Case) -> tuple[Array, Array]:
    scaler = StandardScaler().fit(c.X)
    return scaler.transform(c.X), scaler.transform(c.X_new)


exercise = Exercise(
    title="Standardise",
    cases=old_and_new,
    returns=("Z", "Z_new"),
    expect=standardised,
    banned=["sklearn", "scipy"],
    hints=[
        "Work out the means and the standard deviations once, from `X`, and use them twice.",
        "`X.mean(axis=0)` and `X.std(axis=0)` have shape `(p,)`, so they broadcast over the rows "
        "of either table.",
    ],
)


@exercise.mistake
def no_axis(X, X_new):
    """You use one mean and one standard deviation for the whole table. Each column needs its own:
    pass `axis=0`."""
    m, s = np.mean(X), np.std(X)
    return (X - m) / s, (X_new - m) / s


@exercise.mistake
def variance(X, X_new):
    """You divide by the square of the standard deviation. Use `std`, not `var`."""
    m, s = np.mean(X, axis=0), np.var(X, axis=0)
    return (X - m) / s, (X_new - m) / s


@exercise.mistake
def n_minus_one(X, X_new):
    """Your standard deviation divides by n - 1, as pandas does. Here it divides by n."""
    m, s = np.mean(X, axis=0), np.std(X, axis=0, ddof=1)
    return (X - m) / s, (X_new - m) / s


@exercise.mistake
def not_centred(X, X_new):
    """Your columns are scaled but not centred. Subtract the means first."""
    return X / X.std(axis=0), X_new / X.std(axis=0)


@exercise.mistake
def missing_brackets(X, X_new):
    """Only the means are being divided. Put brackets around the subtraction."""
    m, s = np.mean(X, axis=0), np.std(X, axis=0)
    return X - m / s, X_new - m / s


@exercise.mistake(when=lambda got, c: close(got[0], standardised(c)[0]))
def new_rows_on_another_scale(X, X_new):
    """`Z` is right, but `Z_new` is not on its scale. Use the means and standard deviations of the
    original `X` for both."""
    return [(T - T.mean(axis=0)) / T.std(axis=0) for T in (X, X_new)]


@exercise.mistake(raises="could not be broadcast")
def wrong_axis(X, X_new):
    """Two shapes do not fit together. You need one mean and one standard deviation for each column,
    which `axis=0` gives."""
    m, s = np.mean(X, axis=1), np.std(X, axis=1)
    return (X - m) / s, (X_new - m) / s
