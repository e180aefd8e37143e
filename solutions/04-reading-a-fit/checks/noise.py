import numpy as np
import pandas as pd

from autograde.checking import Exercise

from ._shared import fitted, predictions

exercise = Exercise(
    title="The size of the noise",
    cases=predictions,
    returns="s",
    expect=lambda c: np.sqrt(fitted(c).scale),
    hints=[
        "Find the RSS, then the degrees of freedom. n is `len(y)`.",
        "Divide the RSS by `(n - p - 1)`, in brackets, and take `np.sqrt` of the result.",
    ],
)


@exercise.mistake
def divides_by_n(y, y_hat, p):
    """That is the root of RSS/n, which runs too small. Take one degree of freedom off n for each
    fitted coefficient."""
    return np.std(y - y_hat)


@exercise.mistake
def divides_by_n_minus_1(y, y_hat, p):
    """You divide by n - 1, which allows for the intercept alone. Each of the `p` weights costs a
    degree of freedom too."""
    return pd.Series(y - y_hat).std()


@exercise.mistake
def intercept_not_counted(y, y_hat, p):
    """You divide by n - p. The intercept was fitted too, and `p` does not count it."""
    return np.sqrt(sum((y - y_hat) ** 2) / (len(y) - p))


@exercise.mistake
def always_n_minus_2(y, y_hat, p):
    """You divide by n - 2, which is right for one feature only. Use n - p - 1."""
    return np.sqrt(sum((y - y_hat) ** 2) / (len(y) - 2))


@exercise.mistake
def root_too_early(y, y_hat, p):
    """You take the root of the RSS and then divide. Divide first."""
    return np.linalg.norm(y - y_hat) / (len(y) - p - 1)


@exercise.mistake
def missing_brackets(y, y_hat, p):
    """You divide by n, and subtract p + 1 afterwards. Put brackets around `n - p - 1`."""
    return np.sqrt(np.sum((y - y_hat) ** 2) / len(y) - p - 1)


@exercise.mistake
def divided_twice(y, y_hat, p):
    """You divide by n as well as by the degrees of freedom. The RSS is a sum, not a mean."""
    return np.sqrt(np.mean((y - y_hat) ** 2) / (len(y) - p - 1))
