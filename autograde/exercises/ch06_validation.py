"""Chapter 6: validation."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

import numpy as np
from numpy.polynomial.polynomial import polyfit, polyval
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import KFold

from autograde.checking import Case, Exercise, Mistake
from autograde.checking.values import Wrong, close, numbers, plain, require
from autograde.exercises.common import (
    Array,
    Generator,
    bendy,
    regression,
    regressions,
    spread,
    with_ones,
)

MANY = 30
"""With this many rows, a shuffle does not look like no shuffle, or like another, by chance."""


def seeded(judge: Callable[[Any, Case], None]) -> Callable[[Callable[..., Any], Case], Any]:
    """An `observe` that also tests whether the seed, and nothing else, decides the shuffle."""

    def observe(answer: Callable[..., Any], c: Case) -> Any:
        *data, seed = c.arguments.values()
        result = plain(answer(*data, seed))
        try:
            judge(result, c)
        except Wrong:
            return result  # its other fault is reported first
        if c.n >= MANY and result != plain(answer(*data, seed)):
            raise Wrong("Two calls with the same seed gave different results.", "not-repeatable")
        if c.n >= MANY and result == plain(answer(*data, seed + 1)):
            raise Wrong("Two different seeds gave the same result.", "seed-ignored")
        return result

    return observe


SEEDING = [
    Mistake(
        "not-repeatable",
        "Make a generator from `seed` inside the function, and shuffle with that generator.",
    ),
    Mistake("seed-ignored", "Make the generator from `seed`, not from a fixed number."),
]


def in_a_run(rows: Array) -> bool:
    """Whether row numbers are evenly spaced, as those of any slice are."""
    return len(np.unique(np.diff(np.sort(rows)))) <= 1


def split_cases(rng: Generator) -> Iterator[Case]:
    for n, p, n_test in ((6, 2, 2), (60, 3, 15), (45, 1, 30)):
        X, y = spread(rng, n * p, 0, n * p).reshape(n, p), spread(rng, n, 100, 100 + n)
        yield Case({"n": n}, X=X, y=y, n_test=n_test, seed=int(rng.integers(1, 100)))


def four_parts(got: Any) -> list[Array]:
    require(
        isinstance(got, list) and len(got) == 4,
        "Your function should return 4 things (X_train, X_test, y_train, y_test).",
    )
    return [numbers(part, "split") for part in got]


def row_numbers(got: Any, c: Case) -> list[Array]:
    """The rows of the data that each part of a split holds."""
    found = []
    sizes = (c.n - c.n_test, c.n_test) * 2
    names = ("X_train", "X_test", "y_train", "y_test")
    for part, name, size in zip(four_parts(got), names, sizes, strict=True):
        source = c.X if name[0] == "X" else c.y
        values = numbers(part.tolist(), f"`{name}`", (size, *source.shape[1:]))
        same = np.isclose(values.reshape(size, 1, -1), source.reshape(1, c.n, -1)).all(axis=2)
        require(same.any(axis=1).all(), f"Your `{name}` has a row that is not in `{name[0]}`.")
        found.append(same.argmax(axis=1))
    return found


def paired(got: Any, c: Case) -> bool:
    rows = row_numbers(got, c)
    return np.array_equal(np.concatenate(rows[:2]), np.concatenate(rows[2:]))


def each_once(got: Any, c: Case) -> bool:
    return len(np.union1d(*row_numbers(got, c)[:2])) == c.n


def judge_split(got: Any, c: Case) -> None:
    require(paired(got, c), "The rows of X no longer match their own values of y.")
    require(each_once(got, c), "Some rows appear more than once, and others not at all.")
    require(c.n < MANY or not in_a_run(row_numbers(got, c)[1]), "Your test rows are not random.")


def lengths(got: Any) -> list[int]:
    return [len(np.atleast_1d(part)) for part in four_parts(got)]


split = Exercise(
    id="06-split",
    title="Split the rows",
    cases=split_cases,
    observe=seeded(judge_split),
    returns=("X_train", "X_test", "y_train", "y_test"),
    judge=judge_split,
    banned=["sklearn"],
    mistakes=[
        Mistake(
            "sets-together",
            "Your parts have the sizes of `X_train, y_train, X_test, y_test`. Return both parts "
            "of `X` first, as scikit-learn does.",
            when=lambda got, c: lengths(got) == [c.n - c.n_test] * 2 + [c.n_test] * 2,
        ),
        Mistake(
            "sizes-swapped",
            "Your training set has `n_test` rows. That is the number to hold out.",
            when=lambda got, c: lengths(got) == [c.n_test, c.n - c.n_test] * 2,
        ),
        Mistake(
            "shuffled-apart",
            "`X` and `y` are in different orders, which destroys what links them. Shuffle the "
            "row numbers once, and use that order for both.",
            when=lambda got, c: not paired(got, c),
        ),
        Mistake(
            "rows-repeated",
            "Each row belongs in exactly one set, once. Take both sets from one permutation, and "
            "let the second slice start just where the first stops.",
            when=lambda got, c: not each_once(got, c),
        ),
        Mistake(
            "not-shuffled",
            "Your test set is a slice of the table as it stands. Tables are often sorted, so "
            "shuffle the row numbers first.",
            when=lambda got, c: in_a_run(row_numbers(got, c)[1]),
        ),
        *SEEDING,
    ],
    hints=[
        "Shuffle the row numbers, and cut them into the first `n_test` and the rest.",
        "If `test` is an array of row numbers, `X[test]` and `y[test]` are those rows.",
    ],
)


def fold_cases(rng: Generator) -> Iterator[Case]:
    for n, k in ((8, 3), (40, 4), (59, 5), (4, 4)):
        yield Case(n=n, k=k, seed=int(rng.integers(1, 100)))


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


folds = Exercise(
    id="06-folds",
    title="Deal the folds",
    cases=fold_cases,
    observe=seeded(judge_folds),
    returns="folds",
    judge=judge_folds,
    banned=["sklearn"],
    mistakes=[
        Mistake(
            "counted-from-one",
            "Your row numbers run from 1 to n. Python counts from 0.",
            when=lambda got, c: np.array_equal(dealt(got, c), np.arange(c.n) + 1),
        ),
        Mistake(
            "rows-repeated",
            "A row appears more than once. The folds must be pieces of one shuffled order, and "
            "must not overlap.",
            when=lambda got, c: 0 in np.diff(dealt(got, c)),
        ),
        Mistake(
            "remainder-dropped",
            "When `k` does not divide `n`, the rows that are left over are in no fold. Give one "
            "to each of the first few folds.",
            when=lambda got, c: len(dealt(got, c)) == c.n - c.n % c.k < c.n,
        ),
        Mistake(
            "uneven",
            "Every row is there, but the leftover rows are not shared out. No fold should get "
            "more than one of them.",
            when=lambda got, c: complete(got, c) and not even(got, c),
        ),
        Mistake(
            "not-shuffled",
            "Your folds follow the order of the table. Cut a shuffled order: `permutation` "
            "returns one, and leaves its argument as it was.",
            when=lambda got, c: complete(got, c) and unshuffled(got, c),
        ),
        Mistake(
            "equal-split",
            "`np.split` insists on equal pieces. `np.array_split` does not.",
            raises="does not result in an equal division",
        ),
        *SEEDING,
    ],
    hints=[
        "Start from a permutation of the row numbers, as in the last exercise.",
        "Deal them like cards, with `order[j::k]`, or look up `np.array_split`.",
    ],
)


def some_folds(rng: Generator, n: int, k: int) -> list[Array]:
    return np.array_split(rng.permutation(n), k)


def turns(n: int, folds: Iterable[Array]) -> list[tuple[Array, Array]]:
    """The training rows and the validation rows of each turn."""
    return [(np.setdiff1d(np.arange(n), fold), fold) for fold in folds]


def mse(x: Array, y: Array, degree: int, at: Array, observed: Array) -> float:
    """The MSE at `at` of a polynomial fitted to `x` and `y`."""
    return float(np.mean((observed - polyval(at, polyfit(x, y, degree))) ** 2))


def cv_cases(rng: Generator) -> Iterator[Case]:
    for n, k, degree in ((7, 3, 1), (23, 4, 3), (30, 5, 2)):
        x = spread(rng, n, -2, 4)
        yield Case(x=x, y=bendy(rng, x), degree=degree, folds=some_folds(rng, n, k))


def scored(c: Case, rows: Callable[[Array, Array], tuple[Any, Any]] = lambda *r: r) -> Array:
    """Each turn's MSE. `rows(train, val)` says which rows to fit, and which to score."""
    pairs = (rows(*turn) for turn in turns(len(c.y), c.folds))
    return np.array([mse(c.x[a], c.y[a], c.degree, c.x[b], c.y[b]) for a, b in pairs])


