import numpy as np

from autograde.checking import Array, Case, Exercise

from ...common import squares
from ._shared import Fit, guesses


def differences(c: Case) -> Fit:
    """Central differences, which are exact for a quadratic."""

    def loss(theta: Array) -> float:
        e = c.y - theta[0] - c.X @ theta[1:]
        return (squares(e) + c.alpha * squares(theta[1:])) / (2 * len(e))

    theta = np.r_[c.b, c.w]
    found = np.array([(loss(theta + h) - loss(theta - h)) / 2 for h in np.eye(len(theta))])
    return found[0], found[1:]


exercise = Exercise(
    title="The gradient",
    cases=guesses,
    returns=("derivative for b", "gradient for w"),
    expect=differences,
    hints=[
        "With residuals `e`, the gradient of MSE/2 is `-e.mean()` for `b` and `-X.T @ e / n` "
        "for `w`.",
        "The penalty adds α/(2n) times the square of each weight. Differentiate that with "
        "respect to one weight, and then with respect to `b`.",
    ],
)


@exercise.mistake
def penalised_intercept(X, y, b, w, alpha):
    """Your derivative for `b` has a penalty term. The penalty does not contain `b`."""
    error, n = X @ w + b - y, len(y)
    return error.mean() + alpha * b / n, (X.T @ error + alpha * w) / n


@exercise.mistake
def mean_loss(X, y, b, w, alpha):
    """Your penalty term is `alpha * w`. The whole objective was divided by 2n, so this term is
    divided by n too."""
    error, n = X @ w + b - y, len(y)
    return error.mean(), X.T @ error / n + alpha * w


@exercise.mistake
def penalty_doubled(X, y, b, w, alpha):
    """Your penalty term is twice too large. The 2 from differentiating the square cancels the 2 in
    2n."""
    error, n = X @ w + b - y, len(y)
    return error.mean(), X.T @ error / n + 2 * alpha * w / n


@exercise.mistake
def penalty_halved(X, y, b, w, alpha):
    """Your penalty term is half what it should be. The derivative of w² is 2w."""
    error, n = X @ w + b - y, len(y)
    return error.mean(), X.T @ error / n + alpha / (2 * n) * w


@exercise.mistake
def penalty_subtracted(X, y, b, w, alpha):
    """Your penalty term has the wrong sign. The penalty rises as a positive weight grows, so its
    derivative has the sign of the weight."""
    error, n = X @ w + b - y, len(y)
    return error.mean(), X.T @ error / n - alpha * w / n


@exercise.mistake
def penalty_summed(X, y, b, w, alpha):
    """You add the sum of all the weights' terms to every entry. Each weight gets only its own, so
    there is no sum."""
    error, n = X @ w + b - y, len(y)
    return error.mean(), X.T @ error / n + alpha / n * np.sum(w)


@exercise.mistake
def data_term_flipped(X, y, b, w, alpha):
    """Your penalty term is right, but the data's part has the wrong sign. With `e` as observed
    minus predicted, it starts with a minus."""
    e = y - b - X @ w
    return e.mean(), (X.T @ e + alpha * w) / len(y)


@exercise.mistake
def objective_undivided(X, y, b, w, alpha):
    """That is the gradient of J. The task asks for that of L, so divide both parts by 2n."""
    e = y - b - X @ w
    return -2 * e.sum(), -2 * X.T @ e + 2 * alpha * w
