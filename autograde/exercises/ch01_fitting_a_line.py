"""Chapter 1: fitting a line."""

from collections.abc import Callable, Iterator
from itertools import product

import numpy as np
from sklearn.metrics import mean_absolute_error, mean_squared_error, r2_score

from autograde.checking import Case, Exercise, Mistake, close
from autograde.exercises.common import FITTERS, Array, Generator, regression, squares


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


def predictions(rng: Generator) -> Iterator[Case]:
    """Biased predictions, the last of them worse than the mean."""
    for (x, y), bias in zip(samples(rng), (1, -2, 0.5, 12), strict=True):
        yield Case(y=y, y_hat=(0.9 * on_line(x, y, x) + bias).round(1))


def bends(got: Array, c: Case) -> bool:
    """Whether predictions leave a straight line, other than by being rounded."""
    if not np.isfinite(got).all() or np.array_equal(got, got.round(1)):
        return False
    return not close(got, on_line(c.x, got, c.x))


predict = Exercise(
    id="01-predict",
    title="Predict",
    cases=lambda rng: (Case(x=x, **some_line(rng)) for x, _ in samples(rng)),
    returns="predictions",
    expect=lambda c: np.polyval([c.w, c.b], c.x),
    mistakes=[
        Mistake(
            "roles-swapped",
            "You have multiplied `x` by the intercept. The slope `w` multiplies; `b` is added.",
            gives=lambda c: c.w + c.b * c.x,
        ),
        Mistake(
            "not-a-line",
            "Your predictions do not lie on a straight line in `x`. Each needs only `b`, `w` and "
            "its own row's x, and leaves out the error ε.",
            when=bends,
        ),
        Mistake(
            "at-for-star",
            "`@` needs an array on each side. To multiply an array by one number, use `*`.",
            raises="matmul: .* does not have enough dimensions",
        ),
    ],
    hints=[
        "Each prediction is the intercept, plus the slope times that row's x.",
        "A number times an array multiplies every entry, so the formula needs no loop.",
    ],
)


def lines_and_points(rng: Generator) -> Iterator[Case]:
    """Random lines, then one through the points, so that residuals of both signs are certain."""
    for x, y in samples(rng):
        yield Case(x=x, y=y, **some_line(rng))
    b, w = line(x, y)
    yield Case(x=x, y=y, b=round(b, 2), w=round(w, 2))


residuals = Exercise(
    id="01-residuals",
    title="Residuals",
    cases=lines_and_points,
    returns="residuals",
    expect=lambda c: c.y - np.polyval([c.w, c.b], c.x),
    mistakes=[
        Mistake(
            "predicted-minus-observed",
            "A point above the line has a positive residual: take observed minus predicted.",
            gives=lambda c: c.b + c.w * c.x - c.y,
        ),
        Mistake(
            "missing-brackets",
            "You subtract `b` but add `w * x`. Put brackets around the whole prediction.",
            gives=lambda c: c.y - c.b + c.w * c.x,
        ),
        Mistake(
            "squared",
            "These are the squares of the residuals. Squaring belongs to the loss, which is next.",
            gives=lambda c: (c.y - c.b - c.w * c.x) ** 2,
        ),
    ],
    hints=[
        "First work out the predictions, as in the last exercise.",
        "Subtract the whole prediction from `y`, not the other way round.",
    ],
)