fold_errors = Exercise(
    id="06-fold-errors",
    title="Cross-validate",
    cases=cv_cases,
    returns="MSEs",
    expect=scored,
    banned=["sklearn.model_selection"],
    mistakes=[
        Mistake(
            "fitted-to-all",
            "Your model was fitted to every row, so it has already seen each fold. Fit afresh "
            "for each fold, without its rows.",
            gives=lambda c: scored(c, lambda _, val: (slice(None), val)),
        ),
        Mistake(
            "roles-swapped",
            "You fit to the fold and score on the rest. The fold is the part to hold out.",
            gives=lambda c: scored(c, lambda train, val: (val, train)),
        ),
        Mistake(
            "training-error",
            "These are the training errors of the fits. Score each on the fold that it left out.",
            gives=lambda c: scored(c, lambda train, _: (train, train)),
        ),
        Mistake(
            "tilde-on-numbers",
            "Your training rows are `~fold`. That means 'the others' only for an array of True "
            "and False; on row numbers it counts from the end. Use `np.delete`, or a mask.",
            gives=lambda c: scored(c, lambda _, val: (~val, val)),
        ),
        Mistake(
            "sum-not-mean",
            "These are the folds' sums of squares. Divide each by the size of its fold.",
            gives=lambda c: scored(c) * [len(fold) for fold in c.folds],
        ),
        Mistake(
            "no-training-rows",
            "One of your fits was given no rows. Start each pass of the loop from all the rows, "
            "and leave out only that pass's fold.",
            raises="Coefficient array is empty|expected non-empty vector",
        ),
    ],
    hints=[
        "Loop over the folds. Each pass makes one fit, and finds one MSE.",
        "`x[fold]` holds the fold's rows, and `np.delete(x, fold)` all the others.",
    ],
)


