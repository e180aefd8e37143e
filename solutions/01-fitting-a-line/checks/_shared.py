"""What several of this chapter's checks use."""

from collections.abc import Iterator

import numpy as np

from autograde.checking import Array, Case, Cases, Generator

from ...common import regression


def samples(rng: Generator) -> Iterator[tuple[Array, Array]]:
    for n in (4, 9, 30, 50):
        X, y = regression(rng, n, 1)
        yield X[:, 0], y


def some_line(rng: Generator) -> dict[str, float]:
    return {"b": rng.integers(31, 60) / 10, "w": rng.choice([-1, 1]) * rng.integers(12, 29) / 10}


def line(x: Array, y: Array) -> tuple[float, float]:
    w, b = np.polyfit(x, y, 1)
    return b, w


def on_line(x: Array, y: Array, at: Array) -> Array:
    return np.polyval(np.polyfit(x, y, 1), at)


def predictions(rng: Generator) -> Cases:
    """Biased predictions, the last of them worse than the mean."""
    for (x, y), bias in zip(samples(rng), (1, -2, 0.5, 12), strict=True):
        yield Case(y=y, y_hat=(0.9 * on_line(x, y, x) + bias).round(1))
