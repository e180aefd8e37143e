from collections.abc import Callable
from typing import Any

import numpy as np
from scipy.optimize import linprog
from sklearn.preprocessing import PolynomialFeatures

from autograde.checking import Array, Case, Cases, Exercise, Generator, close, numbers, require

from ...common import with_ones


def circles(rng: Generator) -> Cases:
    """Listeners in pairs, just inside and just outside a circle, so that no other curve will do.
    Part of each circle has none, so that their mean is not its centre."""
    for pairs, radius in ((10, 2), (20, 3), (20, 1.5)):
        centre = rng.uniform(1, 2, 2) * rng.choice([-1, 1], 2)
        angles = rng.uniform(0, 2 * np.pi) + np.linspace(0, 5, pairs)
        ring = radius * np.column_stack([np.cos(angles), np.sin(angles)])
        X = (centre + np.vstack([0.99 * ring, 1.01 * ring])).round(2)
        yield Case({"side": np.repeat([1, -1], pairs)}, X=X)


def basis(features: Array) -> Array:
    """Orthonormal columns that make the same scores as an intercept and the features."""
    A = with_ones(features)
    U, sizes, _ = np.linalg.svd(A / np.maximum(abs(A).max(axis=0), 1e-300), full_matrices=False)
    return U[:, sizes > 1e-6 * sizes[0]]


def table(got: Any, c: Case) -> Array:
    features = numbers(got, "table")
    features = features[:, None] if features.ndim == 1 else features
    features = numbers(features, "table", (len(c.X), -1))
    require(np.isfinite(features).all(), "There is NaN or infinity in your table.")
    return features


def draws_the_circle(got: Any, c: Case) -> None:
    features = table(got, c)
    columns = features.shape[1]
    require(columns <= 3, f"Your table has {columns} columns; it may have at most three.")
    # Some coefficients give every listener a score of the right sign, if this is feasible.
    signed = c.side[:, None] * basis(features)
    found = linprog(np.zeros(signed.shape[1]), -signed, -np.ones(len(signed)), bounds=(None, None))
    require(
        found.status == 0,
        "The first half of these listeners are inside a circle and the rest are outside, but no "
        "boundary that is linear in your features separates them.",
    )


exercise = Exercise(
    title="Features for a circle",
    cases=circles,
    returns="table",
    judge=draws_the_circle,
    hints=[
        "Multiply out the brackets. Whatever involves only c₁, c₂ and r can be left to the "
        "weights and the intercept.",
        "Four terms involve the position: x₁, x₂, x₁² and x₂². Two always have the same weight.",
    ],
)


def amounts_to(columns: Callable[[Array, Array], list[Array]]) -> Callable[[Any, Case], bool]:
    """Whether a table makes the same scores as these columns, in whatever order and units."""

    def test(got: Any, c: Case) -> bool:
        theirs, ours = basis(table(got, c)), basis(np.column_stack(columns(*c.X.T)))
        return close(theirs @ theirs.T, ours @ ours.T)

    return test


@exercise.mistake(when=lambda got, c: numbers(got).shape[1:] == (len(c.X),) and len(got) < len(c.X))
def listeners_in_columns(X):
    """Your table has a column for each listener. It needs a row for each: `np.column_stack` puts
    features side by side."""
    return np.array([X[:, 0], X[:, 1], (X**2).sum(axis=1)])


@exercise.mistake(when=amounts_to(lambda u, v: [u, v]))
def still_straight(X):
    """Your features are linear in x₁ and x₂, so the boundary is still a straight line."""
    return np.c_[X, X[:, 0] + X[:, 1]]


@exercise.mistake(
    when=lambda got, c: (
        amounts_to(lambda u, v: [u**2 + v**2])(got, c)
        or amounts_to(lambda u, v: [u**2, v**2])(got, c)
        or amounts_to(lambda u, v: [u**2, v**2, u * v])(got, c)
    )
)
def centred_on_the_origin(X):
    """With these features, the boundary is always centred on the origin. Multiply out the circle's
    equation: which other terms appear?"""
    return X[:, 0] ** 2 + X[:, 1] ** 2


@exercise.mistake(when=amounts_to(lambda u, v: [u, v, u * v]))
def product(X):
    """The product x₁x₂ suits XOR, but it does not appear in a circle's equation."""
    return np.c_[X, X[:, 0] * X[:, 1]]


@exercise.mistake(when=amounts_to(lambda u, v: [u, v, (u + v) ** 2]))
def square_of_the_sum(X):
    """You add x₁ and x₂ and then square. Square each first."""
    return np.c_[X, X.sum(axis=1) ** 2]


@exercise.mistake(when=amounts_to(lambda u, v: [u, v, np.hypot(u, v)]))
def root_taken(X):
    """You use the distance from the origin. The circle's equation has its square."""
    return np.c_[X, np.linalg.norm(X, axis=1)]


@exercise.mistake(when=amounts_to(lambda u, v: [(u - u.mean()) ** 2 + (v - v.mean()) ** 2]))
def guessed_centre(X):
    """You measure distances from the listeners' average position, which need not be the centre.
    Choose features that let the weights find it."""
    return ((X - X.mean(axis=0)) ** 2).sum(axis=1)


@exercise.mistake(
    when=lambda got, c: (
        amounts_to(lambda u, v: [u, v, u**2, v**2])(got, c)
        or amounts_to(lambda u, v: [u, v, u**2, v**2, u * v])(got, c)
    )
)
def squares_apart(X):
    """These features can draw any circle, but there are too many. In a circle's equation x₁² and
    x₂² have the same weight, so they can share a column, and x₁x₂ is absent."""
    return PolynomialFeatures(2, include_bias=False).fit_transform(X)