def library_cases(rng: Generator) -> Iterator[Case]:
    for n, p, k, intercept in ((8, 1, 3, True), (23, 2, 4, False)):
        X, y = regression(rng, n, p)
        model = LinearRegression(fit_intercept=intercept)
        yield Case(model=model, X=X, y=y, k=k, seed=int(rng.integers(1, 100)))


def misses(A: Array, y: Array, train: Array, val: Array) -> Array:
    return y[val] - A[val] @ np.linalg.lstsq(A[train], y[train])[0]


def library_scores(
    c: Case, seed: int | None, score: Callable[[Array, Array], Any] = lambda e, _: np.mean(e**2)
) -> Array:
    """Each fold's `score(misses, observed)`. With no seed the rows are not shuffled."""
    A = with_ones(c.X) if c.model.fit_intercept else c.X
    cut = KFold(c.k, shuffle=seed is not None, random_state=seed).split(A)
    return np.array([score(misses(A, c.y, train, val), c.y[val]) for train, val in cut])


def r_squared(e: Array, y: Array) -> float:
    return float(1 - np.mean(e**2) / y.var()) if np.ptp(y) else 0


library = Exercise(
    id="06-library",
    title="Cross-validate with the library",
    cases=library_cases,
    returns="CV error",
    expect=lambda c: library_scores(c, c.seed).mean(),
    mistakes=[
        Mistake(
            "still-negative",
            "scikit-learn's score is the negative of the MSE. Change its sign.",
            gives=lambda c: -library_scores(c, c.seed).mean(),
        ),
        Mistake(
            "not-shuffled",
            "These folds are consecutive blocks of rows. Pass a `KFold` with `shuffle=True` and "
            "the seed as `cv`.",
            gives=lambda c: library_scores(c, None).mean(),
        ),
        Mistake(
            "default-score",
            "Your number comes from R², the default score. Pass "
            '`scoring="neg_mean_squared_error"`.',
            when=lambda got, c: close(abs(got), abs(library_scores(c, c.seed, r_squared).mean())),
        ),
        Mistake(
            "not-averaged",
            "These are the folds' MSEs. Return their mean.",
            gives=lambda c: library_scores(c, c.seed),
        ),
        Mistake(
            "seed-without-shuffle",
            "A seed has no use unless the rows are shuffled. Add `shuffle=True`.",
            raises="random_state has no effect",
        ),
        Mistake(
            "unknown-score",
            'The name of the score is `"neg_mean_squared_error"`.',
            raises="'scoring' parameter",
        ),
    ],
    hints=[
        "Make the `KFold` first, and pass it to `cross_val_score` as `cv`.",
        "Ask for the negative MSE, as in the code above. Then average, and undo the sign.",
    ],
)


