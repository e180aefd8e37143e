from typing import Any

import numpy as np

from autograde.checking import Array, Case, Cases, Exercise, Generator, numbers, require

from ._shared import MANY, REPEAT, in_a_run, seeded


def fold_cases(rng: Generator) -> Cases:
    for n, k in ((8, 3), (40, 4), (59, 5), (4, 4)):
        yield Case(n=n, k=k, seed=int(rng.integers(1, 100)))
    yield Case(for_observe=REPEAT, n=40, k=4, seed=int(rng.integers(1, 100)))


def folds_in(got: Any, c: Case) -> list[Array]:
    """Each fold's row numbers. A mask of True and False serves too."""
    require(isinstance(got, list), "Your function should return a list of folds.")
    require(len(got) == c.k, f"You have {len(got)} folds; there should be {c.k}.")
    folds = [numbers(fold, "fold", (-1,)) for fold in got]
    masks = all(len(fold) == c.n and np.isin(fold, (0, 1)).all() for fold in folds)
    return [np.flatnonzero(fold) for fold in folds] if masks else folds


def dealt(got: Any, c: Case) -> Array:
    return np.sort(np.concatenate(folds_in(got, c)))


def complete(got: Any, c: Case) -> bool:
    return np.array_equal(dealt(got, c), np.arange(c.n))


def even(got: Any, c: Case) -> bool:
    return bool(np.ptp([len(fold) for fold in folds_in(got, c)]) <= 1)


def unshuffled(got: Any, c: Case) -> bool:
    return all(map(in_a_run, folds_in(got, c)))


def judge_folds(got: Any, c: Case) -> None:
    require(complete(got, c), f"Your folds should hold each row from 0 to {c.n - 1} exactly once.")
    require(even(got, c), "The sizes of your folds differ by more than 1.")
    require(c.n < MANY or not unshuffled(got, c), "Your folds are not random.")


exercise = Exercise(
    title="Deal the folds",
    cases=fold_cases,
    observe=seeded,
    returns="folds",
    judge=judge_folds,
    banned=["sklearn"],
    hints=[
        "Start from a permutation of the row numbers, as in the last exercise.",
        "Deal them like cards, with `order[j::k]`, or look up `np.array_split`.",
    ],
)


@exercise.mistake(when=lambda got, c: np.array_equal(dealt(got, c), np.arange(c.n) + 1))
def counted_from_one(n, k, seed):
    """Your row numbers run from 1 to n. Python counts from 0."""
    return np.array_split(np.random.default_rng(seed).permutation(range(1, n + 1)), k)


@exercise.mistake(when=lambda got, c: 0 in np.diff(dealt(got, c)))
def rows_repeated(n, k, seed):
    """A row appears more than once. The folds must be pieces of one shuffled order, and must not
    overlap."""
    return [np.random.default_rng(seed).permutation(n)[: n // k] for _ in range(k)]


@exercise.mistake(when=lambda got, c: len(dealt(got, c)) == c.n - c.n % c.k < c.n)
def remainder_dropped(n, k, seed):
    """When `k` does not divide `n`, the rows that are left over are in no fold. Give one to each of
    the first few folds."""
    order = np.random.default_rng(seed).permutation(n)
    size = n // k
    return [order[j * size : (j + 1) * size] for j in range(k)]


@exercise.mistake(when=lambda got, c: complete(got, c) and not even(got, c))
def uneven(n, k, seed):
    """Every row is there, but the leftover rows are not shared out. No fold should get more than
    one of them."""
    order = np.random.default_rng(seed).permutation(n)
    return np.split(order, [j * (n // k) for j in range(1, k)])


@exercise.mistake(when=lambda got, c: complete(got, c) and unshuffled(got, c))
def not_shuffled(n, k, seed):
    """Your folds follow the order of the table. Cut a shuffled order: `permutation` returns one,
    and leaves its argument as it was."""
    order = np.random.default_rng(seed).permutation(n)
    return np.array_split(np.arange(n), k)


@exercise.mistake(raises="does not result in an equal division")
def equal_split(n, k, seed):
    """`np.split` insists on equal pieces. `np.array_split` does not."""
    order = np.random.default_rng(seed).permutation(n)
    return np.split(order, k)


@exercise.mistake
def not_repeatable(n, k, seed):
    """Make a generator from `seed` inside the function, and shuffle with that generator."""
    rng = np.random.default_rng(seed)
    return np.array_split(np.random.permutation(n), k)


@exercise.mistake
def seed_ignored(n, k, seed):
    """Make the generator from `seed`, not from a fixed number."""
    return np.array_split(np.random.default_rng(42).permutation(n), k)