mse = Exercise(
    id="01-mse",
    title="Mean squared error",
    cases=predictions,
    returns="MSE",
    expect=lambda c: mean_squared_error(c.y, c.y_hat),
    banned=["sklearn", "statsmodels"],
    mistakes=[
        Mistake(
            "sum-not-mean",
            "That is the RSS. Divide it by the number of rows.",
            gives=lambda c: np.sum((c.y - c.y_hat) ** 2),
        ),
        Mistake(
            "no-square",
            "That is the average residual, in which misses cancel. Square each one first.",
            when=lambda got, c: close(abs(got), abs(np.mean(c.y - c.y_hat))),
        ),
        Mistake(
            "squared-too-late",
            "You add the residuals up and then square, so they have already cancelled. Square "
            "each one first.",
            when=lambda got, c: any(
                close(got, k * np.mean(c.y - c.y_hat) ** 2) for k in (1, len(c.y))
            ),
        ),
        Mistake(
            "squared-too-early",
            "You square before you subtract. Put brackets around `y - y_hat`, and square that.",
            when=lambda got, c: any(
                close(abs(got), abs(np.mean(first - c.y_hat**2))) for first in (c.y, c.y**2)
            ),
        ),
        Mistake(
            "absolute-error",
            "That is the mean absolute error. Least squares uses the squares of the misses.",
            gives=lambda c: mean_absolute_error(c.y, c.y_hat),
        ),
    ],
    hints=[
        "Read the name from right to left: take the errors, square them, take the mean.",
        "`(y - y_hat) ** 2` holds the squared misses, and `np.mean` averages an array.",
    ],
)


def best_pair(c: Case, loss: Callable[[Array], float]) -> tuple[float, float]:
    return min(product(c.intercepts, c.slopes), key=lambda bw: loss(c.y - bw[0] - bw[1] * c.x))


def best_with_intercept(c: Case, i: int) -> tuple[float, float]:
    b = c.intercepts[i]
    return b, min(c.slopes, key=lambda w: squares(c.y - b - w * c.x))


def grids(rng: Generator) -> Iterator[Case]:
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


grid_search = Exercise(
    id="01-grid-search",
    title="Grid search",
    cases=grids,
    returns=("intercept", "slope"),
    expect=lambda c: best_pair(c, squares),
    mistakes=[
        Mistake(
            "always-the-last",
            "You always return the last pair. Keep the best pair so far, and its loss, in "
            "variables of their own, and update both when you find a smaller loss.",
            gives=lambda c: (c.intercepts[-1], c.slopes[-1]),
        ),
        Mistake(
            "always-the-first",
            "You always return the first pair. Is your `return` inside the loops, or does the "
            "best loss start so low that nothing beats it?",
            gives=lambda c: (c.intercepts[0], c.slopes[0]),
        ),
        Mistake(
            "never-updated",
            "You always return (0, 0). If that is your starting pair, no loss ever beats your "
            "starting loss. Start the best loss at `np.inf`, and update the pair along with it.",
            gives=lambda c: (0.0, 0.0),
        ),
        Mistake(
            "last-intercept-only",
            "You find the best slope for the last intercept only. Set the best loss once, before "
            "both loops, and compare with it inside both.",
            gives=lambda c: best_with_intercept(c, -1),
        ),
        Mistake(
            "largest-loss",
            "You have found the worst line on the grid. Keep the smallest loss.",
            gives=lambda c: best_pair(c, lambda e: -squares(e)),
        ),
        Mistake(
            "diagonal-only",
            "You try the first intercept with the first slope, the second with the second, and so "
            "on. Put one loop inside the other to try every combination.",
            gives=lambda c: min(
                zip(c.intercepts, c.slopes, strict=False),
                key=lambda bw: squares(c.y - bw[0] - bw[1] * c.x),
            ),
        ),
        Mistake(
            "loss-returned",
            "That is the smallest MSE. Return the intercept and the slope that achieve it.",
            gives=lambda c: squares(c.y - np.polyval(best_pair(c, squares)[::-1], c.x)) / len(c.y),
        ),
    ],
    hints=[
        "Loop over the intercepts, and inside that loop over the slopes.",
        "Remember the smallest MSE so far and the pair that gave it. Start it at `np.inf`.",
        "Inside both loops: compute the loss, and if `loss < best_loss`, update `best_loss` and "
        "`best_pair`. Return `best_pair` after both loops have ended.",
    ],
)


def slope_is(got: tuple[Array, Array], slope: float) -> bool:
    return close(got[1], slope)