def leverages(A: Array) -> Array:
    return np.diag(A @ np.linalg.pinv(A))


def refitted(A: Array, y: Array) -> tuple[Array, Array]:
    """The leverages, and the leave-one-out misses found the slow way."""
    singles = turns(len(y), np.arange(len(y))[:, None])
    return leverages(A), np.concatenate([misses(A, y, *turn) for turn in singles])


def adjusted(c: Case, formula: Callable[[Array, Array], Array]) -> tuple[Array, Array]:
    A, rows = with_ones(c.X), np.arange(len(c.y))
    return leverages(A), formula(misses(A, c.y, rows, rows), leverages(A))


def leverages_only(got: tuple[Array, Array], c: Case) -> bool:
    """Whether the leverages are right, and the misses are out by more than their sign."""
    h, missed = refitted(with_ones(c.X), c.y)
    return close(got[0], h) and not close(got[1], -missed)


def loo_cases(rng: Generator) -> Iterator[Case]:
    """No row has a leverage so near 1 that its miss would be mostly rounding error."""
    while True:
        cases = list(regressions(rng))
        if all(leverages(with_ones(c.X)).max() < 0.95 for c in cases):
            return iter(cases)


leave_one_out = Exercise(
    id="06-leave-one-out",
    title="Leave-one-out from one fit",
    cases=loo_cases,
    returns=("leverages", "misses"),
    expect=lambda c: refitted(with_ones(c.X), c.y),
    banned=["sklearn", "statsmodels"],
    mistakes=[
        Mistake(
            "no-intercept",
            "These belong to a fit through the origin. Add a column of ones to `X`.",
            gives=lambda c: refitted(c.X, c.y),
        ),
        Mistake(
            "plain-residuals",
            "Your misses are the ordinary residuals. Divide each by 1 minus its leverage.",
            gives=lambda c: adjusted(c, lambda e, h: e),
        ),
        Mistake(
            "multiplied",
            "You multiply by 1 - h, which shrinks the residuals. A row is missed by more when it "
            "is left out, so divide.",
            gives=lambda c: adjusted(c, lambda e, h: e * (1 - h)),
        ),
        Mistake(
            "root-taken",
            "You divide by the square root of 1 - h, as when standardising a residual. This "
            "formula has no root.",
            gives=lambda c: adjusted(c, lambda e, h: e / np.sqrt(1 - h)),
        ),
        Mistake(
            "missing-brackets",
            "`e / 1 - h` divides by 1 and then subtracts. Put brackets around `1 - h`.",
            gives=lambda c: adjusted(c, lambda e, h: e - h),
        ),
        Mistake(
            "squared",
            "These are the squares of the misses. Return the misses themselves, with their signs.",
            gives=lambda c: adjusted(c, lambda e, h: (e / (1 - h)) ** 2),
        ),
        Mistake(
            "misses-only",
            "Your leverages are right. For the misses, first find the residuals `e = y - y_hat` "
            "of the fit with an intercept, and then `e / (1 - h)`.",
            when=leverages_only,
        ),
    ],
    hints=[
        "Build the design matrix. You need its residuals and its leverages, and no loop.",
        "The hat matrix is `A @ np.linalg.solve(A.T @ A, A.T)`. Its diagonal is `h`, and "
        "multiplying `y` by it gives the fitted values.",
    ],
)


