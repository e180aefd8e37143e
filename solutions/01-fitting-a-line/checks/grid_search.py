from collections.abc import Callable
from itertools import product

import numpy as np

from autograde.checking import Array, Case, Cases, Exercise, Generator

from ...common import squares
from ._shared import line, samples


def best_pair(c: Case, loss: Callable[[Array], float]) -> tuple[float, float]:
    return min(product(c.intercepts, c.slopes), key=lambda bw: loss(c.y - bw[0] - bw[1] * c.x))


def grids(rng: Generator) -> Cases:
    """Grids around the best line, then two that it lies beyond, so that the edges count."""
    layouts = ((3, 4, 0), (9, 7, 0), (25, 31, 0), (31, 25, 0), (4, 5, 3), (5, 4, -3))
    for (x, y), (rows, columns, shift) in zip(
        [*samples(rng), *samples(rng)], layouts, strict=False
    ):
        b, w = line(x, y)
        while True:
            intercepts = (b + shift + np.sort(rng.uniform(-1.5, 1.5, rows))).round(2)
            slopes = (w + shift + np.sort(rng.uniform(-0.8, 0.8, columns))).round(2)
            losses = sorted(squares(y - i - s * x) for i, s in product(intercepts, slopes))
            if losses[1] > losses[0] * 1.0001:  # a tie would have two right answers
                break
        yield Case(x=x, y=y, intercepts=intercepts, slopes=slopes)


exercise = Exercise(
    title="Grid search",
    cases=grids,
    returns=("intercept", "slope"),
    expect=lambda c: best_pair(c, squares),
    hints=[
        "Loop over the intercepts, and inside that loop over the slopes.",
        "Remember the smallest MSE so far and the pair that gave it. Start it at `np.inf`.",
        "Inside both loops: compute the loss, and if `loss < best_loss`, update `best_loss` and "
        "`best_pair`. Return `best_pair` after both loops have ended.",
    ],
)


@exercise.mistake
def always_the_last(x, y, intercepts, slopes):
    """You always return the last pair. Keep the best pair so far, and its loss, in variables of
    their own, and update both when you find a smaller loss."""
    best_loss = np.inf
    for b in intercepts:
        for w in slopes:
            if np.mean((y - b - w * x) ** 2) < best_loss:
                best = b, w
    return best


@exercise.mistake
def always_the_first(x, y, intercepts, slopes):
    """You always return the first pair. Is your `return` inside the loops, or does the best loss
    start so low that nothing beats it?"""
    best_loss, best = 0, (intercepts[0], slopes[0])
    for b in intercepts:
        for w in slopes:
            loss = np.mean((y - b - w * x) ** 2)
            if loss < best_loss:
                best_loss, best = loss, (b, w)
    return best


@exercise.mistake
def never_updated(x, y, intercepts, slopes):
    """You always return (0, 0). If that is your starting pair, no loss ever beats your starting
    loss. Start the best loss at `np.inf`, and update the pair along with it."""
    best, pair = 0, (0, 0)
    for b in intercepts:
        for w in slopes:
            m = np.mean((y - b - w * x) ** 2)
            if m < best:
                best, pair = m, (b, w)
    return pair


@exercise.mistake
def last_intercept_only(x, y, intercepts, slopes):
    """You find the best slope for the last intercept only. Set the best loss once, before both
    loops, and compare with it inside both."""
    for b in intercepts:
        best = np.inf
        for w in slopes:
            loss = np.mean((y - b - w * x) ** 2)
            if loss < best:
                best, pair = loss, (b, w)
    return pair


@exercise.mistake
def largest_loss(x, y, intercepts, slopes):
    """You have found the worst line on the grid. Keep the smallest loss."""
    best_loss = 0
    for b in intercepts:
        for w in slopes:
            loss = np.mean((y - b - w * x) ** 2)
            if loss > best_loss:
                best_loss, best = loss, (b, w)
    return best


@exercise.mistake
def diagonal_only(x, y, intercepts, slopes):
    """You try the first intercept with the first slope, the second with the second, and so on. Put
    one loop inside the other to try every combination."""
    tried = [(np.mean((y - b - w * x) ** 2), b, w) for b, w in zip(intercepts, slopes)]
    return sorted(tried)[0][1:]


@exercise.mistake
def loss_returned(x, y, intercepts, slopes):
    """That is the smallest MSE. Return the intercept and the slope that achieve it."""
    return min(np.mean((y - b - w * x) ** 2) for b in intercepts for w in slopes)