fit_line = Exercise(
    id="01-fit-line",
    title="Slope and intercept",
    cases=lambda rng: (Case(x=x, y=y) for x, y in samples(rng)),
    returns=("intercept", "slope"),
    expect=lambda c: line(c.x, c.y),
    banned=[*FITTERS, "numpy.lstsq", "numpy.fit"],
    mistakes=[
        Mistake(
            "not-centred",
            "Your slope is that of a line through the origin. Subtract the means from `x` and "
            "`y` before you multiply.",
            when=lambda got, c: slope_is(got, c.x @ c.y / (c.x @ c.x)),
        ),
        Mistake(
            "mixed-divisors",
            "Your slope is n/(n - 1) times too large. `np.cov` divides by n - 1 and `np.var` by "
            "n; use the same divisor in both, or plain sums.",
            when=lambda got, c: slope_is(got, np.cov(c.x, c.y)[0, 1] / np.var(c.x)),
        ),
        Mistake(
            "spread-of-y",
            "Your slope divides by the spread of `y`. The bottom of the fraction is about `x`.",
            when=lambda got, c: slope_is(got, line(c.y, c.x)[1]),
        ),
        Mistake(
            "correlation-for-slope",
            "Your slope is the correlation, which has no units. Divide by the sum of squares of "
            "the centred `x` alone.",
            when=lambda got, c: slope_is(got, np.corrcoef(c.x, c.y)[0, 1]),
        ),
        Mistake(
            "intercept-off",
            "Your slope is right. The line passes through the means, so the intercept is the "
            "mean of `y` minus the slope times the mean of `x`.",
            when=lambda got, c: slope_is(got, line(c.x, c.y)[1]),
        ),
        Mistake(
            "intercept-for-each-row",
            "Your slope is right, but you have an intercept for every row. Use the mean of `x`, "
            "not `x` itself.",
            gives=lambda c: (c.y.mean() - line(c.x, c.y)[1] * c.x, line(c.x, c.y)[1]),
        ),
        Mistake(
            "slope-off",
            "Your intercept follows from your slope as it should, so look at the slope. Multiply "
            "row by row, then add up, and divide last. On the lesson's four points, the top of "
            "the fraction is 4.3 and the bottom is 5.",
            when=lambda got, c: close(got[0], c.y.mean() - got[1] * c.x.mean()),
        ),
    ],
    hints=[
        "Follow the table above: centre `x`, centre `y`, then form the two sums.",
        "With `u = x - x.mean()` and `v = y - y.mean()`, the top of the fraction is "
        "`np.sum(u * v)`. Find the slope first, because the intercept needs it.",
    ],
)

r_squared = Exercise(
    id="01-r-squared",
    title="R²",
    cases=predictions,
    returns="R²",
    expect=lambda c: r2_score(c.y, c.y_hat),
    banned=["sklearn", "statsmodels"],
    mistakes=[
        Mistake(
            "share-left",
            "That is RSS/TSS, the share that is left. R² is the share that has gone: 1 minus it.",
            gives=lambda c: 1 - r2_score(c.y, c.y_hat),
        ),
        Mistake(
            "spread-of-predictions",
            "Your TSS measures the spread of the predictions. It should measure that of `y`.",
            when=lambda got, c: any(
                close(got, 1 - squares(c.y - c.y_hat) / squares(c.y_hat - centre.mean()))
                for centre in (c.y_hat, c.y)
            ),
        ),
        Mistake(
            "squared-again",
            "You have squared the right answer. Despite its name, R² is just 1 - RSS/TSS.",
            gives=lambda c: r2_score(c.y, c.y_hat) ** 2,
        ),
        Mistake(
            "baseline-zero",
            "Your TSS compares with predicting 0. The rival predicts the mean: centre `y` first.",
            gives=lambda c: 1 - squares(c.y - c.y_hat) / squares(c.y),
        ),
        Mistake(
            "squared-correlation",
            "That is the squared correlation, which equals R² for a least-squares fit but not "
            "for predictions in general. Use 1 - RSS/TSS.",
            gives=lambda c: np.corrcoef(c.y, c.y_hat)[0, 1] ** 2,
        ),
        Mistake(
            "explained-share",
            "Dividing the predictions' spread by the TSS works for a least-squares fit, but not "
            "for predictions in general. Use 1 - RSS/TSS.",
            gives=lambda c: squares(c.y_hat - c.y.mean()) / squares(c.y - c.y.mean()),
        ),
        Mistake(
            "mean-over-sum",
            "You divide a mean of squares by a sum of squares. Use two sums, or two means.",
            gives=lambda c: 1 - mean_squared_error(c.y, c.y_hat) / squares(c.y - c.y.mean()),
        ),
    ],
    hints=[
        "You need two sums of squares: of the misses of `y_hat`, and of the misses of the mean.",
        "The TSS is `np.sum((y - y.mean()) ** 2)`. The RSS has `y_hat` in place of the mean.",
    ],
)