def refit_cases(rng: Generator) -> Iterator[Case]:
    for n, r, m, degree in ((4, 3, 2, 1), (10, 8, 7, 2), (12, 6, 15, 5)):
        x, grid = np.linspace(0, 3, n), np.linspace(0.5, 2.5, m)
        Y = (4 + 3 * np.sin(2 * x) + rng.normal(size=(r, n))).round(1)
        yield Case(x=x, Y=Y, degree=degree, grid=grid, truth=(4 + 3 * np.sin(2 * grid)).round(2))


def refits(c: Case) -> Array:
    """One row of predictions for each training set."""
    return polyval(c.grid, polyfit(c.x, c.Y.T, c.degree))


def total(c: Case) -> float:
    return float(np.mean((refits(c) - c.truth) ** 2))


def variance(c: Case) -> float:
    return float(refits(c).var(axis=0).mean())


def bias(c: Case) -> Array:
    """Least squares is linear in y, so the average fit is the fit to the average responses."""
    return polyval(c.grid, polyfit(c.x, c.Y.mean(axis=0), c.degree)) - c.truth


def bias_squared(c: Case) -> float:
    return float(np.mean(bias(c) ** 2))


bias_variance = Exercise(
    id="06-bias-variance",
    title="Measure bias and variance",
    cases=refit_cases,
    returns=("squared bias", "variance"),
    expect=lambda c: (bias_squared(c), total(c) - bias_squared(c)),
    mistakes=[
        Mistake(
            "single-fits-for-average",
            "Your first number compares each single fit with the truth, so it includes the "
            "variance. Average the fits first, and compare that one curve.",
            gives=lambda c: (total(c), variance(c)),
        ),
        Mistake(
            "squared-too-late",
            "You average the bias over the grid and then square it, so too high in one place "
            "cancels too low in another. Square at each grid point first.",
            gives=lambda c: (bias(c).mean() ** 2, variance(c)),
        ),
        Mistake(
            "variance-along-the-curve",
            "Your variance measures how each curve rises and falls along the grid. It should "
            "measure how the fits differ at one grid point: use the other axis.",
            gives=lambda c: (bias_squared(c), refits(c).var(axis=1).mean()),
        ),
        Mistake(
            "variance-of-everything",
            "You take one variance of all the predictions, which includes the shape of the "
            "curve. Take one for each grid point, then average.",
            gives=lambda c: (bias_squared(c), refits(c).var()),
        ),
        Mistake(
            "variance-about-the-truth",
            "Your variance is measured from the truth, so it includes the bias. Measure it from "
            "the average fit.",
            gives=lambda c: (bias_squared(c), total(c)),
        ),
        Mistake(
            "divisor",
            "Your variance divides by r - 1. Divide by r, so that the two parts add up exactly.",
            gives=lambda c: (bias_squared(c), refits(c).var(axis=0, ddof=1).mean()),
        ),
        Mistake(
            "bias-only",
            "Your variance is right, so the fits are too. For the bias, average the fits at each "
            "grid point, which leaves `m` numbers. Subtract `truth`, square, and take the mean.",
            when=lambda got, c: close(got[1], variance(c)),
        ),
        Mistake(
            "variance-only",
            "Your squared bias is right, so the fits are too. For the variance, take each "
            "prediction's distance from the average fit at its grid point. Square them all, and "
            "take the mean.",
            when=lambda got, c: close(got[0], bias_squared(c)),
        ),
    ],
    hints=[
        "Collect the predictions in an array of shape `(r, m)`: one row for each fit.",
        "The average fit is the mean of that array over `axis=0`. The bias compares it with "
        "`truth`; the variance compares the rows with it.",
    ],
)


