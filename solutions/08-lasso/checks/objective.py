import numpy as np

from autograde.checking import Case, Cases, Exercise, Generator, close

from ...common import regression
from ._shared import misses


def any_fits(rng: Generator) -> Cases:
    for n, signs in ((4, (1, -1)), (25, (-1, 0, 1, -1)), (40, (-1,))):
        X, y = regression(rng, n, len(signs))
        w = rng.integers(12, 29, len(signs)) / 10 * signs
        yield Case(X=X, y=y, b=rng.integers(31, 60) / 10, w=w, alpha=rng.choice([0.5, 1.5, 3.0]))


def loss(c: Case) -> float:
    return np.mean(misses(c, (c.b, c.w)) ** 2) / 2


def penalty(c: Case) -> float:
    return c.alpha * np.linalg.norm(c.w, 1)


exercise = Exercise(
    title="The objective",
    cases=any_fits,
    returns="objective",
    expect=lambda c: loss(c) + penalty(c),
    rtol=1e-5,
    hints=[
        "Compute the residuals first. The objective is half their mean square, plus the penalty.",
        "The L1 norm is `np.sum(np.abs(w))`. Mind the brackets in `/ (2 * n)`.",
    ],
)


def rss(X, y, b, w):
    return np.sum((y - b - X @ w) ** 2)


@exercise.mistake
def lambda_of_esl(X, y, b, w, alpha):
    """That is RSS/2 + α‖w‖₁, as in The Elements of Statistical Learning. Ours divides the RSS by
    2n."""
    return rss(X, y, b, w) / 2 + alpha * sum(abs(w))


@exercise.mistake
def lambda_of_isl(X, y, b, w, alpha):
    """That is RSS + α‖w‖₁, as in An Introduction to Statistical Learning (Bishop's is half of
    that). Ours divides the RSS by 2n."""
    return rss(X, y, b, w) + alpha * sum(abs(w))


@exercise.mistake
def lambda_of_mse(X, y, b, w, alpha):
    """That is MSE + α‖w‖₁, as in many lecture notes. Ours divides the RSS by 2n."""
    return rss(X, y, b, w) / len(y) + alpha * sum(abs(w))


@exercise.mistake
def lambda_of_bishop(X, y, b, w, alpha):
    """That is RSS/2 + (α/2)‖w‖₁, Bishop's form. Ours divides the RSS by 2n, and does not halve the
    penalty."""
    return (rss(X, y, b, w) + alpha * sum(abs(w))) / 2


@exercise.mistake
def intercept_penalised(X, y, b, w, alpha):
    """Your penalty includes the intercept. Only the weights are charged for."""
    return rss(X, y, b, w) / (2 * len(y)) + alpha * (abs(b) + sum(abs(w)))


@exercise.mistake
def times_n(X, y, b, w, alpha):
    """Your RSS is halved and then multiplied by n. Write `/ (2 * n)`, with the brackets."""
    return rss(X, y, b, w) / 2 * len(y) + alpha * sum(abs(w))


@exercise.mistake(
    when=lambda got, c: any(
        close(got, loss(c) + c.alpha * total, 1e-5) for total in (sum(c.w), abs(sum(c.w)))
    )
)
def weights_cancel(X, y, b, w, alpha):
    """Positive and negative weights cancel in your penalty. Take the size of each weight first, and
    then add up."""
    return rss(X, y, b, w) / (2 * len(y)) + alpha * w.sum()


@exercise.mistake
def ridge_penalty(X, y, b, w, alpha):
    """Your penalty adds up the squares of the weights, as Ridge does. Add up their sizes."""
    return rss(X, y, b, w) / (2 * len(y)) + alpha * np.sum(w**2)


@exercise.mistake
def euclidean_norm(X, y, b, w, alpha):
    """Your penalty is the ordinary length of `w`, which `np.linalg.norm` gives by default. The L1
    norm is the sum of the absolute values."""
    return rss(X, y, b, w) / (2 * len(y)) + alpha * np.linalg.norm(w)