forecast = Exercise(
    id="01-forecast",
    title="Fit and predict with the library",
    cases=lambda rng: (
        Case(x=x, y=y, x_new=rng.uniform(-3, 9, len(x) // 2 + 1).round(1)) for x, y in samples(rng)
    ),
    returns="predictions",
    expect=lambda c: on_line(c.x, c.y, c.x_new),
    mistakes=[
        Mistake(
            "row-not-column",
            "`.reshape(1, -1)` makes one example with many features. You want `.reshape(-1, 1)`.",
            raises=r"numbers of samples: \[1, |features, but LinearRegression is expecting 1",
        ),
        Mistake(
            "old-rows",
            "These are the predictions at `x`. Predict at `x_new`.",
            gives=lambda c: on_line(c.x, c.y, c.x),
        ),
        Mistake(
            "response-first",
            "You have fitted `x` from `y`. `fit` takes the features first and the response second.",
            gives=lambda c: on_line(c.y, c.x, c.x_new),
        ),
    ],
    hints=[
        "Follow the code above: make the model, `fit` it, then `predict`.",
        "Both `x` and `x_new` need `.reshape(-1, 1)`. `y` stays flat.",
    ],
)


def families(rng: Generator) -> Iterator[Case]:
    for n in (5, 20, 60):
        parent = rng.normal(68, 2, n).round(1)
        child = (24 + 0.65 * parent + rng.normal(0, 2, n)).round(1)
        yield Case(parent=parent, child=child, height=rng.choice([62.0, 63.5, 73.0, 74.5]))


backwards = Exercise(
    id="01-backwards",
    title="Predict backwards",
    cases=families,
    returns="prediction",
    expect=lambda c: on_line(c.child, c.parent, c.height),
    mistakes=[
        Mistake(
            "line-inverted",
            "You have solved the child-from-parents line for the parents. That line makes the "
            "misses in the children's heights small. Fit a new one, with `parent` as the response.",
            gives=lambda c: (c.height - line(c.parent, c.child)[0]) / line(c.parent, c.child)[1],
        ),
        Mistake(
            "still-forwards",
            "That predicts the child of parents who have this height. Make `child` the feature "
            "and `parent` the response.",
            gives=lambda c: on_line(c.parent, c.child, c.height),
        ),
        Mistake(
            "spreads-ignored",
            "The correlation is the slope only when both heights are measured in standard "
            "deviations. Multiply it by the parents' standard deviation over the children's.",
            gives=lambda c: (
                c.parent.mean() + np.corrcoef(c.parent, c.child)[0, 1] * (c.height - c.child.mean())
            ),
        ),
        Mistake(
            "height-not-a-table",
            "`predict` wants a table, even for one number. That takes two pairs of brackets: "
            "`[[height]]`.",
            raises=r"got scalar array|got 1D array instead:\s+array=\[[\d.]+\]",
        ),
    ],
    hints=[
        "What you predict is the response, and what you know is the feature.",
        "Fit a line with `child` as x and `parent` as y, and read it at `height`.",
    ],
)