def learning_cases(rng: Generator) -> Iterator[Case]:
    for n, m, degree, sizes in ((6, 7, 1, [3, 5]), (30, 34, 2, [8, 12, 20, 30])):
        x = np.concatenate([spread(rng, n, -3, 5), spread(rng, m, -3, 5)])
        y = bendy(rng, x)
        yield Case(x=x[:n], y=y[:n], x_val=x[n:], y_val=y[n:], degree=degree, sizes=sizes)


def learned(c: Case, fit: bool = True, train: bool = True, val: bool = False) -> tuple[Array, ...]:
    """Both curves. The flags say which of the three sets of rows are cut to each size."""
    errors = []
    for m in c.sizes:
        a, b, v = (slice(m if cut else None) for cut in (fit, train, val))
        sets = (c.x[b], c.y[b]), (c.x_val[v], c.y_val[v])
        errors.append([mse(c.x[a], c.y[a], c.degree, *rows) for rows in sets])
    return tuple(np.transpose(errors))


learning_curve = Exercise(
    id="06-learning-curve",
    title="A learning curve",
    cases=learning_cases,
    returns=("training errors", "validation errors"),
    expect=learned,
    mistakes=[
        Mistake(
            "fitted-once",
            "Every size uses one fit to all the training rows, so your validation curve is flat. "
            "Refit inside the loop, to the first `m` rows.",
            gives=lambda c: learned(c, fit=False),
        ),
        Mistake(
            "scored-on-unused-rows",
            "Your training error includes rows that the fit never saw. Score only the first `m`.",
            gives=lambda c: learned(c, train=False),
        ),
        Mistake(
            "validation-cut",
            "You cut the validation set to `m` rows too. Use all of it at every size, so that "
            "the scores can be compared.",
            gives=lambda c: learned(c, val=True),
        ),
        Mistake(
            "fitted-to-validation",
            "Your validation errors come from a fit to the validation rows. Score the fit to "
            "the first `m` training rows.",
            gives=lambda c: (
                learned(c)[0],
                np.full(len(c.sizes), mse(c.x_val, c.y_val, c.degree, c.x_val, c.y_val)),
            ),
        ),
        Mistake(
            "divided-by-all-rows",
            "Your training errors divide the sum of squares by the number of all the training "
            "rows. Only `m` of them are in the sum.",
            gives=lambda c: (learned(c)[0] * c.sizes / len(c.y), learned(c)[1]),
        ),
        Mistake(
            "stuck-at-first-size",
            "Every size gets the errors of the first. Cut from the full arrays each time: after "
            "`x = x[:m]`, the other rows are gone.",
            gives=lambda c: tuple(np.full(len(c.sizes), errors[0]) for errors in learned(c)),
        ),
        Mistake(
            "validation-errors-only",
            "Your training errors are right, so the fits are too. Each validation error is the "
            "mean of that fit's squared misses, over all the validation rows.",
            when=lambda got, c: close(got[0], learned(c)[0]),
        ),
        Mistake(
            "training-errors-only",
            "Your validation errors are right, so the fits are too. Each training error is the "
            "mean of that fit's squared misses, over the first `m` rows.",
            when=lambda got, c: close(got[1], learned(c)[1]),
        ),
    ],
    hints=[
        "Loop over `sizes`. Each pass makes one fit, and scores it twice.",
        "`x[:m]` and `y[:m]` serve for the fit and for the training error. The validation arrays "
        "are never cut.",
    ],
)


def covariances(X: Array, y: Array) -> Array:
    return (y - y.mean()) @ X / len(y)


def correlations(X: Array, y: Array) -> Array:
    return covariances(X, y) / (X.std(axis=0) * y.std())


def strengths(X: Array, y: Array) -> Array:
    return abs(correlations(X, y))


def recipe_errors(
    c: Case,
    merit: Callable[[Array, Array], Array] = strengths,
    leak: bool = False,
    design: Callable[[Array], Array] = with_ones,
) -> Array:
    """Each fold's MSE, keeping the columns of greatest `merit`."""
    errors = []
    for train, val in turns(len(c.y), c.folds):
        seen = slice(None) if leak else train
        chosen = np.argpartition(-merit(c.X[seen], c.y[seen]), c.keep)[: c.keep]
        errors.append(np.mean(misses(design(c.X[:, chosen]), c.y, train, val) ** 2))
    return np.array(errors)


def study_cases(rng: Generator) -> Iterator[Case]:
    """Noise in columns of many scales, so that every way of choosing picks different ones."""
    for n, p, keep, k in ((8, 3, 1, 2), (22, 25, 3, 3), (31, 30, 5, 4)):
        while True:
            X = (rng.uniform(1, 9, p) * (rng.normal(size=(n, p)) + 1)).round(1)
            y, cut = rng.normal(10, 3, n).round(1), some_folds(rng, n, k)
            ranked = (np.sort(strengths(X[train], y[train])) for train, _ in turns(n, cut))
            if all(r[-keep] - r[-keep - 1] > 1e-3 for r in ranked):  # a tie has two right answers
                break
        yield Case(X=X, y=y, keep=keep, folds=cut)


honest_cv = Exercise(
    id="06-honest-cv",
    title="Cross-validate the whole recipe",
    cases=study_cases,
    returns="CV error",
    expect=lambda c: recipe_errors(c).mean(),
    banned=["sklearn", "statsmodels"],
    mistakes=[
        Mistake(
            "chosen-on-all-rows",
            "Your columns were chosen with every row in view, which is the leak. Work out the "
            "correlations inside the loop, on the training rows alone.",
            gives=lambda c: recipe_errors(c, leak=True).mean(),
        ),
        Mistake(
            "sign-kept",
            "You keep the most positive correlations. A strong negative one is just as useful: "
            "rank the absolute values.",
            gives=lambda c: recipe_errors(c, correlations).mean(),
        ),
        Mistake(
            "weakest-kept",
            "You keep the weakest columns. `np.argsort` puts the smallest first, so take the "
            "last `keep` positions.",
            gives=lambda c: recipe_errors(c, lambda X, y: -strengths(X, y)).mean(),
        ),
        Mistake(
            "covariance",
            "You rank by covariance, which favours columns in large units. Divide by each "
            "column's standard deviation.",
            gives=lambda c: recipe_errors(c, lambda X, y: abs(covariances(X, y))).mean(),
        ),
        Mistake(
            "no-intercept",
            "Your fits pass through the origin. Add a column of ones to the chosen columns.",
            gives=lambda c: recipe_errors(c, design=lambda X: X).mean(),
        ),
        Mistake(
            "pooled",
            "You average over all the rows at once. That is a fair score too, but it differs "
            "when the folds differ in size. Here, average the folds' MSEs.",
            gives=lambda c: np.average(recipe_errors(c), weights=[len(f) for f in c.folds]),
        ),
        Mistake(
            "one-fold-only",
            "That is the MSE of a single fold. Collect one for each fold inside the loop, and "
            "return their mean after it.",
            when=lambda got, c: any(close(got, error) for error in recipe_errors(c)),
        ),
    ],
    hints=[
        "Start from your loop of exercise 6.3. Both steps of the recipe go inside it.",
        "`np.delete(X, fold, axis=0)` gives the training rows. With their correlations in `r`, "
        "the columns to keep are `np.argsort(np.abs(r))[-keep:]`.",
        "Predict the fold from the same columns that were chosen on the training rows.",
    ],
)
